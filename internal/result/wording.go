package result

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// wordsIn returns the runs of letters and digits in a span of a text.
func wordsIn(text string, span Span) (words []Span) {
	inWord := false
	for i, r := range text[span.Start:span.End] {
		letter := unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
		if letter && !inWord {
			words = append(words, Span{Start: span.Start + i})
		}
		if inWord = letter; letter {
			words[len(words)-1].End = span.Start + i + utf8.RuneLen(r)
		}
	}
	return words
}

// Differing returns the words of a span that another wording of it does not have, with neighbours
// joined. A word that was only moved does not differ. A short one, which any text has somewhere,
// must also keep one of its neighbours.
func (t *Text) Differing(span Span, other string) (differing []Span) {
	const longWord = 5
	spell := func(text string, words []Span, i int) string {
		if i < 0 || i >= len(words) {
			return ""
		}
		return strings.ToLower(text[words[i].Start:words[i].End])
	}
	theirs, spare, hasPair := wordsIn(other, Span{End: len(other)}), map[string]int{}, map[[2]string]bool{}
	for i := range len(theirs) + 1 {
		word := spell(other, theirs, i)
		spare[word]++
		hasPair[[2]string{spell(other, theirs, i-1), word}] = true
	}
	ours := wordsIn(t.Content, span)
	same := make([]bool, len(ours))
	for i := range ours {
		word := spell(t.Content, ours, i)
		if same[i] = hasPair[[2]string{spell(t.Content, ours, i-1), word}] || hasPair[[2]string{word, spell(t.Content, ours, i+1)}]; same[i] {
			spare[word]--
		}
	}
	for i, place := range ours {
		switch word := spell(t.Content, ours, i); {
		case same[i]:
		case spare[word] > 0 && utf8.RuneCountInString(word) >= longWord:
			spare[word]--
			same[i] = true
		case i > 0 && !same[i-1]:
			differing[len(differing)-1].End = place.End
		default:
			differing = append(differing, place)
		}
	}
	return differing
}
