package language

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// stretchSize is in bytes: about 60 words, enough for the counts below to mean something.
const stretchSize = 360

// A Stretch is a range of bytes in a text.
type Stretch struct{ Start, End int }

// FindGarbled returns the stretches of a text that have the shape of prose but not its words:
// the words are broken, glued together, backwards or spelt with other characters. Each test asks
// for evidence of that, since code, formulas, tables and other languages also lack known words.
func FindGarbled(text string) (found []Stretch) {
	var words []string
	// Stretches overlap by half, so that a garbled paragraph fills one wherever it starts.
	for start := 0; start < len(text); start = wordEnd(text, start+stretchSize/2) {
		end := wordEnd(text, start+stretchSize)
		if end-start < stretchSize/2 {
			break
		}
		words = words[:0]
		for word := range strings.FieldsSeq(text[start:end]) {
			words = append(words, strings.TrimFunc(word, unicode.IsPunct))
		}
		if !isGarbled(words) {
			continue
		}
		if last := len(found) - 1; last >= 0 && start <= found[last].End+stretchSize {
			found[last].End = end
		} else {
			found = append(found, Stretch{end - len(strings.TrimLeftFunc(text[start:end], unicode.IsSpace)), end})
		}
	}
	return found
}

// wordEnd returns the first white space from an offset on, or a place between characters if
// there is none for long.
func wordEnd(text string, offset int) int {
	limit := offset + stretchSize
	for offset < len(text) && text[offset] > ' ' && (offset < limit || !utf8.RuneStart(text[offset])) {
		offset++
	}
	return min(offset, len(text))
}

func isGarbled(words []string) bool {
	common, size, long := 0, 0, 0
	for _, word := range words {
		if size += len(word); len(word) > longestWord {
			long += len(word)
		} else if len(word) > 1 && IsCommon(word) {
			common += len(word)
		}
	}
	// Nearly all honest prose ends here. Pieces of words are short, and may pass for common ones.
	if 8*common > size && 2*size > 7*len(words) && 2*long < size {
		return false
	}
	return isGlued(words, size) || isBroken(words) || isUnprintable(words) || 16*common < size && (isBackwards(words) || isUnpronounceable(words))
}

const longestWord = 24

func isLowerLatin(r rune) bool { return r < 0x250 && unicode.IsLower(r) }

// isGlued looks for long strings of small letters that are full of common words. Names in code
// have capitals, digits or underscores, and the long words of German have few of ours.
func isGlued(words []string, size int) bool {
	glued, kinds := 0, map[string]bool{}
	for _, word := range words {
		if len(word) <= longestWord {
			continue
		}
		lower, other := 0, 0
		for _, r := range word {
			if isLowerLatin(r) {
				lower++
			} else if !strings.ContainsRune(",.;-’'", r) {
				other++
			}
		}
		if 16*other > lower || strings.ContainsAny(word, "/_=@") || 12*strings.Count(word, ".") > lower {
			continue
		}
		glued += len(word)
		for i := range word {
			for j := i + 3; j <= min(i+6, len(word)); j++ {
				if IsCommon(word[i:j]) {
					kinds[word[i:j]] = true
				}
			}
		}
	}
	return 3*glued > 2*size && len(kinds) >= max(6, glued/80)
}

// isBroken looks for common words that come in pieces. TeX spaces out the letters of code listings,
// which are told by their loose punctuation.
func isBroken(words []string) bool {
	const mostPieces, leastKinds = 8, 4
	kinds, loose := map[string]bool{}, 0
	for i, word := range words {
		if word == "" {
			loose++
			continue
		}
		whole := IsCommon(strings.ToLower(word)) // as in "por que" and "in to"
		for _, piece := range words[i+1 : min(i+mostPieces, len(words))] {
			if word += piece; piece == "" || len(word) > mostPieces {
				break
			}
			if whole = whole && IsCommon(piece); !whole && len(word) >= 3 && IsCommon(word) {
				kinds[word] = true
			}
		}
	}
	return len(kinds) >= leastKinds && 20*loose < len(words)
}

func isBackwards(words []string) bool {
	text := []rune(strings.Join(words, " "))
	slices.Reverse(text)
	long := 0
	for word := range strings.FieldsSeq(string(text)) {
		if len(word) >= 3 && IsCommon(word) {
			long++
		}
	}
	return long >= 4 && Of(string(text)) != 0
}

// isUnpronounceable looks for varied words of small letters with too few vowels for any language.
// A, e, i and o make up about 30% of the letters even in German and Polish, and 15% of a
// shuffled alphabet's.
func isUnpronounceable(words []string) bool {
	const leastKinds, leastVowels = 25, 0.21
	kinds, plain, letters, vowels := map[string]bool{}, 0, 0, 0
	for _, word := range words {
		_, first := utf8.DecodeRuneInString(word)
		if word == "" || strings.ContainsFunc(word[first:], func(r rune) bool { return !isLowerLatin(r) }) {
			continue
		}
		if plain++; len(word) < 4 {
			continue
		}
		kinds[word] = true
		for _, r := range norm.NFD.String(word[first:]) {
			if unicode.IsLetter(r) {
				letters++
			}
			if strings.ContainsRune("aeioæøœı", r) {
				vowels++
			}
		}
	}
	return len(kinds) >= leastKinds && 10*plain >= 9*len(words) && float64(vowels) < leastVowels*float64(letters)
}

// commonHan are in any few lines of Chinese, old or new, or of Japanese.
const commonHan = "的一是不了在人有我他这這中大为為上个個国國和之而也以其子年日学學のにはをが，。、"

// isUnprintable looks for words of characters that stand for no letter, or of ideographs picked
// at random, which is what text in a wrong encoding comes to.
func isUnprintable(words []string) bool {
	all, unknown, han := 0, 0, 0
	kinds := map[rune]bool{}
	for _, word := range words {
		if utf8.RuneCountInString(word) < 3 { // a bullet, or a symbol in a formula
			all++
			continue
		}
		for _, r := range word {
			switch all++; {
			case r < 0x2E80:
			case r == unicode.ReplacementChar, unicode.Is(unicode.Co, r):
				unknown, kinds[r] = unknown+1, true
			case strings.ContainsRune(commonHan, r):
				return false
			case unicode.Is(unicode.Han, r):
				han, kinds[r] = han+1, true
			}
		}
	}
	// Prose has few letters, used again and again, where a list of Chinese names has many.
	return all > 60 && (3*unknown > 2*all && len(kinds) >= 12 || 3*han > 2*all && len(words) > 10 && 5*len(kinds) < 2*han)
}
