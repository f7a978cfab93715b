package engine

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/meaning/model"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
)

// modelOfferedFile is in a home whose user has been offered the language model.
const modelOfferedFile = "model-offered"

// ModelReady reports whether the language model is on this computer, and whole.
func ModelReady() bool {
	_, err := model.Default().Find()
	return err == nil
}

// ModelDownloadMB returns how many megabytes InstallModel downloads.
func ModelDownloadMB() int { return model.Megabytes(model.Pinned().DownloadSize()) }

// LackedModel reports whether a check did not search by meaning for want of a whole model.
func LackedModel(c *result.Check) bool {
	stage := c.MeaningStage()
	return stage != nil && stage.Detail != nil && (errors.Is(stage.Detail, model.ErrAbsent) || errors.Is(stage.Detail, model.ErrDamaged))
}

// TakeModelOffer reports whether to offer the language model before a check. That is so once in a
// home's life: the first time that a check would use the model and cannot.
func (e *Engine) TakeModelOffer() (bool, error) {
	settings, err := e.home.Settings()
	if err != nil || !settings.Meaning || settings.Algorithm != "default" {
		return false, err
	}
	marker := e.home.Path(modelOfferedFile)
	if _, err := os.Stat(marker); !errors.Is(err, fs.ErrNotExist) || ModelReady() {
		return false, nil //nolint:nilerr // a marker that cannot be read is no reason to ask again
	}
	return true, config.WriteFile(marker, nil)
}

// InstallModel downloads the language model, or takes it from a folder. The steps that the watcher
// is told of are those of package model. After a failure it may be called again, and goes on.
func InstallModel(ctx context.Context, folder string, watcher progress.Watcher) error {
	_, err := model.Default().Install(ctx, folder, func(step model.Step, done, total int) {
		watcher.Tell(progress.Report{Step: progress.Step(step), Done: done, Total: total})
	})
	return err
}
