package extract

import (
	"cmp"
	"slices"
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
		guesses, err := chardet.NewTextDetector().DetectAll(guessSample(data))
		if err != nil {
			return "", errNotText
		}
		best := slices.MaxFunc(guesses, func(a, b chardet.Result) int {
			return cmp.Or(cmp.Compare(likelihood(a), likelihood(b)), cmp.Compare(a.Charset, b.Charset))
		})
		charset, err := htmlindex.Get(best.Charset)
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

// guessSample bounds the work of the detector, which reads 3 MB a second.
func guessSample(data []byte) []byte {
	return data[:min(len(data), 1<<20)]
}

// likelihood weighs the detector's confidence by what writers of Portuguese and English use.
// It reports UTF-8 and UTF-16 only on firm evidence, and confuses the rest in short texts.
func likelihood(guess chardet.Result) int {
	switch guess.Charset {
	case "UTF-8", "UTF-16LE", "UTF-16BE":
		return 5 * guess.Confidence
	case "ISO-8859-1", "windows-1252":
		return 2 * min(guess.Confidence, 60)
	}
	return guess.Confidence
}
