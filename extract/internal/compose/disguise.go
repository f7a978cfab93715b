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

// FindDisguise looks for words that are stored otherwise than they look. Where matching would not
// see through that, it rewrites the document's text to what a reader sees. The flag gives the first
// few such words as they were stored.
func FindDisguise(doc *Document) (flag Flag, found bool) {
	var examples []string
	for _, find := range []func(string) disguise{
		findReversed,
		// Hair spaces may break words that thin spaces part.
		func(text string) disguise { return findBroken(text, string(hairSpace)) },
		func(text string) disguise { return findBroken(text, thinSpaces) },
		findStandIns,
		findLookAlikes,
	} {
		d := find(doc.Text)
		if len(d.examples) == 0 {
			continue
		}
		if !found || d.start < flag.Offset {
			flag.Offset = d.start
		}
		d.edits.rewrite(doc)
		flag.Offset, found, examples = d.edits.move(flag.Offset), true, append(examples, d.examples...)
	}
	return Flag{Kind: ReplacedCharacters, Page: doc.Page(flag.Offset), Offset: flag.Offset, Text: strings.Join(examples, ", ")}, found
}

// A disguise is one trick as it was found in a text. It has no examples if it was not.
type disguise struct {
	start    int
	examples []string
	edits    edits // that undo it
}

func (d *disguise) note(offset int, example string) {
	if len(d.examples) == 0 {
		d.start = offset
	}
	if len(d.examples) < maxExamples {
		d.examples = append(d.examples, Excerpt(example, 80))
	}
}

// areCrowded reports whether five different words of those given lie within some fifty words. A
// trick must be that dense to break a match; honest oddities are scattered, or one word repeated.
func areCrowded(text string, words []Span) bool {
	const crowd, reach = 5, 300
	near, first := map[string]int{}, 0
	for _, w := range words {
		near[text[w.Start:w.End]]++
		for ; w.Start-words[first].Start > reach; first++ {
			old := text[words[first].Start:words[first].End]
			if near[old]--; near[old] == 0 {
				delete(near, old)
			}
		}
		if len(near) >= crowd {
			return true
		}
	}
	return false
}

// findLookAlikes looks for Latin words that hold look-alike letters or invisible characters.
// Words wholly in another script are honest.
func findLookAlikes(text string) (d disguise) {
	replaced := 0
	for i := 0; i < len(text) && len(d.examples) < maxExamples; i++ {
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
			replaced += n
			d.note(start, text[start:end])
		}
		i = end - 1
	}
	if replaced < minReplaced {
		return disguise{}
	}
	return d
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
