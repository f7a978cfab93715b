package sketch

import "github.com/peerdetect/peerdetect/internal/meaning/model"

// Open returns a sketcher with the installed model, and the function that closes that. The sketcher
// is nil if it is not wanted, or the model cannot be opened. That is no error here: sketches can be
// made later, and a check says what is wrong with the model.
func Open(wanted bool) (s *Sketcher, release func()) {
	if wanted {
		if e, err := model.Default().Open(); err == nil {
			return New(e), func() { _ = e.Close() } // it was only read
		}
	}
	return nil, func() {}
}
