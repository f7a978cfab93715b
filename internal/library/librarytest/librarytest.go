// Package librarytest helps to test what stands on a library.
package librarytest

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/library/scratch"
)

// Restore makes a database at path from what a backup of a library would hold now.
func Restore(ctx context.Context, from *library.Library, path string) error {
	backup, err := scratch.New(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer backup.Close()
	if err := errors.Join(from.CopyTo(ctx, backup), library.PrepareRestore(ctx, backup)); err != nil {
		return err
	}
	restored, err := library.Open(ctx, path)
	if err != nil {
		return err
	}
	return errors.Join(restored.ReplaceWith(ctx, backup), restored.Close())
}
