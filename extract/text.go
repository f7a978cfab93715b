package extract

import (
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding/htmlindex"
)

func readText(data []byte) (*Document, error) {
	if len(data) > maxTextSize {
		return nil, errTooLong
	}
	text, err := decodeText(data)
	if err != nil {
		return nil, err
	}
	if isLink(text) {
		return nil, errShortcut
	}
	return &Document{Text: text, Indented: indentedText(text)}, nil
}

// isLink reports whether a text is nothing but a web address.
func isLink(text string) bool {
	text = strings.TrimSpace(text)
	return (strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")) && !strings.ContainsAny(text, " \n")
}

// decodeText returns data as UTF-8 without a byte-order mark.
func decodeText(data []byte) (string, error) {
	if !utf8.Valid(data) {
		guess, err := chardet.NewTextDetector().DetectBest(data[:min(len(data), 1<<20)]) // it reads 3 MB a second
		if err != nil {
			return "", errNotText
		}
		charset, err := htmlindex.Get(guess.Charset)
		if err != nil {
			return "", errNotText
		}
		if data, err = charset.NewDecoder().Bytes(data); err != nil {
			return "", errNotText
		}
	}
	text := strings.TrimPrefix(string(data), "\ufeff")
	if looksBinary(strings.TrimRight(text, "\x00")) {
		return "", errNotText
	}
	return text, nil
}
