package sentence

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Language is one of the languages that are compared by meaning, or Other.
type Language uint8

// The languages. Other is also that of a text with no common word, such as a table.
const (
	Other Language = iota
	Portuguese
	English
	Spanish
	Languages = 4 // how many there are
)

// Code returns "pt", "en", "es", or "" for Other.
func (l Language) Code() string { return [Languages]string{"", "pt", "en", "es"}[l] }

// Commonest returns the language that most words of some sentences are in.
func Commonest(sentences []Sentence) Language {
	var words [Languages]int
	for _, s := range sentences {
		words[s.Language] += s.Words
	}
	return greatest(words)
}

func greatest(counts [Languages]int) Language {
	return Language(slices.Index(counts[:], slices.Max(counts[:])))
}

// changeCost is how many common words it takes to believe that a text changes its language.
const changeCost = 2

// guessLanguages finds the likeliest language of each sentence by its commonest words, given that
// neighbours tend to share one (Viterbi).
func (s *splitter) guessLanguages() {
	var score [Languages]int
	before := make([][Languages]Language, len(s.found))
	for n, found := range s.found {
		leader, lead := greatest(score), slices.Max(score[:])
		for l := range Language(Languages) {
			if before[n][l] = l; score[l] < lead-changeCost {
				before[n][l], score[l] = leader, lead-changeCost
			}
		}
		for i := range found.Words {
			voted := languagesOf(s.spelling(found.FirstWord + i))
			for l := range score {
				score[l] += voted >> l & 1
			}
		}
	}
	l := greatest(score)
	for n := len(s.found) - 1; n >= 0; n-- {
		s.found[n].Language, l = l, before[n][l]
	}
}

// languagesOf returns a bit for each language in which a word is very common.
func languagesOf(word string) int {
	const other, pt, en, es = 1 << Other, 1 << Portuguese, 1 << English, 1 << Spanish
	if first, _ := utf8.DecodeRuneInString(word); first >= 'Ͱ' && first < 'ﬀ' && len(word) > 2 {
		return other // another script
	}
	switch {
	case strings.HasSuffix(word, "ão"), strings.HasSuffix(word, "ões"):
		return pt
	case strings.HasSuffix(word, "ión"), strings.HasSuffix(word, "dad"):
		return es
	case len(word) > len("através"):
		return 0
	}
	switch strings.ToLower(word) {
	case "o", "os", "e", "é", "da", "das", "dos", "na", "nas", "em", "um", "uma", "com", "ao", "aos", "à", "às", "pelo", "pela",
		"mais", "foi", "ou", "seu", "sua", "seus", "suas", "também", "isso", "essa", "esse", "ele", "ela", "já", "tem", "muito", "pode":
		return pt
	case "the", "of", "and", "to", "in", "is", "that", "for", "it", "with", "was", "on", "are", "by", "be", "this", "from", "at", "or",
		"an", "have", "has", "not", "which", "were", "they", "he", "she", "his", "her", "their", "we", "but", "its", "can", "had", "you":
		return en
	case "el", "los", "las", "y", "del", "una", "con", "es", "su", "sus", "al", "lo", "más", "pero", "fue", "también", "muy", "hay",
		"sin", "ya", "han", "puede", "cuando", "esto":
		return es
	case "de", "que", "se":
		return pt | es | other
	case "para", "por", "como", "este", "esta", "sobre", "entre":
		return pt | es
	case "la", "en", "un", "le":
		return es | other
	case "do", "as":
		return pt | en
	case "les", "des", "du", "est", "une", "dans", "pour", "qui", "sur", "pas", "au", "avec", "sont", "il", "di", "che", "della", "per",
		"è", "gli", "sono", "nel", "der", "und", "ist", "nicht", "mit", "von", "zu", "ein", "eine", "auf", "für", "het", "een":
		return other
	}
	return 0
}
