package library

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	path := filepath.Join(t.TempDir(), "odd name?#%.db")
	l, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := l.db.ExecContext(t.Context(), "PRAGMA user_version = 99"); err != nil || l.Close() != nil {
		t.Fatal(err)
	}
	before, _ := os.ReadFile(path)
	_, err = Open(t.Context(), path)
	after, _ := os.ReadFile(path)
	if err == nil || !strings.Contains(err.Error(), "newer version") || len(before) == 0 || !bytes.Equal(before, after) {
		t.Errorf("error %v; changed: %v", err, !bytes.Equal(before, after))
	}
}

func TestManyMayOpenANewDatabaseAtOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if l, err := Open(t.Context(), path); err != nil || l.Close() != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
}
