package testkit

import (
	"errors"
	"testing"

	"github.com/peerdetect/peerdetect/internal/meaning/encoder"
	"github.com/peerdetect/peerdetect/internal/meaning/model"
)

// Model opens the installed language model until the test ends, and skips the test when there is
// none. It never downloads.
func Model(tb testing.TB) *encoder.Encoder {
	tb.Helper()
	e, err := model.Default().Open()
	requireModel(tb, err)
	tb.Cleanup(func() {
		if err := e.Close(); err != nil {
			tb.Error(err)
		}
	})
	return e
}

// ModelDir returns the installed model's folder, which a program with another HOME needs in
// $PEERDETECT_MODEL. It skips the test when there is none.
func ModelDir(tb testing.TB) string {
	tb.Helper()
	store := model.Default()
	_, err := store.Find()
	requireModel(tb, err)
	return store.Dir
}

func requireModel(tb testing.TB, err error) {
	tb.Helper()
	if errors.Is(err, model.ErrAbsent) {
		tb.Skip("the language model is not installed; `make model` fetches it")
	}
	if err != nil {
		tb.Fatal(err)
	}
}
