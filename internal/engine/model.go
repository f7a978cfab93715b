package engine

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/peerdetect/peerdetect/internal/check"
	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/meaning/model"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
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
		return false, nil // a marker that cannot be read is no reason to ask again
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

// openMeaning opens the model, or says why meaning is not searched. It returns nil where the user
// wants words alone, by the setting or by naming another aligner.
func openMeaning(settings config.Settings, options similarity.Options) *check.ByMeaning {
	if !settings.Meaning || options.Algorithm == similarity.Sim || options.Algorithm == similarity.Hapax {
		return nil
	}
	opened, err := model.Default().Open()
	if err == nil {
		return &check.ByMeaning{Encoder: opened}
	}
	stage := result.Stage{Status: result.Failed, Detail: message.Wrap(err, "meaning-not-searched")}
	if errors.Is(err, model.ErrAbsent) {
		stage.Status = result.Skipped
	}
	return &check.ByMeaning{Without: stage}
}

func closeMeaning(m *check.ByMeaning) {
	if m != nil && m.Encoder != nil {
		_ = m.Encoder.Close() // it was only read
	}
}
