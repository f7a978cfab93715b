package compose

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// standInReach is how far from a word that surely has a stand-in, in bytes, doubtful ones such as
// "d0" are taken for the same trick.
const standInReach = 300

// findStandIns looks for words that have 0 for o, or 1 or I for l. Codes and formulas have other
// digits, capitals or signs, and those that do not are too few or too alike to count.
func findStandIns(text string) (d disguise) {
	letterOf := map[rune]rune{}
	var sure []Span
	for _, pair := range [][2]rune{{'0', 'o'}, {'1', 'l'}, {'I', 'l'}} {
		words := wordsWithInside(text, byte(pair[0]))
		// Names in programs have many an I inside, but then the letter l is there as well.
		if areCrowded(text, words) && (pair[0] == '0' || hasReplaced(text, words, pair[1])) {
			letterOf[pair[0]], sure = pair[1], append(sure, words...)
		}
	}
	if len(sure) == 0 {
		return d
	}
	sort.Slice(sure, func(i, j int) bool { return sure[i].Start < sure[j].Start })
	for _, w := range sure[:maxExamples] {
		d.note(w.Start, text[w.Start:w.End])
	}
	for w := range runsOf(text, inCode) {
		next := sort.Search(len(sure), func(i int) bool { return sure[i].Start >= w.Start-standInReach })
		if next == len(sure) || sure[next].Start > w.Start+standInReach {
			continue
		}
		if word := spelled(text, w, letterOf); word != text[w.Start:w.End] {
			d.edits.add(w, word)
		}
	}
	return d
}

func inCode(r rune) bool { return IsAlphanumeric(r) || unicode.IsMark(r) || r == '_' }

// wordsWithInside returns the words that have a sign between two small letters, and would be
// ordinary words but for stand-ins.
func wordsWithInside(text string, sign byte) (words []Span) {
	const minSize, maxSize = 3, 30
	for at := 0; ; {
		i := strings.IndexByte(text[at:], sign)
		if i < 0 {
			return words
		}
		i += at
		at = len(text) - len(strings.TrimLeft(text[i+1:], "01"))
		before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text[:i], "01"))
		after, _ := utf8.DecodeRuneInString(text[at:])
		if !isLatin(before) || !isLowerLatin(after) {
			continue
		}
		start := len(strings.TrimRightFunc(text[:i], inCode))
		at = len(text) - len(strings.TrimLeftFunc(text[i:], inCode))
		word := text[start:at]
		_, first := utf8.DecodeRuneInString(word)
		odd := strings.ContainsFunc(word[first:], func(r rune) bool { return !isLowerLatin(r) && !strings.ContainsRune("01I", r) })
		// Hexadecimal numbers and terms such as a0x have no other letters.
		if !odd && len(word) >= minSize && len(word) <= maxSize && strings.Trim(word, "01abcdefxyzt") != "" {
			words = append(words, Span{start, at})
		}
	}
}

// hasReplaced reports whether, around most of the words, a letter is missing.
func hasReplaced(text string, words []Span, letter rune) bool {
	const around = 60 // bytes of prose hold the letter l about twice
	missing := 0
	for _, w := range words {
		if !strings.ContainsRune(text[max(w.Start-around, 0):min(w.End+around, len(text))], letter) {
			missing++
		}
	}
	return 4*missing > 3*len(words)
}

// spelled returns a word with letters for its stand-ins, or as it is if it is a number or a code.
func spelled(text string, w Span, letterOf map[rune]rune) string {
	word := text[w.Start:w.End]
	before, after := text[:w.Start], strings.TrimPrefix(text[w.End:], " ")
	next, _ := utf8.DecodeRuneInString(after)
	// A lone 0 before a word is the Portuguese article, or Spanish for "or".
	article := word == "0" && len(after) < len(text)-w.End && IsAlphanumeric(next) && strings.TrimRight(before, " \n") != before
	code := strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) && letterOf[r] == 0 })
	if code || !article && !strings.ContainsFunc(word, unicode.IsLetter) {
		return word
	}
	capitals := len(word) > 2 && !strings.ContainsFunc(word, unicode.IsLower)
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(before, " "))
	opensSentence := strings.ContainsRune(".!?\n\ufffd", last)
	letters := []rune(word)
	for i, r := range letters {
		capital := capitals || i == 0 && opensSentence
		switch letter := letterOf[r]; {
		case letter == 0, r == 'I' && (capital || len(word) == 1):
		case capital:
			letters[i] = unicode.ToUpper(letter)
		default:
			letters[i] = letter
		}
	}
	return string(letters)
}
