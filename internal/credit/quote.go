package credit

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Two marks farther apart than this are taken for strays, not for one quotation.
const (
	maxQuoteBytes = 6000
	// maxDoubtfulQuoteBytes applies to single marks, which may be apostrophes, and to a
	// quotation that runs into a paragraph which does not open it again.
	maxDoubtfulQuoteBytes = 2000
	maxUnmarkedParagraphs = 2
	maxQuoteNesting       = 4
)

// A quoteFamily is a set of marks that can close one another. Writers and word processors
// mix straight and curly marks freely.
type quoteFamily int

const (
	doubleQuotes quoteFamily = iota
	singleQuotes
	angleQuotes
	quoteFamilies
)

type quoteShape int

const (
	straightShape quoteShape = iota
	openingShape
	closingShape
)

type quoteMark struct {
	Span
	family quoteFamily
	shape  quoteShape
}

// quoteMarkAt returns the quote mark that starts at text[i], if any.
func quoteMarkAt(text string, i int) (quoteMark, bool) {
	r, size := utf8.DecodeRuneInString(text[i:])
	mark := quoteMark{Span: Span{Start: i, End: i + size}}
	switch r {
	case '"', '＂':
	case '“', '„', '‟':
		mark.shape = openingShape
	case '”':
		mark.shape = closingShape
	case '«', '‹', '「', '『':
		mark.family, mark.shape = angleQuotes, openingShape
	case '»', '›', '」', '』':
		mark.family, mark.shape = angleQuotes, closingShape
	case '\'':
		mark.family = singleQuotes
	case '‘', '‚', '`':
		mark.family, mark.shape = singleQuotes, openingShape
	case '’', '´':
		mark.family, mark.shape = singleQuotes, closingShape
	default:
		return mark, false
	}
	if mark.family == singleQuotes && runeAt(text, mark.End) == r { // ``as in TeX''
		mark.family, mark.End = doubleQuotes, mark.End+size
	}
	return mark, true
}

// A quoteScanner pairs marks. A closing mark takes the nearest open one, so a mark that
// is never closed quotes nothing.
type quoteScanner struct {
	text   string
	open   [quoteFamilies][]openQuote
	quotes []Span
}

type openQuote struct {
	start int
	// resumed is where its latest paragraph opened it again, or else start.
	resumed int
}

func findQuotes(text string) []Span {
	// The first bytes of the marks of quoteMarkAt.
	starts := [256]bool{'"': true, '\'': true, '`': true, 0xC2: true, 0xE2: true, 0xE3: true, 0xEF: true}
	s := quoteScanner{text: text}
	for i := 0; i < len(text); i++ {
		if !starts[text[i]] {
			continue
		}
		if mark, ok := quoteMarkAt(text, i); ok {
			s.take(mark)
			i = mark.End - 1
		}
	}
	return s.quotes
}

func (s *quoteScanner) take(mark quoteMark) {
	before, after := runeBefore(s.text, mark.Start), runeAt(s.text, mark.End)
	if mark.family == singleQuotes && isApostrophe(before, s.text[mark.End:]) {
		return
	}
	opens := (unicode.IsSpace(before) || strings.ContainsRune("([{—–-:/“‘«\"'", before)) &&
		!unicode.IsSpace(after) && !strings.ContainsRune(",;:)", after) ||
		unicode.IsPunct(before) && unicode.IsLetter(after) && mark.shape != closingShape
	closes := !opens && !unicode.IsSpace(before)
	switch {
	case opens:
		s.begin(mark)
	case closes:
		if !s.finish(mark) && mark.shape == openingShape && unicode.IsLetter(after) {
			s.begin(mark)
		}
	case mark.family == singleQuotes: // alone between spaces, it is anything but a quotation
	case mark.shape == openingShape:
		s.begin(mark)
	case mark.shape == closingShape || !s.opensAlone(mark):
		s.finish(mark)
	default:
		s.begin(mark)
	}
}

// opensAlone settles a straight mark between spaces: it opens when nothing is open and
// it does not stand after the end of a sentence, or when a colon announces it.
func (s *quoteScanner) opensAlone(mark quoteMark) bool {
	before := runeBefore(s.text, max(0, mark.Start-1))
	if before == ':' {
		return true
	}
	return len(s.open[mark.family]) == 0 && !strings.ContainsRune(".!?", before)
}

// isApostrophe recognises "d'água", "it's", "'90s" and "'tis".
func isApostrophe(before rune, rest string) bool {
	if isAlphanumeric(before) {
		return unicode.IsLetter(runeAt(rest, 0))
	}
	word := rest[:min(len(rest), 7)]
	if end := strings.IndexFunc(word, func(r rune) bool { return !isAlphanumeric(r) }); end >= 0 {
		word = word[:end]
	}
	switch strings.ToLower(word) {
	case "s", "n", "tis", "twas", "til", "cause", "tá", "tô":
		return true
	}
	year := strings.TrimSuffix(word, "s")
	return unicode.IsSpace(before) && len(year) == 2 && isDigitByte(year[0]) && isDigitByte(year[1])
}

func (s *quoteScanner) begin(mark quoteMark) {
	open := s.open[mark.family]
	if last := len(open) - 1; last >= 0 && s.resumes(open[last], mark) {
		open[last].resumed = mark.Start
		return
	}
	switch {
	case mark.family == singleQuotes && mark.shape == closingShape:
		return
	case mark.family == singleQuotes:
		open = open[:0] // single marks do not nest in one another
	case len(open) == maxQuoteNesting:
		open = append(open[:0], open[1:]...)
	}
	s.open[mark.family] = append(open, openQuote{mark.Start, mark.Start})
}

// resumes reports whether a mark opens the next paragraph of a quotation that is still open.
func (s *quoteScanner) resumes(quote openQuote, mark quoteMark) bool {
	if mark.Start-quote.start > maxQuoteBytes {
		return false
	}
	quoted := strings.TrimRight(s.text[quote.resumed:mark.Start], " \t")
	if !strings.HasSuffix(quoted, "\n") {
		return false
	}
	quoted = strings.TrimSpace(quoted)
	return endsWithStop(quoted) && !hasParagraphBreak(quoted)
}

// finish closes the nearest open quotation, and reports whether there was one.
func (s *quoteScanner) finish(mark quoteMark) bool {
	open := s.open[mark.family]
	if len(open) == 0 {
		return false
	}
	quote := open[len(open)-1]
	if !s.plausible(quote, mark) {
		s.open[mark.family] = open[:0]
		return false
	}
	// In 'the students' books' the quotation stays open, and in a later sentence such a
	// mark is more likely a possessive than the end.
	possessive := mark.family == singleQuotes && runeBefore(s.text, mark.Start) == 's' &&
		runeAt(s.text, mark.End) == ' ' && unicode.IsLetter(runeAt(s.text, mark.End+1))
	if !possessive || !hasSentenceBreak(s.text, quote.start, mark.Start) {
		s.quotes = append(s.quotes, Span{Start: quote.start, End: mark.End})
	}
	if !possessive {
		s.open[mark.family] = open[:len(open)-1]
	}
	return true
}

func (s *quoteScanner) plausible(quote openQuote, closing quoteMark) bool {
	if closing.Start-quote.start > maxQuoteBytes {
		return false
	}
	last := s.text[quote.resumed:closing.Start]
	if closing.family == singleQuotes {
		return len(last) <= maxDoubtfulQuoteBytes && !hasParagraphBreak(last)
	}
	if digits := len(last) - len(strings.TrimRight(last, "0123456789")); digits == 1 || digits == 2 {
		return !hasSentenceBreak(s.text, quote.resumed, closing.Start) // 12" is a length
	}
	// Across paragraphs, only a mark at the end of a sentence closes.
	breaks := paragraphBreaks(last)
	return breaks == 0 || breaks <= maxUnmarkedParagraphs && len(last) <= maxDoubtfulQuoteBytes && closesSentence(s.text, closing.Span)
}

func closesSentence(text string, mark Span) bool {
	next := runeAt(strings.TrimLeft(text[mark.End:], " "), 0)
	return endsWithStop(text[:mark.Start]) || strings.ContainsRune(".([", next)
}
