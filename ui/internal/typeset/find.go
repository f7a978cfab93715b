package typeset

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/peerdetect/peerdetect/internal/result"
)

// Find returns where a text has some words, whatever their case, accents and spacing.
func Find(text, words string) (found []result.Span) {
	wanted, _ := fold(strings.TrimSpace(words))
	if wanted == "" {
		return nil
	}
	folded, offsets := fold(text)
	for at := 0; ; at += len(wanted) {
		i := strings.Index(folded[at:], wanted)
		if i < 0 {
			return found
		}
		at += i
		found = append(found, result.Span{Start: int(offsets[at]), End: int(offsets[at+len(wanted)])})
	}
}

// fold returns a text as it is searched, and the offset that each of its bytes, and its end, came from.
func fold(text string) (string, []int32) {
	folded, offsets := make([]byte, 0, len(text)), make([]int32, 0, len(text)+1)
	for i, r := range text {
		letters := string(r)
		if r >= utf8.RuneSelf {
			letters = norm.NFKD.String(letters)
		}
		for _, r := range letters {
			r = printable(r)
			if r >= 0 && !unicode.Is(unicode.Mn, r) && (r != ' ' || len(folded) == 0 || folded[len(folded)-1] != ' ') {
				folded = utf8.AppendRune(folded, unicode.ToLower(r))
			}
		}
		for len(offsets) < len(folded) {
			offsets = append(offsets, int32(i))
		}
	}
	return string(folded), append(offsets, int32(len(text)))
}

// WordAt returns the word of a line that lies at a distance from its left end, or the nearest.
func (f *Face) WordAt(text string, line result.Span, x float32) result.Span {
	word, afterSpace := emptyAt(line.Start), false
	for i, r := range text[line.Start:line.End] {
		at, space := line.Start+i, unicode.IsSpace(r)
		if afterSpace && !space {
			if x < 0 {
				break
			}
			word.Start = at
		}
		if afterSpace, x = space, x-f.advance(r); !space {
			_, size := utf8.DecodeRuneInString(text[at:])
			word.End = at + size
		}
	}
	return word
}
