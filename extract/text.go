package extract

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding"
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
		if data, err = decodeAs(charset, data); err != nil {
			return "", err
		}
	}
	text := strings.TrimPrefix(string(data), "\ufeff")
	if looksBinary(strings.TrimRight(text, "\x00")) {
		return "", errNotText
	}
	return text, nil
}

// garbledLetter is what the wrong encoding leaves of an accent or apostrophe in a word.
var garbledLetter = regexp.MustCompile(`[a-z](\x{FFFD}|Ã[\x{A0}-\x{BF}]|â€)`)

// decodeAs refuses text that comes out garbled, since its copied words would match nothing.
func decodeAs(charset encoding.Encoding, data []byte) ([]byte, error) {
	const many = 3
	text, err := charset.NewDecoder().Bytes(data)
	if err != nil || looksBinary(bytes.TrimRight(text, "\x00")) {
		return nil, errNotText
	}
	if len(garbledLetter.FindAllIndex(text, many)) == many {
		return nil, errGarbled
	}
	return text, nil
}
