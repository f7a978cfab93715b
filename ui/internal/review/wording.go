package review

import (
	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// ShareColor is the colour of a score: a warning's, unless the score is whole.
func ShareColor(s *result.Score, whole fyne.ThemeColorName) fyne.ThemeColorName {
	if s.Standing == result.Whole {
		return whole
	}
	return kit.ColorWarning
}

// SourceOrigin says where a source was found, and whether it is only estimated.
func SourceOrigin(w *shell.Window, source *result.Source) string {
	if source.Estimated {
		return w.T("%s (estimated)", w.Origin(source.Origin))
	}
	return w.Origin(source.Origin)
}
