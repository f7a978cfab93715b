package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/progress"
)

// Edited says what an edit did.
type Edited struct {
	Documents   int
	Republished int // of those
	Protected   int // of those, the ones that now look like students' work, and were reduced to fingerprints
}

// EditDocuments relabels documents, and publishes again those whose labels colleagues see. Stored
// checks keep the labels that they found. An id may be shortened while it stays unique.
func (e *Engine) EditDocuments(ctx context.Context, ids []string, edit library.Edit) (Edited, error) {
	for _, label := range []**string{&edit.Title, &edit.Author, &edit.Class, &edit.Date} {
		if *label != nil {
			*label = new(strings.Join(strings.Fields(**label), " "))
		}
	}
	if edit.Title != nil && *edit.Title == "" {
		return Edited{}, message.New("document-needs-title")
	}
	if edit.Date != nil && *edit.Date != "" {
		if _, err := time.Parse(time.DateOnly, *edit.Date); err != nil {
			return Edited{}, message.New("bad-date", *edit.Date)
		}
	}
	ids, err := e.library.FullIDs(ctx, ids)
	if err != nil {
		return Edited{}, err
	}
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	again, err := e.termsOfPublishing(ctx, ids)
	if err == nil {
		err = e.library.EditDocuments(ctx, ids, edit)
	}
	if err != nil {
		return Edited{}, err
	}
	// Stopping now would leave colleagues with labels that the library no longer has.
	ctx = context.WithoutCancel(ctx)
	published, protected := map[string]bool{}, map[string]bool{}
	for t, ids := range again {
		outcome, failure := e.Publish(ctx, PublishRequest{
			IDs: ids, Community: t.community, Key: t.key, FingerprintsOnly: !t.served, Permission: t.permission,
		}, progress.Watcher{})
		err = errors.Join(err, failure)
		for _, p := range outcome.Published {
			if published[p.ID] = true; p.Label != nil {
				protected[p.ID] = true
			}
		}
	}
	return Edited{Documents: len(ids), Republished: len(published), Protected: len(protected)}, err
}

// terms are the choices with which a document was published.
type terms struct {
	community, key     string
	served, permission bool
}

// termsOfPublishing sorts out the documents that are published under their own labels. A student's
// work among them had permission; one that an edit shows to be a student's had none. ids is sorted.
func (e *Engine) termsOfPublishing(ctx context.Context, ids []string) (map[terms][]string, error) {
	communities, err := e.library.Communities(ctx)
	if err != nil {
		return nil, err
	}
	byTerms := map[terms][]string{}
	for _, c := range slices.DeleteFunc(communities, func(c library.Community) bool { return c.Removed }) {
		publications, err := e.library.Publications(ctx, c.ID)
		if err != nil {
			return nil, err
		}
		seen := map[string]bool{} // publishing under one key brings the others along
		for _, p := range publications {
			if _, edited := slices.BinarySearch(ids, p.DescribedBy); !edited || seen[p.Document] || p.Title == library.NeutralTitle(p.Document) {
				continue
			}
			seen[p.Document] = true
			student, err := e.isStudents(ctx, p.DescribedBy)
			if err != nil {
				return nil, err
			}
			t := terms{community: c.ID, key: p.Key, served: p.Served, permission: student}
			byTerms[t] = append(byTerms[t], p.DescribedBy)
		}
	}
	return byTerms, nil
}

// isStudents reports whether a library document is, or looks like, a student's work.
func (e *Engine) isStudents(ctx context.Context, id string) (bool, error) {
	d, err1 := e.library.Document(ctx, id)
	text, err2 := e.library.Text(ctx, d.Content)
	if err := cmp.Or(err1, err2); err != nil {
		return false, err
	}
	return isStudentWork(d, text.Content), nil
}
