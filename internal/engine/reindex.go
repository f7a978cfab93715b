package engine

import "context"

// Reindex builds the library's search index again, and returns how many files it holds. Each
// community's is built again by the next check that searches it.
func (e *Engine) Reindex(ctx context.Context) (int, error) { return e.library.Reindex(ctx) }
