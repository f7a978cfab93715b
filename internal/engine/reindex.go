package engine

import (
	"context"

	"github.com/peerdetect/peerdetect/internal/meaning/sketch"
)

// Reindex builds the library's search index again, and returns how many files it holds. Each
// community's is built again by the next check that searches it.
func (e *Engine) Reindex(ctx context.Context) (int, error) {
	files, err := e.library.Reindex(ctx)
	if err != nil {
		return 0, err
	}
	return files, e.sketchLibrary(ctx)
}

func (e *Engine) openSketcher() (s *sketch.Sketcher, release func()) {
	settings, err := e.home.Settings()
	return sketch.Open(err == nil && settings.Meaning)
}

// sketchLibrary makes the sketches that the library lacks, if the home compares by meaning.
func (e *Engine) sketchLibrary(ctx context.Context) error {
	missing, err := e.library.Unsketched(ctx)
	if err != nil || len(missing) == 0 {
		return err
	}
	sketcher, release := e.openSketcher()
	defer release()
	if sketcher == nil {
		return nil
	}
	return e.library.SketchContents(ctx, sketcher, missing, func() {})
}
