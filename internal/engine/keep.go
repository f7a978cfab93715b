package engine

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/peerdetect/peerdetect/internal/intake"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/submission"
)

// AddCheckToLibrary keeps a check's submissions in the library, as students' work of the named
// class, so that later classes are compared with them. It changes no document that is there.
func (e *Engine) AddCheckToLibrary(ctx context.Context, id, class string) (Added, error) {
	added := Added{Documents: []library.Document{}, Unread: []Unread{}}
	c, err := e.PastCheck(ctx, id)
	if err != nil {
		return added, err
	}
	indexer, release := e.newIndexer()
	defer release()
	for _, s := range c.Submissions {
		var docs []library.NewDocument
		for _, file := range s.Files {
			if file.Reason != nil {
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
			author, people := keptAuthor(&s)
			kept := e.newDocument(indexer, library.Document{
				Author: author, People: people, Class: cmp.Or(class, c.Name), Date: cmp.Or(dayOf(s.Date), dayOf(c.Created)),
				Path: file.Path, File: file.Name, Student: true,
			}, original, text)
			kept.Kept = true
			docs = append(docs, kept)
		}
		if err := e.storeDocuments(ctx, docs, false, &added); err != nil {
			return added, err
		}
	}
	return added, nil
}

// keptAuthor names the author of a submission that goes into the library. A handed-down file
// keeps its name, so a name such as "essay" must not make it the next student's own work.
func keptAuthor(s *result.Submission) (string, []person.Person) {
	namedForFile := len(s.Files) == 1 && strings.HasPrefix(s.Name, intake.WithoutExtension(s.Files[0].Name))
	if namedForFile && !submission.IsPersonName(s.Name) {
		return s.Author(), s.People
	}
	return cmp.Or(s.Author(), s.Name), s.Students()
}
