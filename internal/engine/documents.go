package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/result"
)

// Documents lists the library's documents whose title, author, class, date or path hold all
// the words of query, whatever their case and accents.
func (e *Engine) Documents(ctx context.Context, query string) ([]library.Document, error) {
	docs, err := e.library.Documents(ctx)
	words := strings.Fields(result.FoldName(query))
	if len(words) == 0 {
		return docs, err
	}
	return slices.DeleteFunc(docs, func(d library.Document) bool {
		about := result.FoldName(strings.Join([]string{d.Title, d.Author, d.Class, d.Date, d.Path}, " "))
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(about, word) })
	}), err
}

// documentIDs returns the full ids of the library documents whose ids start with the prefixes.
func (e *Engine) documentIDs(ctx context.Context, prefixes []string) ([]string, error) {
	docs, err := e.library.Documents(ctx)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, prefix := range prefixes {
		found := startingWith(docs, prefix, func(d library.Document) string { return d.ID })
		if len(found) != 1 {
			return nil, fmt.Errorf("%q is not the id of one document in your library; `peerdetect library list` shows them", prefix)
		}
		ids = result.With(ids, found[0], true)
	}
	return ids, nil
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
	ids, err := e.documentIDs(ctx, ids)
	if err != nil {
		return err
	}
	if err := e.withdrawEverywhere(ctx, ids); err != nil {
		return err
	}
	return e.library.RemoveDocuments(ctx, ids)
}

// Original returns a stored file by its id, for the user to open.
func (e *Engine) Original(ctx context.Context, id string) ([]byte, error) {
	data, err := e.library.Original(ctx, id)
	if err != nil {
		return nil, fmt.Errorf("the original file is not stored: %w", err)
	}
	return data, nil
}
