package library

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/peerdetect/peerdetect/internal/library/scratch"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

// shelf is a library of made-up essays.
type shelf struct {
	*testing.T
	*Library
	essays []NewDocument
}

func newShelf(t *testing.T) *shelf {
	t.Parallel()
	s := &shelf{T: t}
	s.reopen(filepath.Join(t.TempDir(), "db"))
	for i := range 12 {
		s.essays = append(s.essays, essayNumbered(i))
	}
	_, err := s.AddDocuments(t.Context(), s.essays, false)
	s.must(err)
	return s
}

func essayNumbered(i int) NewDocument {
	text := result.NewText("essay.txt", testkit.Prose(uint64(i), 2000), nil, nil)
	return NewDocument{
		Document: Document{ID: text.ID, Content: text.ID, Title: fmt.Sprint("essay ", i)},
		Original: []byte(text.Content), Text: text, Features: similarity.NewLexicon().Parse(text.Content).Fingerprint(),
	}
}

func (s *shelf) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *shelf) reopen(path string) {
	s.Helper()
	if s.Library != nil {
		s.must(s.Close())
	}
	l, err := Open(s.Context(), path)
	s.must(err)
	s.Library = l
	s.Cleanup(func() { _ = l.Close() })
}

func (s *shelf) exec(statement string) {
	s.Helper()
	_, err := s.db.ExecContext(s.Context(), statement)
	s.must(err)
}

// spoilPage overwrites the start of a table's last page of one type, "leaf" or "internal".
func (s *shelf) spoilPage(table, kind string) {
	s.Helper()
	var page int64
	s.must(s.db.QueryRowContext(s.Context(), "SELECT max(pageno) FROM dbstat WHERE name = ? AND pagetype = ?", table, kind).Scan(&page))
	s.must(s.Close())
	file, err := os.OpenFile(s.path, os.O_WRONLY, 0)
	s.must(err)
	_, err = file.WriteAt(bytes.Repeat([]byte{0x5a}, 500), (page-1)*16384)
	s.must(errors.Join(err, file.Close()))
	s.reopen(s.path)
}

// wantAllFound looks up every feature of every essay.
func (s *shelf) wantAllFound() {
	s.Helper()
	x, err := s.Index(s.Context(), OwnSpace)
	s.must(err)
	defer x.Close()
	for _, essay := range s.essays {
		var number uint32
		s.must(s.db.QueryRowContext(s.Context(), "SELECT number FROM contents WHERE id = ?", essay.Content).Scan(&number))
		lists, err := x.Lookup(slices.Compact(slices.Sorted(slices.Values(essay.Features))))
		s.must(err)
		for _, list := range lists {
			if !slices.ContainsFunc(list, func(place uint32) bool { return x.Documents()[place].Number == number }) {
				s.Fatalf("a feature of %s is not found", essay.Title)
			}
		}
	}
}

func indexDamages() map[string]func(*shelf) {
	const oneBlock = " WHERE id = (SELECT max(id) FROM index_blocks)"
	by := func(statement string) func(*shelf) { return func(s *shelf) { s.exec(statement) } }
	return map[string]func(*shelf){
		"a missing block":   by("DELETE FROM index_blocks" + oneBlock),
		"a changed byte":    by("UPDATE index_blocks SET postings = unhex('02' || substr(hex(postings), 3))" + oneBlock),
		"a missing segment": by("DELETE FROM index_segments"),
		"another scheme":    func(s *shelf) { s.exec("UPDATE index_segments SET scheme = scheme + 1"); s.reopen(s.path) },
		"a page of blocks":  func(s *shelf) { s.spoilPage("index_blocks", "leaf") },
		"the blocks' root":  func(s *shelf) { s.spoilPage("index_blocks", "internal") },
		"a page of segment": func(s *shelf) { s.spoilPage("index_segments", "leaf") },
	}
}

func TestADamagedIndexStopsNothing(t *testing.T) {
	uses := map[string]func(*shelf){
		"search": func(*shelf) {},
		"reindex": func(s *shelf) {
			if n, err := s.Reindex(s.Context()); n != len(s.essays) {
				s.Fatal(n, err)
			}
		},
		"remove": func(s *shelf) {
			s.must(s.RemoveDocuments(s.Context(), []Document{s.essays[0].Document}))
			s.essays = s.essays[1:]
		},
		"add": func(s *shelf) {
			for i := range 8 {
				s.essays = append(s.essays, essayNumbered(100+i))
			}
			_, err := s.AddDocuments(s.Context(), s.essays[12:], false)
			if errors.Is(err, errIndexCleared) {
				_, err = s.AddDocuments(s.Context(), s.essays[12:], false)
			}
			s.must(err)
		},
		"back up and restore": func(s *shelf) {
			file, err := scratch.New(s.TempDir())
			s.must(err)
			s.must(s.CopyTo(s.Context(), file))
			s.reopen(filepath.Join(s.TempDir(), "db"))
			s.must(errors.Join(PrepareRestore(s.Context(), file), s.ReplaceWith(s.Context(), file), file.Close()))
		},
	}
	for damageName, damage := range indexDamages() {
		for useName, use := range uses {
			t.Run(damageName+"/"+useName, func(t *testing.T) {
				s := newShelf(t)
				damage(s)
				use(s)
				s.wantAllFound()
				s.must(s.Verify(t.Context()))
			})
		}
	}
}

func TestADamagedCommunityIndexNeverAnswers(t *testing.T) {
	for name, damage := range indexDamages() {
		t.Run(name, func(t *testing.T) {
			s := newShelf(t)
			s.exec("INSERT INTO communities (id, name, secret, self) VALUES ('c', '', x'', '')")
			var entries []NewEntry
			for i, essay := range s.essays {
				entries = append(entries, NewEntry{Entry: Entry{Record: RecordID{byte(i)}}, Features: essay.Features})
			}
			s.must(s.AddEntries(t.Context(), "c", entries))
			damage(s)
			// A sync adds what EntryNumbers lacks.
			syncAndSearch := func() (found int, err error) {
				held, err := s.EntryNumbers(t.Context(), "c")
				s.must(err)
				if len(held) == 0 {
					s.must(s.AddEntries(t.Context(), "c", entries))
				}
				x, err := s.Index(t.Context(), "c")
				if err != nil {
					return 0, err
				}
				defer x.Close()
				lists, err := x.Lookup(slices.Compact(slices.Sorted(slices.Values(entries[0].Features))))
				return len(slices.DeleteFunc(lists, func(list []uint32) bool { return len(list) == 0 })), err
			}
			found, err := syncAndSearch()
			if errors.Is(err, errIndexCleared) {
				found, err = syncAndSearch()
			}
			if want := len(entries[0].Features); err != nil || found != want {
				t.Errorf("%d of %d features found: %v", found, want, err)
			}
			s.wantAllFound()
		})
	}
}

func TestAnInterruptedRebuildGoesOn(t *testing.T) {
	s := newShelf(t)
	s.must(s.clearIndex(t.Context(), OwnSpace))
	s.must(s.indexContents(t.Context(), []uint32{1, 2, 3}))
	s.must(s.indexContents(t.Context(), []uint32{3, 4, 99})) // as a second process might
	s.wantAllFound()
}

func TestDamagedDocumentsAreNeitherReadNorCopied(t *testing.T) {
	for name, statement := range map[string]string{
		"changed": "UPDATE blobs SET bytes = unhex('00' || substr(hex(bytes), 3)) WHERE rowid = 1",
		"lost":    "DELETE FROM blobs WHERE rowid = 1",
	} {
		t.Run(name, func(t *testing.T) {
			s := newShelf(t)
			s.exec(statement)
			damaged := s.essays[0].Document
			var written bytes.Buffer
			_, err := s.Text(t.Context(), damaged.Content)
			if !errors.Is(err, ErrDamaged) || !errors.Is(s.WriteOriginal(t.Context(), &written, damaged.Content), ErrDamaged) || written.Len() > 0 {
				t.Errorf("%v, and %d bytes were written", err, written.Len())
			}
			copyOut := func() error {
				file, err := scratch.New(t.TempDir())
				s.must(err)
				defer file.Close()
				return s.CopyTo(t.Context(), file)
			}
			if err := copyOut(); !message.Of(err).Equal(message.New("document-damaged", damaged.Title)) {
				t.Errorf("the copy gave %v", err)
			}
			s.must(s.RemoveDocuments(t.Context(), []Document{damaged}))
			s.must(errors.Join(copyOut(), s.WriteOriginal(t.Context(), io.Discard, s.essays[1].Content)))
		})
	}
}

func TestAFullDiskIsSaidInWords(t *testing.T) {
	s := newShelf(t)
	s.db.SetMaxOpenConns(1)
	s.exec("PRAGMA max_page_count = 1") // no more than it has
	var more []NewDocument
	for i := range 10 {
		more = append(more, essayNumbered(100+i))
	}
	if _, err := s.AddDocuments(t.Context(), more, false); !errors.Is(err, ErrDiskFull) {
		t.Errorf("got %v", err)
	}
	s.reopen(s.path)
	s.wantAllFound()
}
