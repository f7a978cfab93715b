package wire

import (
	"bytes"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestFieldsReadBackOnlyFromTheWholeMessage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number, truth := rapid.Uint64().Draw(t, "number"), rapid.Bool().Draw(t, "truth")
		text, data := rapid.String().Draw(t, "text"), rapid.SliceOf(rapid.Byte()).Draw(t, "data")
		var w Writer
		w.Uint(number)
		w.Bool(truth)
		w.Text(text)
		w.Bytes(data)
		w.Fixed([]byte("end"))
		read := func(message []byte) (same bool, err error) {
			r, end := NewReader(message), make([]byte, 3)
			same = r.Uint() == number && r.Bool() == truth && r.Text(len(text)) == text && bytes.Equal(r.Bytes(len(data)), data)
			r.Fixed(end)
			return same && string(end) == "end", r.Close()
		}
		if same, err := read(w); !same || err != nil {
			t.Fatalf("same = %v, error %v", same, err)
		}
		for _, bad := range [][]byte{w[:rapid.IntRange(0, len(w)-1).Draw(t, "cut")], append(w, 0)} {
			if _, err := read(bad); err == nil {
				t.Fatalf("%d bytes of %d passed", len(bad), len(w))
			}
		}
	})
}

func TestALengthCannotPromiseMoreThanThereIs(t *testing.T) {
	for _, length := range []uint64{3, math.MaxInt64, math.MaxUint64} {
		var w Writer
		w.Uint(length)
		w.Fixed(make([]byte, 8))
		if r := NewReader(w); r.Count(4) != 0 || r.Close() == nil {
			t.Errorf("a list of %d was accepted", length)
		}
		if r := NewReader(w); r.Bytes(2) != nil || r.Close() == nil {
			t.Errorf("a string of %d was accepted", length)
		}
	}
}
