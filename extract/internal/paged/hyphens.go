package paged

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
)

// hyphens tells a hyphen that only breaks a word at a line's end (referên-cia) from one that
// belongs to it (guarda-chuva), by how the rest of the document spells.
type hyphens struct {
	spellings map[string]bool
	// hyphenated is false for a document that, like most from Word, breaks lines only at
	// hyphens that are already there.
	hyphenated bool
}

// A Portuguese verb and its pronoun, in the cases that no single word could be.
var verbAndPronoun = regexp.MustCompile(`-lhes?$|[áêô]-l[oa]s?$|(ou|am|em|ava|ia|ndo|[aei]r|[ei]u)-(se|me)$|(ou|ava|ndo|[ei]u)-[oa]s?$`)

func newHyphens(pages []page) *hyphens {
	h := &hyphens{spellings: map[string]bool{}}
	var breaks [][2]string
	previous := ""
	for _, p := range pages {
		for _, l := range p.lines {
			if isBroken(previous, l.words[0].text) {
				breaks = append(breaks, [2]string{spelling(previous), spelling(l.words[0].text)})
			}
			previous = l.last().text
		}
	}
	if len(breaks) == 0 {
		return h
	}
	previous = ""
	for _, p := range pages {
		for _, l := range p.lines {
			for i, w := range l.words {
				if !endsInHyphen(w.text) && (i > 0 || !endsInHyphen(previous)) {
					h.spellings[spelling(w.text)] = true
				}
			}
			previous = l.last().text
		}
	}
	balance := 0
	for _, halves := range breaks {
		if h.spellings[halves[0]+halves[1]] {
			balance += 3
		} else if h.spellings[halves[0]+"-"+halves[1]] || verbAndPronoun.MatchString(halves[0]+"-"+halves[1]) {
			balance--
		}
	}
	h.hyphenated = balance >= 0
	return h
}

// isBroken reports whether a word that ends a line goes on in the one that starts the next.
func isBroken(end, start string) bool {
	if !endsInHyphen(end) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(end, hyphenMarks))
	after, _ := utf8.DecodeRuneInString(strings.TrimPrefix(start, "-"))
	return (compose.IsAlphanumeric(before) || unicode.IsMark(before)) && compose.IsAlphanumeric(after)
}

const hyphenMarks = "-\u00ad\u2010"

func endsInHyphen(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return last == '-' || last == '\u00ad' || last == '\u2010'
}

// isSoft reports whether the hyphen between two halves should go.
func (h *hyphens) isSoft(end, start string) bool {
	left, right := spelling(end), spelling(start)
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(end, hyphenMarks))
	after, _ := utf8.DecodeRuneInString(start)
	switch {
	case after == '-': // Portuguese repeats a word's own hyphen on the next line
		return true
	case h.spellings[left+"-"+right]:
		return false
	case h.spellings[left+right]:
		return true
	case unicode.IsDigit(before), unicode.IsDigit(after), unicode.IsUpper(after) != unicode.IsUpper(before) && len(left) > 1:
		return false
	case verbAndPronoun.MatchString(left + "-" + right):
		return false
	}
	compound := len(left) > 3 && len(right) > 3 && h.spellings[left] && h.spellings[right]
	return h.hyphenated && !compound
}

func spelling(text string) string {
	return strings.ToLower(norm.NFKC.String(strings.TrimFunc(text, func(r rune) bool { return !compose.IsAlphanumeric(r) && !unicode.IsMark(r) })))
}
