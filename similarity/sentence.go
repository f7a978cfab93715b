package similarity

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The bonus for an edge of a passage, in matching words.
const (
	sureBoundary   = 2
	likelyBoundary = 1.5
)

// boundary says how surely a sentence starts at word i. A line break alone says nothing,
// since text from a PDF has one every few words.
func (t *Text) boundary(i int32) float64 {
	if int(i) == t.Len() || i == t.pieceAt(i).start {
		return sureBoundary
	}
	gap := t.text[t.words[i-1].end:t.words[i].start]
	first, _ := utf8.DecodeRuneInString(t.text[t.words[i].start:])
	capital := !unicode.IsLower(first)
	if gap != " " {
		stop := len(gap) > 1 && strings.ContainsAny(gap, ".!?…。") // not the point of 3.14
		afterInitial := t.words[i-1].len() == 1
		lines := strings.Count(gap, "\n")
		switch {
		case stop && capital && !afterInitial, lines > 1:
			return sureBoundary
		case stop, lines > 0 && capital:
			return likelyBoundary
		}
	}
	if capital && t.stems[i] == 0 && t.words[i].len() > 1 {
		return likelyBoundary
	}
	return 0
}

// sentencesWithin shrinks a range of words to the whole sentences in it.
func (t *Text) sentencesWithin(words extent) extent {
	for words.len() > 0 && t.boundary(words.start) < sureBoundary {
		words.start++
	}
	for words.len() > 0 && t.boundary(words.end) < sureBoundary {
		words.end--
	}
	return words
}

// sentencesAround moves each edge of a range out to that of a sentence, if one is within reach.
func (t *Text) sentencesAround(words extent, reach int32) extent {
	for i := words.start; i >= words.start-reach; i-- {
		if t.boundary(i) == sureBoundary {
			words.start = i
			break
		}
	}
	for i := words.end; i <= words.end+reach; i++ {
		if t.boundary(i) == sureBoundary {
			words.end = i
			break
		}
	}
	return words
}

// continuesName reports whether word i is a later word of a name, such as the last two of
// "Organização Mundial da Saúde".
func (t *Text) continuesName(i int32) bool {
	if i == 0 || !t.isCapitalized(i) {
		return false
	}
	before := i - 1
	if before > 0 && t.stems[before] == 0 {
		before--
	}
	return t.stems[before] != 0 && t.isCapitalized(before)
}

// isCapitalized is false for a word in capitals throughout, which may be a heading's.
func (t *Text) isCapitalized(i int32) bool {
	word := t.spelling(int(i))
	first, size := utf8.DecodeRuneInString(word)
	if !unicode.IsUpper(first) {
		return false
	}
	second, _ := utf8.DecodeRuneInString(word[size:])
	return unicode.IsLower(second)
}
