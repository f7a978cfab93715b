// Package readtest has what the tests of the readers share: small files of each format, and checks
// of what is read.
package readtest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
)

// A FileReader is an extract.Reader, which this package cannot import.
type FileReader interface {
	Read(ctx context.Context, name string, data []byte) (*compose.Document, error)
}

// SharedCache returns a folder for the compiled PDFium that outlives the test.
func SharedCache(tb testing.TB) string {
	tb.Helper()
	dir, err := os.UserCacheDir()
	if err != nil {
		return tb.TempDir()
	}
	return filepath.Join(dir, "peerdetect")
}

// ReadFile fails the test if the file cannot be read.
func ReadFile(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// MustRead fails the test unless a file gives a well-formed document.
func MustRead(t *testing.T, r FileReader, name string, data []byte) *compose.Document {
	t.Helper()
	doc, err := r.Read(t.Context(), name, data)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	checkWellFormed(t, doc)
	return doc
}

// CheckRefused fails the test unless a file is refused for the wanted reason.
func CheckRefused(t *testing.T, r FileReader, name string, data []byte, want error) {
	t.Helper()
	if doc, err := r.Read(t.Context(), name, data); !errors.Is(err, want) {
		t.Errorf("%s: got %.200v, %v; want: %v", name, doc, err, want)
	}
}

// checkWellFormed checks what callers rely on to slice the text.
func checkWellFormed(t *testing.T, doc *compose.Document) {
	t.Helper()
	if !utf8.ValidString(doc.Text + doc.Title + doc.Author) {
		t.Fatal("the text is not UTF-8")
	}
	inOrder := func(what string, offsets []int) {
		previous := 0
		for _, offset := range offsets {
			if offset < previous || offset > len(doc.Text) || offset < len(doc.Text) && !utf8.RuneStart(doc.Text[offset]) {
				t.Fatalf("%s: offset %d after %d in a text of %d bytes", what, offset, previous, len(doc.Text))
			}
			previous = offset
		}
	}
	inOrder("pages", doc.Pages)
	var ends []int
	for _, span := range doc.Indented {
		ends = append(ends, span.Start, span.End)
	}
	inOrder("quotations", ends)
	for _, flag := range doc.Flags {
		if inOrder("flag", []int{flag.Offset}); flag.Page > len(doc.Pages) || !utf8.ValidString(flag.Text) {
			t.Fatalf("flag %+v in a document of %d pages", flag, len(doc.Pages))
		}
	}
}

// Flat puts one space between words.
func Flat(text string) string { return strings.Join(strings.Fields(text), " ") }

// FlagsOf returns a document's flags of one kind.
func FlagsOf(doc *compose.Document, kind string) (flags []compose.Flag) {
	for _, flag := range doc.Flags {
		if flag.Kind == kind {
			flags = append(flags, flag)
		}
	}
	return flags
}

// CheckOutcome is for fuzz targets, which call a parser in their own process, where a panic is
// seen. Whatever the input, the outcome is a reason or a document whose offsets can be used.
func CheckOutcome(t *testing.T) func(*compose.Document, error) {
	return func(doc *compose.Document, err error) {
		if err != nil {
			return
		}
		if flag, found := compose.FindDisguise(doc); found {
			doc.Flags = append(doc.Flags, flag)
		}
		checkWellFormed(t, doc)
	}
}

// Unsupervised lets a reader of pages work without limits.
type Unsupervised struct{}

// Allow does nothing.
func (Unsupervised) Allow(time.Duration) {}

// LimitMemory does nothing.
func (Unsupervised) LimitMemory(uint64) {}

// StartExtras always agrees.
func (Unsupervised) StartExtras() bool { return true }
