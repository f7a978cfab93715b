package engine

import (
	"context"

	"github.com/peerdetect/peerdetect/internal/result"
)

// searchWeb compares the submissions with pages that search providers find.
func (r *checkRun) searchWeb(context.Context) result.Stage { return skipped() }
