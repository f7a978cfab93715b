package extract

import (
	"strings"

	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
)

func readText(data []byte) (*Document, error) {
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
	return &Document{Text: text, Indented: indentedText(text)}, nil
}

// isLink reports whether a text is nothing but a web address.
func isLink(text string) bool {
	text = strings.TrimSpace(text)
	return (strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")) && !strings.ContainsAny(text, " \n")
}
