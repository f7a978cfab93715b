package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/peerdetect/peerdetect/extract"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// Documents are read and stored in groups of about this many bytes: one transaction each
// keeps memory flat, and an interruption loses one group at most.
const groupBytes = 8 << 20

var errNothingToAdd = errors.New("there are no documents to add there")

// Labels describe documents that are being added. An empty one is taken from the archive or
// the file where they give it.
type Labels struct {
	Author, Class string
	Date          string // YYYY-MM-DD
}

// Unread is a file that could not be read.
type Unread struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Added says what went into the library, and what did not.
type Added struct {
	Documents []library.Document `json:"documents"`
	Unread    []Unread           `json:"unread"`
}

// AddToLibrary stores each document in the files, folders and zips at paths. With an error it
// still returns those that were stored.
func (e *Engine) AddToLibrary(ctx context.Context, paths []string, labels Labels, watcher Watcher) (Added, error) {
	added := Added{Documents: []library.Document{}, Unread: []Unread{}}
	if _, err := time.Parse(time.DateOnly, labels.Date); labels.Date != "" && err != nil {
		return added, fmt.Errorf("write the date as year-month-day, such as 2025-03-31, not %q", labels.Date)
	}
	batch, err := extract.Collect(ctx, paths)
	if err != nil {
		return added, err
	}
	defer batch.Close()
	groups, total := groupFiles(batch.Submissions, labels)
	if total == 0 {
		return added, errNothingToAdd
	}
	lexicon, done := similarity.NewLexicon(), watcher.counter(Reading, total)
	for n, group := range groups {
		docs, reasons := make([]library.NewDocument, len(group)), make([]error, len(group))
		if err := inParallel(ctx, len(group), func(i int) error {
			docs[i], reasons[i] = e.readDocument(ctx, lexicon, group[i])
			done()
			return nil
		}); err != nil {
			return added, err
		}
		for i, reason := range reasons {
			if reason != nil {
				added.Unread = append(added.Unread, Unread{Path: group[i].file.Path, Reason: reason.Error()})
			}
		}
		docs = slices.DeleteFunc(docs, func(d library.NewDocument) bool { return d.ID == "" })
		if err := e.storeDocuments(ctx, docs, n < len(groups)-1, &added); err != nil {
			return added, err
		}
	}
	return added, nil
}

// labelledFile is a file to add, with what is known of it before it is read.
type labelledFile struct {
	file extract.File
	library.Document
}

func groupFiles(submissions []extract.Submission, labels Labels) (groups [][]labelledFile, total int) {
	size := int64(groupBytes)
	for _, s := range submissions {
		for _, file := range s.Files {
			if size >= groupBytes {
				groups, size = append(groups, nil), 0
			}
			d := library.Document{
				Author: cmp.Or(labels.Author, s.Author), Class: labels.Class, Date: cmp.Or(labels.Date, dayOf(s.Date)),
				Path: file.Path, File: file.Name, Student: s.Author != "" || s.StudentID != "",
			}
			groups[len(groups)-1] = append(groups[len(groups)-1], labelledFile{file, d})
			size, total = size+file.Size, total+1
		}
	}
	return groups, total
}

func dayOf(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.DateOnly)
}

func (e *Engine) readDocument(ctx context.Context, lexicon *similarity.Lexicon, f labelledFile) (library.NewDocument, error) {
	data, doc, err := readFile(ctx, e.reader, f.file)
	if err != nil {
		return library.NewDocument{}, err
	}
	return e.newDocument(lexicon, f.Document, data, textOf(f.File, doc)), nil
}

// newDocument completes a document. It is titled after its file, and a student's work after
// the student too: the title and author inside a file are too often those of its template.
func (e *Engine) newDocument(lexicon *similarity.Lexicon, d library.Document, original []byte, text *result.Text) library.NewDocument {
	words := lexicon.Parse(text.Content)
	d.ID, d.Title, d.Words, d.Added = result.Hash(original), withoutExtension(d.File), words.Len(), e.now().Truncate(time.Second)
	if d.Student && !strings.Contains(d.Title, d.Author) {
		d.Title = d.Author + ": " + d.Title
	}
	return library.NewDocument{Document: d, Original: original, Text: text, Features: words.Fingerprint()}
}

func (e *Engine) storeDocuments(ctx context.Context, docs []library.NewDocument, more bool, added *Added) error {
	if err := e.library.AddDocuments(ctx, docs, more); err != nil {
		return fmt.Errorf("the documents could not be stored: %w", err)
	}
	for _, d := range docs {
		added.Documents = append(added.Documents, d.Document)
	}
	return nil
}

// AddCheckToLibrary keeps a check's submissions in the library, as students' work of the named
// class, so that later classes are compared with them.
func (e *Engine) AddCheckToLibrary(ctx context.Context, id, class string) (Added, error) {
	added := Added{Documents: []library.Document{}, Unread: []Unread{}}
	check, err := e.PastCheck(ctx, id)
	if err != nil {
		return added, err
	}
	lexicon := similarity.NewLexicon()
	for _, s := range check.Submissions {
		var docs []library.NewDocument
		for _, file := range s.Files {
			if file.Reason != "" {
				added.Unread = append(added.Unread, Unread{Path: file.Path, Reason: file.Reason})
				continue
			}
			text := s.Text.Only(s.Text.Parts[len(docs)])
			original, err := e.library.Original(ctx, file.ID)
			if errors.Is(err, library.ErrNotFound) {
				original, err = []byte(text.Content), nil // the file changed while it was being checked
			}
			if err != nil {
				return added, err
			}
			docs = append(docs, e.newDocument(lexicon, library.Document{
				Author: keptAuthor(&s), Class: cmp.Or(class, check.Name), Date: cmp.Or(dayOf(s.Date), dayOf(check.Created)),
				Path: file.Path, File: file.Name, Student: true,
			}, original, text))
		}
		if err := e.storeDocuments(ctx, docs, false, &added); err != nil {
			return added, err
		}
	}
	return added, nil
}

// keptAuthor names the author of a submission that goes into the library. A handed-down file
// keeps its name, so a name such as "essay" must not make it the next student's own work.
func keptAuthor(s *result.Submission) string {
	namedForFile := len(s.Files) == 1 && strings.HasPrefix(s.Name, withoutExtension(s.Files[0].Name))
	if namedForFile && !extract.IsPersonName(s.Name) {
		return s.Author
	}
	return s.Student()
}
