package meaning

import "github.com/peerdetect/peerdetect/similarity"

// StandsOut reports whether a source that was picked from among many texts passes the screen by more
// than the nearest of so many does by chance. It looks where Screen would.
func StandsOut(suspect, source *Text, within, known []similarity.Span, among int) bool {
	return screen(suspect, source, within, known, among) != nil
}
