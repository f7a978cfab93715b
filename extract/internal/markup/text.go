package markup

import (
	"strings"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// ReadText returns plain text as it is, but in UTF-8.
func ReadText(data []byte) (*compose.Document, error) {
	if len(data) > rawfile.MaxTextSize {
		return nil, reason.ErrTooLong
	}
	text, err := rawfile.DecodeText(data)
	if err != nil {
		return nil, err
	}
	if isLink(text) {
		return nil, reason.ErrShortcut
	}
	return &compose.Document{Text: text, Indented: compose.IndentedText(text)}, nil
}

// isLink reports whether a text is nothing but a web address.
func isLink(text string) bool {
	text = strings.TrimSpace(text)
	return (strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")) && !strings.ContainsAny(text, " \n")
}
