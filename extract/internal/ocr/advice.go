package ocr

import (
	"slices"

	"github.com/peerdetect/peerdetect/extract/internal/language"
	"github.com/peerdetect/peerdetect/extract/reason"
	"github.com/peerdetect/peerdetect/internal/message"
)

// Lacks says what must be installed to read pictures in the language of a text, or returns nil.
func (t Tesseract) Lacks(text string) *message.Message {
	switch in := language.Mostly(text); {
	case !t.Installed():
		return message.Wrap(reason.HowToInstallOCR(), "pictures-need-ocr")
	case in == language.Portuguese && !slices.Contains(t.languages, "por"):
		return message.Wrap(reason.HowToInstallOCR(), "ocr-lacks-portuguese")
	case in == language.Spanish && !slices.Contains(t.languages, "spa"):
		return message.Wrap(reason.HowToInstallOCR(), "ocr-lacks-spanish")
	}
	return nil
}
