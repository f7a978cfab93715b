package paged

import (
	"math"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
)

// A page does not say where its paragraphs end. These are the signs that a line is no part of the
// prose before it, for when neither spacing nor size shows that.

// entryStart matches the start of a reference: "[12] S", "SILVA, A" or "Smith, J.".
var entryStart = regexp.MustCompile(`^(\[[\pL\d+ ,.]{1,30}\] \p{Lu}|\p{Lu}[\p{Lu}'’ -]+, \p{Lu}|\p{Lu}[\pL'’-]+, \p{Lu}\.)`)

// startsAfresh reports whether l, which does not start in lower case, opens a paragraph. It
// leaves room unused, and ended says that the line before it closed a sentence.
func (f *flow) startsAfresh(l *line, room float64, newPage, ended bool) bool {
	previous := f.previous
	first, _ := utf8.DecodeRuneInString(l.words[0].text)
	switch {
	case newPage && f.pageCutShort, previous.pointsToPage(), isBullet(first):
		return true
	case f.centred(previous, l):
		return true
	case (ended || newPage && l.inCapitals()) && !l.endsInPunctuation() && (room > 4*l.size || l.inCapitals()):
		return true // a heading: the last line of a paragraph would have a full stop
	case f.block.lines == 1 && previous.inCapitals() && !previous.endsInPunctuation() && !l.inCapitals() && unicode.IsUpper(first):
		return true // the line after one
	case !newPage && f.block.lines > 1 && previous.left()-l.left() > l.size && math.Abs(l.left()-f.block.firstLeft) < 2:
		return true // the next entry of a list with hanging indents
	case f.notes && strings.ContainsRune(compose.Superscripts, first), f.notes && ended && unicode.IsDigit(first):
		return true
	}
	return ended && entryStart.MatchString(l.String())
}

// isBullet includes the private characters that symbol fonts give for theirs.
func isBullet(r rune) bool {
	return strings.ContainsRune("•●▪■◦➢", r) || unicode.Is(unicode.Co, r)
}

// centred reports whether two lines of different widths have one centre, as on a cover.
func (f *flow) centred(a, b *line) bool {
	in := b.left() - a.left()
	return math.Abs(in) > b.size/2 && math.Abs(in+b.right()-a.right()) < 4 &&
		(min(a.left(), b.left()) > f.margin+b.size || a.inCapitals() && b.inCapitals())
}

// pointsToPage recognises an entry of a table of contents: a wide gap and a number, or a leader.
// Its number may be gone, taken with those below it for line numbers.
func (l *line) pointsToPage() bool {
	last := l.last()
	if end := last.text[max(0, len(last.text)-1):]; !strings.ContainsAny(end, "0123456789ivx.") {
		return false
	}
	if n := len(l.words); n > 1 && last.left-l.words[n-2].right > 2.5*l.size && compose.PageNumber.MatchString(last.text) {
		return true
	}
	title := strings.TrimRight(l.String(), "0123456789ivx")
	leader := title[len(strings.TrimRight(title, " .…-_·")):]
	return len(leader)-strings.Count(leader, " ") >= 4
}

func (l *line) inCapitals() bool {
	capitals := 0
	for _, w := range l.words {
		for _, r := range w.text {
			if unicode.IsLower(r) {
				return false
			} else if unicode.IsUpper(r) {
				capitals++
			}
		}
	}
	return capitals >= 4
}

func (l *line) endsInPunctuation() bool {
	final, _ := utf8.DecodeLastRuneInString(l.last().text)
	return strings.ContainsRune(`.,;:!?”")]`+compose.Superscripts, final)
}

// isCutShort reports whether the text stops well above the foot of the page, as before a chapter.
func (p *page) isCutShort() bool {
	lowest := 0.0
	for _, lines := range [][]line{p.lines, p.footnotes} {
		for i := range lines {
			lowest = max(lowest, lines[i].baseline)
		}
	}
	return lowest < 0.78*p.height
}
