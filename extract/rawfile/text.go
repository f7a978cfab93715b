package rawfile

import (
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/peerdetect/peerdetect/extract/reason"
)

// DecodeText returns data as UTF-8 without a byte-order mark.
func DecodeText(data []byte) (string, error) {
	if !utf8.Valid(data) {
		guess, err := chardet.NewTextDetector().DetectBest(data[:min(len(data), 1<<20)]) // it reads 3 MB a second
		if err != nil {
			return "", reason.ErrNotText
		}
		charset, err := htmlindex.Get(guess.Charset)
		if err != nil {
			return "", reason.ErrNotText
		}
		if data, err = charset.NewDecoder().Bytes(data); err != nil {
			return "", reason.ErrNotText
		}
	}
	text := strings.TrimPrefix(string(data), "\ufeff")
	if LooksBinary(strings.TrimRight(text, "\x00")) {
		return "", reason.ErrNotText
	}
	return text, nil
}

// LooksBinary reports whether more than one byte in twenty is a control code that text does
// not use, and they outnumber the spaces. Random bytes have one in ten, and hardly a space.
func LooksBinary[T string | []byte](data T) bool {
	controls := 0
	for i := range len(data) {
		if c := data[i]; c < ' ' && (c < '\t' || c > '\r') {
			controls++
		}
	}
	return controls > 3 && controls > len(data)/20 && controls > strings.Count(string(data), " ")
}
