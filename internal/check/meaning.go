package check

import "github.com/peerdetect/peerdetect/internal/meaning/encoder"

// ByMeaning has a pipeline look for rewritten and translated text too.
type ByMeaning struct {
	Encoder *encoder.Encoder
}

// Encoder returns the open model, or nil if the run does not compare by meaning.
func (r *Run) Encoder() *encoder.Encoder {
	if r.Meaning == nil {
		return nil
	}
	return r.Meaning.Encoder
}
