package paged

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
)

// closeWedges joins the words that tiny letters split, unless such letters stand in for most of
// the line's spaces.
func (l *line) closeWedges() {
	wedges := 0
	for _, w := range l.words {
		if w.wedged {
			wedges++
		}
	}
	if wedges == 0 || 3*wedges > 2*(len(l.words)-1) {
		return
	}
	joined := l.words[:1]
	for _, w := range l.words[1:] {
		if last := &joined[len(joined)-1]; w.wedged && len(last.text) <= maxWordSize {
			last.extend(w)
		} else {
			joined = append(joined, w)
		}
	}
	l.words = joined
}

// closePinches joins the words that spaces too thin to see have split. A line whose spaces are
// all thin is only tightly set, or has a font that overstates its widths.
func (l *line) closePinches() {
	const longestWord = 20
	pinches := 0
	for i := range l.words {
		w := &l.words[i]
		if w.pinched = w.pinched && i > 0 && isInsideWord(l.words[i-1].text, w.text); w.pinched {
			pinches++
		}
	}
	if pinches == 0 || l.length()-pinches > longestWord*(len(l.words)-pinches) {
		return
	}
	joined := l.words[:1]
	for _, w := range l.words[1:] {
		if last := &joined[len(joined)-1]; w.pinched && len(last.text) <= maxWordSize {
			last.extend(w)
			last.mended = true
		} else {
			joined = append(joined, w)
		}
	}
	l.words = joined
}

// isInsideWord leaves out the thin spaces of honest typography, which stand beside digits,
// punctuation and symbols.
func isInsideWord(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	return last < 0x250 && first < 0x250 && unicode.IsLetter(last) && (unicode.IsLower(first) || unicode.IsUpper(first) && unicode.IsUpper(last))
}

// flagWedges flags the first page on which thin spaces were put inside many words.
func flagWedges(pages []page, doc *compose.Document) (flag compose.Flag, found bool) {
	// Honest files have a few, where a program placed a space and then drew over it, and one
	// wherever the size changes in small capitals.
	const leastWords, examples = 8, 5
	for i, p := range pages {
		var mended []string
		for _, l := range p.lines {
			for _, w := range l.words {
				if w.mended && len(w.text) > 3 && strings.ContainsFunc(w.text, unicode.IsLower) {
					mended = append(mended, compose.Excerpt(w.text, 80))
				}
			}
		}
		if len(mended) >= leastWords {
			text := strings.ToValidUTF8(strings.Join(mended[:examples], ", "), "")
			return compose.Flag{Kind: compose.ReplacedCharacters, Page: i + 1, Offset: doc.Pages[i], Text: text}, true
		}
	}
	return flag, false
}
