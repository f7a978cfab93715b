package scratch

import (
	"bytes"
	"io"
	"os"
	"testing"
)

func TestNothingReadableReachesTheDisk(t *testing.T) {
	dir, essay := t.TempDir(), bytes.Repeat([]byte("an essay by a student. "), 50)
	f, err := New(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, cut := range [][2]int{{37, len(essay)}, {0, 37}} {
		if _, err := f.WriteAt(essay[cut[0]:cut[1]], int64(cut[0])); err != nil {
			t.Fatal(err)
		}
	}
	stored, _ := io.ReadAll(f.stored)
	read, _ := io.ReadAll(io.NewSectionReader(f, 5, 1<<20))
	if len(stored) != len(essay) || bytes.Contains(stored, []byte("essay")) || !bytes.Equal(read, essay[5:]) {
		t.Errorf("stored %q, read %q", stored, read)
	}
	err = f.Close()
	if left, _ := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("%v is left: %v", left, err)
	}
}
