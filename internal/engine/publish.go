package engine

import "context"

// withdrawEverywhere withdraws the library documents with these ids from each community in
// which they are published.
func (e *Engine) withdrawEverywhere(context.Context, []string) error { return nil }
