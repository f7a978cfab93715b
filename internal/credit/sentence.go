package credit

import (
	"strings"
	"unicode"
)

// maxWrappedLineBytes tells the lines of a page from paragraphs written on one line.
const maxWrappedLineBytes = 160

const closingMarks = `"'”’»›)]`

func endsWithStop(s string) bool {
	s = strings.TrimRight(s, closingMarks)
	return strings.ContainsRune(".!?…:", runeBefore(s, len(s)))
}

func hasParagraphBreak(s string) bool { return paragraphBreaks(s) > 0 }

// paragraphBreaks counts the paragraphs that end inside s. A blank line in the middle of a
// sentence is a page break or double spacing, and ends nothing.
func paragraphBreaks(s string) int {
	for breaks := 0; ; {
		line, rest, found := strings.Cut(s, "\n")
		if !found {
			return breaks
		}
		blankNext := strings.HasPrefix(strings.TrimLeft(rest, " \t\r"), "\n")
		if (blankNext || len(line) > maxWrappedLineBytes) && endsWithStop(strings.TrimSpace(line)) {
			breaks++
		}
		s = rest
	}
}

// nextSentence returns where the first sentence that follows a full stop in text[from:to]
// starts, or -1. A citation placed after the full stop starts no sentence.
func nextSentence(text string, from, to int) int {
	for i := max(from, 0); i < to; i++ {
		if c := text[i]; c != '.' && c != '!' && c != '?' {
			continue
		}
		afterMarks := strings.TrimLeft(text[i+1:min(len(text), i+64)], closingMarks+"⁰¹²³⁴⁵⁶⁷⁸⁹0123456789")
		next := strings.TrimLeftFunc(afterMarks, unicode.IsSpace)
		first := runeAt(strings.TrimLeft(next, `"'“‘«—– `), 0)
		if len(next) < len(afterMarks) && unicode.IsUpper(first) && !endsWithAbbreviation(text[:i]) {
			return min(len(text), i+64) - len(next)
		}
	}
	return -1
}

func hasSentenceBreak(text string, from, to int) bool { return nextSentence(text, from, to) >= 0 }

func endsWithAbbreviation(s string) bool {
	s = s[max(0, len(s)-8):]
	word := s[len(strings.TrimRightFunc(s, isAlphanumeric)):]
	switch word {
	case "al", "cf", "Cf", "Dr", "Dra", "Jr", "Mr", "Mrs", "Ms", "Prof", "Profa", "Sr", "Sra", "St", "vs", "g",
		"art", "Art", "arts", "Arts", "inc", "Inc", "Dec", "Sec", "núm", "cfr", "Cfr":
		return true
	}
	return len(word) == 1 && unicode.IsUpper(rune(word[0]))
}

// sentenceStart returns the start of the sentence around i, looking no further back than limit.
func sentenceStart(text string, i, limit int) int {
	start := spaceAfter(text, max(0, limit), i)
	for {
		next := nextSentence(text, start, i)
		if next < 0 || next > i {
			return start
		}
		start = next
	}
}

// sentenceEnd returns the start of the sentence after i, looking no further than limit.
func sentenceEnd(text string, i, limit int) int {
	limit = min(limit, len(text))
	if next := nextSentence(text, i, limit); next >= 0 {
		return next
	}
	if limit == len(text) {
		return limit
	}
	return i + strings.LastIndexAny(text[i:limit], " \n") + 1
}

// spaceAfter moves i forward, at most to limit, so that it cuts no word.
func spaceAfter(text string, i, limit int) int {
	for i > 0 && i < limit && text[i-1] != ' ' && text[i-1] != '\n' {
		i++
	}
	return i
}
