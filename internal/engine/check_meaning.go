package engine

import (
	"errors"

	"github.com/peerdetect/peerdetect/internal/check"
	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/meaning/model"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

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
