package compose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// twins look the same as Latin letters, and have no honest use inside a Latin word.
	twins = "аеорсухіјѕһԁԛԝӏёїАВЕКМНОРСТУХІЈЅԚԜЁЇ" + "οϲϳόΑΒΕΖΗΙΚΜΝΟΡΤΥΧϹ" + "օոսհց" + "ᎪᎬᎻᎫᏦᎷᏢᏚᎢᏙᏔᏃ"
	// cousins look close, but science and phonetics join them to Latin letters: TNFα, ρgh.
	cousins = "αικνρτυχγεϵάίɑɡкпгтмьѵ"

	// minReplaced is more than the stray character that comes with a pasted reference.
	minReplaced = 3
	maxExamples = 5
)

// FindDisguise looks for Latin words that hold look-alike letters or invisible characters.
// Words wholly in another script are honest.
func FindDisguise(doc *Document) (flag Flag, found bool) {
	text := doc.Text
	var examples []string
	replaced := 0
	for i := 0; i < len(text) && len(examples) < maxExamples; i++ {
		// All that matters here is above U+0240, whose first byte in UTF-8 is 0xC9.
		if text[i] < 0xC9 {
			continue
		}
		if r, _ := utf8.DecodeRuneInString(text[i:]); !inWord(r) {
			continue
		}
		start := len(strings.TrimRightFunc(text[:i], inWord))
		end := len(text) - len(strings.TrimLeftFunc(text[i:], inWord))
		if n := countReplaced([]rune(text[start:end])); n > 0 {
			if replaced == 0 {
				flag = Flag{Kind: ReplacedCharacters, Page: doc.Page(start), Offset: start}
			}
			replaced += n
			examples = append(examples, Excerpt(text[start:end], 80))
		}
		i = end - 1
	}
	flag.Text = strings.Join(examples, ", ")
	return flag, replaced >= minReplaced
}

// countReplaced returns how many characters of a word are there to disguise it.
func countReplaced(word []rune) int {
	first, last := -1, -1 // the outermost Latin letters
	for i, r := range word {
		if isLatin(r) {
			if last = i; first < 0 {
				first = i
			}
		}
	}
	if first < 0 {
		return 0
	}
	n := 0
	for i, r := range word {
		inside := first < i && i < last
		switch {
		case isLatin(r):
		case isZeroWidth(r):
			if inside {
				n++
			}
		case strings.ContainsRune(twins, r), 'Ａ' <= r && r <= 'ｚ':
			n++
		case strings.ContainsRune(cousins, r), 0x1D400 <= r && r <= 0x1D6A3: // mathematical Latin
			if inside && len(word) >= 6 && isLowerLatin(word[i-1]) && isLowerLatin(word[i+1]) {
				n++
			}
		case unicode.IsLetter(r):
			return 0 // a letter like no Latin one: the word is foreign, or a formula
		}
	}
	return n
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsMark(r) || isZeroWidth(r)
}

func isLatin(r rune) bool      { return r < 0x250 && unicode.IsLetter(r) }
func isLowerLatin(r rune) bool { return r < 0x250 && unicode.IsLower(r) }

// isZeroWidth leaves out the soft hyphen, which honest editors put inside words.
func isZeroWidth(r rune) bool {
	return r > 0xFF && (unicode.In(r, unicode.Cf, unicode.Variation_Selector) || r == 0x34F)
}
