package compose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// The marks between which text is shown from right to left, whatever its script.
const (
	startOverride = "\u202e"
	endOverride   = "\u202c\u200e" // with the mark that keeps it apart from the next
)

// Override has write add text, which a format's own markup may show from right to left.
func (b *Builder) Override(rightToLeft bool, write func()) {
	if !rightToLeft {
		write()
		return
	}
	b.Write(startOverride)
	write()
	b.Write(endOverride)
}

// overridden is such text, which a line's end also closes. Overrides with only spaces and
// punctuation between them are shown as one, last first.
var overridden = regexp.MustCompile(`\x{202e}[^\x{202c}\n]*(?:\x{202c}[^\pL\pN\x{200e}\x{202e}\n]*\x{202e}[^\x{202c}\n]*)*\x{202c}?\x{200e}?`)

// findReversed looks for Latin text that is stored backwards. Hebrew and Arabic are stored in the
// order in which they are read, with or without an override.
func findReversed(text string) (d disguise) {
	if !strings.Contains(text, startOverride) {
		return d
	}
	letters := 0
	for _, m := range overridden.FindAllStringIndex(text, -1) {
		stored := strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Bidi_Control, r) {
				return -1
			}
			return r
		}, text[m[0]:m[1]])
		if strings.ContainsFunc(stored, isRightToLeft) || !strings.ContainsFunc(stored, isLatin) {
			continue
		}
		letters += len(stored)
		d.note(m[0], stored)
		d.edits.add(Span{m[0], m[1]}, backwards(stored))
	}
	if letters < minReplaced {
		return disguise{}
	}
	return d
}

func isRightToLeft(r rune) bool {
	return r >= 0x590 && unicode.In(r, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana, unicode.Nko)
}

// backwards returns text as an override shows it: accents stay on their letters, and brackets turn.
func backwards(text string) string {
	brackets := []rune("()[]{}<>«»")
	runes := []rune(text)
	shown := make([]rune, 0, len(runes))
	for end, i := len(runes), len(runes)-1; i >= 0; i-- {
		if at := slices.Index(brackets, runes[i]); at >= 0 {
			runes[i] = brackets[at^1]
		}
		if i == 0 || !unicode.IsMark(runes[i]) {
			shown, end = append(shown, runes[i:end]...), i
		}
	}
	return string(shown)
}
