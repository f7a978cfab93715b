package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/person"
)

// Documents lists the library's documents whose title, author, class, date or path hold all
// the words of query, whatever their case and accents.
func (e *Engine) Documents(ctx context.Context, query string) ([]library.Document, error) {
	docs, err := e.library.Documents(ctx)
	words := strings.Fields(person.Fold(query))
	if len(words) == 0 {
		return docs, err
	}
	return slices.DeleteFunc(docs, func(d library.Document) bool {
		about := person.Fold(strings.Join([]string{d.Title, d.Author, d.Class, d.Date, d.Path}, " "))
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(about, word) })
	}), err
}

// documentsWithIDs returns the library documents whose ids start with the prefixes, each once.
func (e *Engine) documentsWithIDs(ctx context.Context, prefixes []string) ([]library.Document, error) {
	docs, err := e.library.Documents(ctx)
	if err != nil {
		return nil, err
	}
	chosen := map[string]bool{}
	for _, prefix := range prefixes {
		found := startingWith(docs, prefix, func(d library.Document) string { return d.ID })
		if len(found) != 1 {
			return nil, message.New("no-such-document", prefix)
		}
		chosen[found[0]] = true
	}
	return slices.DeleteFunc(docs, func(d library.Document) bool { return !chosen[d.ID] }), nil
}

func startingWith[T any](items []T, prefix string, id func(T) string) []string {
	var found []string
	for _, item := range items {
		if prefix != "" && strings.HasPrefix(id(item), strings.ToLower(prefix)) {
			found = append(found, id(item))
		}
	}
	return found
}

// RemoveFromLibrary withdraws documents wherever they are published, and erases them. An id
// may be shortened while it stays unique.
func (e *Engine) RemoveFromLibrary(ctx context.Context, ids ...string) error {
	docs, err := e.documentsWithIDs(ctx, ids)
	if err != nil {
		return err
	}
	if err := e.withdrawEverywhere(ctx, docs); err != nil {
		return err
	}
	return e.library.RemoveDocuments(ctx, docs)
}

// Original returns a stored file by its id, for the user to open.
func (e *Engine) Original(ctx context.Context, id string) ([]byte, error) {
	data, err := e.library.Original(ctx, id)
	if err != nil {
		return nil, message.Wrap(err, "original-not-stored")
	}
	return data, nil
}
