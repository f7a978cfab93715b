package library

import (
	"context"

	"github.com/peerdetect/peerdetect/internal/index"
)

// OwnSpace is the part of the index that holds the user's own documents.
const OwnSpace = "library"

// Index opens the index of a space: OwnSpace, or a community's id. It must be closed.
func (l *Library) Index(ctx context.Context, space string) (*index.Index, error) {
	return index.Open(ctx, l.db, space)
}
