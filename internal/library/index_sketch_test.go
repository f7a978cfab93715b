package library

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/peerdetect/peerdetect/internal/library/scratch"
	"github.com/peerdetect/peerdetect/internal/meaning/sketch"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

func (s *shelf) sketches(space string) (map[uint32]sketch.Sketch, error) {
	all := map[uint32]sketch.Sketch{}
	return all, s.Sketches(s.Context(), space)(func(number uint32, one sketch.Sketch) error {
		all[number] = slices.Clone(one)
		return nil
	})
}

// sketchRest does what a check does before it searches, and returns how many were missing.
func (s *shelf) sketchRest(sketcher *sketch.Sketcher) int {
	missing, err := s.Unsketched(s.Context())
	s.must(err)
	s.must(s.SketchContents(s.Context(), sketcher, missing, func() {}))
	return len(missing)
}

func TestSketchesAreGainedLaterAndMadeAgainWhenLost(t *testing.T) {
	by := func(statement string) func(*shelf) {
		return func(s *shelf) { s.exec(statement); s.reopen(s.path) }
	}
	for name, lose := range map[string]func(*shelf){
		"a missing row":   by("DELETE FROM index_sketches WHERE number = 3"),
		"a changed byte":  by("UPDATE index_sketches SET windows = unhex('00' || hex(windows)) WHERE number = 3"),
		"another version": by("UPDATE index_sketches SET version = version + 1"),
		"a page":          func(s *shelf) { s.spoilPage("index_sketches", "leaf") },
		"a reindex":       func(s *shelf) { _, err := s.Reindex(s.Context()); s.must(err) },
		"a restore": func(s *shelf) {
			file, err := scratch.New(s.TempDir())
			s.must(err)
			s.must(s.CopyTo(s.Context(), file))
			s.reopen(filepath.Join(s.TempDir(), "db"))
			s.must(errors.Join(PrepareRestore(s.Context(), file), s.ReplaceWith(s.Context(), file), file.Close()))
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, sketcher, want := newShelf(t), sketch.New(testkit.Model(t)), map[uint32]sketch.Sketch{}
			for i, essay := range s.essays {
				want[uint32(i+1)] = sketcher.Sketch(essay.Text.Content, similarity.NewLexicon().Parse(essay.Text.Content), sketch.NewRotation(nil))
			}
			if first, second := s.sketchRest(sketcher), s.sketchRest(sketcher); first != len(s.essays) || second != 0 {
				t.Fatalf("%d were sketched, and then %d", first, second)
			}
			lose(s)
			if _, err := s.sketches(OwnSpace); !errors.Is(err, ErrSketchesLost) {
				s.must(err)
			}
			made := s.sketchRest(sketcher)
			if got, err := s.sketches(OwnSpace); err != nil || made == 0 || !reflect.DeepEqual(got, want) {
				t.Errorf("%d were made again, and %d are there: %v", made, len(got), err)
			}
			s.wantAllFound()
		})
	}
}

func TestRemovingADocumentErasesItsSketch(t *testing.T) {
	s, essay := newShelf(t), essayNumbered(100)
	essay.Sketch = bytes.Repeat([]byte("mark"), sketch.WindowBytes)
	inFile := func() bool {
		s.exec("PRAGMA wal_checkpoint(TRUNCATE)")
		s.must(s.Close())
		defer s.reopen(s.path)
		data, err := os.ReadFile(s.path)
		s.must(err)
		return bytes.Contains(data, essay.Sketch)
	}
	_, err := s.AddDocuments(t.Context(), []NewDocument{essay}, false)
	s.must(err)
	stored := inFile()
	s.must(s.RemoveDocuments(t.Context(), []Document{essay.Document}))
	if !stored || inFile() {
		t.Errorf("stored: %v; then it must go", stored)
	}
}

func TestACommunitysSketchesFollowItsEntries(t *testing.T) {
	s, one := newShelf(t), make(sketch.Sketch, sketch.WindowBytes)
	s.exec("INSERT INTO communities (id, name, secret, self) VALUES ('c', '', x'', '')")
	s.must(s.AddEntries(t.Context(), "c", []NewEntry{
		{Entry: Entry{Record: RecordID{1}}, Sketch: one}, {Entry: Entry{Record: RecordID{2}}}, {Entry: Entry{Record: RecordID{3}}, Sketch: one},
	}))
	s.must(s.RemoveEntries(t.Context(), "c", []uint32{3}))
	if got, err := s.sketches("c"); err != nil || !reflect.DeepEqual(got, map[uint32]sketch.Sketch{1: one, 2: nil}) {
		t.Errorf("got %v, %v", got, err)
	}
	s.exec("DELETE FROM index_sketches WHERE number = 1")
	_, lost := s.sketches("c")
	if left, err := s.Entries(t.Context(), "c"); !errors.Is(lost, ErrSketchesLost) || err != nil || len(left) > 0 {
		t.Errorf("with a sketch missing, got %v, and %d entries that no sync would index again: %v", lost, len(left), err)
	}
}
