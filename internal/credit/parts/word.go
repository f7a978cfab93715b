package parts

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// fields yields the stretches of s between white space.
func fields(text string, s span) iter.Seq[span] {
	return func(yield func(span) bool) {
		for i := s.start; i < s.end; i++ {
			start := i
			for i < s.end && text[i] > ' ' {
				i++
			}
			if i > start && !yield(span{start, i}) {
				return
			}
		}
	}
}

// word is a run of letters or a run of digits.
type word struct {
	span
	class           class
	hash            uint32 // of the letters, whatever their case and accents
	letters, uppers int32
	capital         bool
}

func (w word) isNumber() bool { return w.letters == 0 }

// latin1 holds the plain letter of each character from U+00C0 to U+00FF.
const latin1 = "aaaaaaaceeeeiiiidnooooo ouuuuytsaaaaaaaceeeeiiiidnooooo ouuuuyty"

// nextWord reads the first word of text[i:end]. It is empty when there is none.
func (d *document) nextWord(i, end int) (w word) {
	text, at := d.text[:end], uint16(1)
	for i < end {
		c, size, upper := text[i], 1, false
		switch {
		case c|0x20-'a' < 26:
			c, upper = c|0x20, c < 'a'
		case c == 0xC3 && i+1 < end && text[i+1]&0xC0 == 0x80:
			c, size, upper = latin1[text[i+1]&0x3F], 2, text[i+1] < 0x9F
		case c >= utf8.RuneSelf:
			var r rune
			r, size = utf8.DecodeRuneInString(text[i:])
			if c = ' '; 0x300 <= r && r < 0x370 && w.letters > 0 {
				i += size // a combining accent
				continue
			} else if r > 0xFF && unicode.IsLetter(r) {
				c, upper = 'x', unicode.IsUpper(r)
			}
		case isDigit(c) && w.letters == 0:
			for w.start = i; i < end && isDigit(text[i]); {
				i++
			}
			w.end = i
			return w
		}
		if c-'a' < 26 {
			if w.letters == 0 {
				w.start, w.capital = i, upper
			}
			if w.letters++; upper {
				w.uppers++
			}
			at = d.lexicon[at].next[c-'a']
			w.class |= d.lexicon[at].stem
			w.hash = w.hash*31 + uint32(c)
		} else if w.letters > 0 {
			break
		}
		i += size
	}
	if w.end = i; w.letters == 0 {
		w.start = i
		return w
	}
	w.class |= d.lexicon[at].exact
	if w.class&clause != 0 {
		if s := d.of(w.span); s == "São" || s == "IT" || s == "May" || s == "SÃO" && strings.HasPrefix(text[i:], " PAULO") {
			w.class &^= clause
		}
	}
	return w
}

func (d *document) words(s span) iter.Seq[word] {
	return func(yield func(word) bool) {
		for w := d.nextWord(s.start, s.end); w.start < w.end && yield(w); {
			w = d.nextWord(w.end, s.end)
		}
	}
}

func (d *document) firstWord(s span) word { return d.nextWord(s.start, s.end) }

// measure counts what a stretch of text is made of.
type measure struct {
	words    int // of letters, outside addresses
	lower    int // those in lower case, links aside
	capitals int
	shouted  int // those wholly in capitals
	clauses  int
	forms    int
	links    int
	numbers  int
	years    int
	urls     int
	classes  class
}

func (m measure) has(c class) bool { return m.classes&c != 0 }

func (m *measure) add(o measure) {
	*m = measure{m.words + o.words, m.lower + o.lower, m.capitals + o.capitals, m.shouted + o.shouted, m.clauses + o.clauses,
		m.forms + o.forms, m.links + o.links, m.numbers + o.numbers, m.years + o.years, m.urls + o.urls, m.classes | o.classes}
}

// readsAsProse does not depend on case or punctuation. Words of the class clause are
// about a sixth of prose and a hundredth of titles.
func (m measure) readsAsProse() bool { return m.clauses >= 3 && 14*m.clauses > m.words }

// isNames tells whether nearly all is names and words of a form.
func (m measure) isNames() bool { return m.clauses == 0 && 4*m.lower <= m.words }

func (d *document) measure(s span) (m measure) {
	for w := d.firstWord(s); w.start < w.end; w = d.nextWord(w.end, s.end) {
		if w.isNumber() {
			if m.numbers++; isYear(d.of(w.span)) {
				m.years++
			}
			continue
		}
		if rest := d.text[w.end:s.end]; strings.HasPrefix(rest, "://") || strings.HasPrefix(rest, " : /") || strings.HasPrefix(rest, ".") && d.of(w.span) == "www" {
			for m.urls++; w.end < s.end && d.text[w.end] > ' '; {
				w.end++
			}
			continue
		}
		m.words++
		m.classes |= w.class
		switch {
		case w.class&link != 0:
			m.links++
		case w.capital:
			if m.capitals++; w.uppers == w.letters && w.letters > 1 {
				m.shouted++
			}
		case w.class&(imprint|month) == 0 && w.letters > 1:
			m.lower++
		}
		if w.class&clause != 0 {
			m.clauses++
		}
		if w.class&form != 0 {
			m.forms++
		}
	}
	return m
}

// count returns how many words of s are of class c.
func (d *document) count(s span, c class) (n int) {
	for w := range d.words(s) {
		if w.class&c != 0 {
			n++
		}
	}
	return n
}

// sentences cuts s after each stop that does not end an initial or a short abbreviation.
func (d *document) sentences(s span) iter.Seq[span] {
	return func(yield func(span) bool) {
		start := -1
		for f := range fields(d.text, s) {
			if start < 0 {
				start = f.start
			}
			if f.end < s.end {
				if c := d.text[f.end-1]; c != '.' && c != '!' && c != '?' {
					continue
				}
				if w := d.firstWord(f); w.end == f.end-1 && (w.letters == 1 || w.letters <= 5 && w.class&(person|address) != 0 && w.capital) {
					continue
				}
			}
			if !yield(span{start, f.end}) {
				return
			}
			start = -1
		}
	}
}

func isDigit(c byte) bool { return c-'0' < 10 }

func isYear(s string) bool { return len(s) == 4 && s >= "1500" && s <= "2099" }

func startsLower(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLower(r)
}

func endsWithStop(s string) bool { return s != "" && strings.IndexByte(".!?", s[len(s)-1]) >= 0 }

// isPageNumber recognises "12" and "xiv".
func isPageNumber(s string) bool {
	return s != "" && (len(s) <= 3 && strings.Trim(s, "0123456789") == "" ||
		len(s) <= 5 && (strings.Trim(s, "ivx") == "" || strings.Trim(s, "IVX") == ""))
}
