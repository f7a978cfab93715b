package word

import (
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/kljensen/snowball/english"
)

// Longer strings are not words of our languages.
const maxStemmedBytes = 40

// stem returns the stem of a folded word. The word's own ending chooses the stemmer, and
// the language of its document does not, so a word has the same stem in every text.
// A word that could be English or Portuguese goes through both stemmers. Spanish inflects as
// Portuguese does, so its endings are respelled for that stemmer: a third one would give another
// stem to a word than to those of its inflections whose endings both languages have.
func stem(word string) string {
	if len(word) <= 3 || len(word) > maxStemmedBytes || !isASCIILetter(word[len(word)-1]) {
		return word
	}
	if word = respellSpanish(word); !hasPortugueseEnding(word) {
		word = respellFinalN(stemEnglish(word))
		if !strings.ContainsAny(word[len(word)-1:], "aeirmsu") {
			return word
		}
	}
	env := snowballstem.NewEnv(restoreAccents(word))
	portuguese.Stem(env)
	return Fold(env.Current())
}

// stemEnglish spares the stemmer, which takes microseconds, the words that end in none of
// its suffixes once their plural is gone. Those are a third of a text's distinct words.
func stemEnglish(word string) string {
	singular := word
	if last := len(word) - 1; word[last] == 's' && !strings.ContainsAny(word[last-1:last], "aeiouys") &&
		strings.ContainsAny(word[:last-1], "aeiou") && word != "news" {
		singular = word[:last]
	}
	for _, ending := range [...]string{"e", "s", "y", "ed", "ing", "er", "ion", "al", "ic", "ent", "ant", "ism", "ator", "ful", "ll", "li", "ci", "iti", "ogi"} {
		if strings.HasSuffix(singular, ending) {
			return english.Stem(word, true)
		}
	}
	return singular
}

// respellSpanish gives a word with a Spanish ending its Portuguese counterpart.
func respellSpanish(word string) string {
	const leastRoot = 3 // leaves "acaba", "baron" and "dad" alone
	for _, s := range [...]struct{ spanish, portuguese string }{
		{"cion", "cao"}, {"ciones", "coes"}, {"iones", "ion"}, {"dad", "dade"}, {"miento", "mento"}, {"mientos", "mentos"},
		{"aba", "ava"}, {"abas", "avas"}, {"aban", "avam"}, {"abamos", "ava"}, {"aron", "aram"}, {"ieron", "eram"},
		{"iendo", "endo"}, {"iera", "era"}, {"ieran", "eram"},
	} {
		if root, ok := strings.CutSuffix(word, s.spanish); ok && len(root) >= leastRoot {
			return root + s.portuguese
		}
	}
	return word
}

// respellFinalN turns the plural of a Spanish verb, "hablan", into the Portuguese "hablam". English
// has the same endings, so it takes English stems: "happen" and "happened" then stay together.
func respellFinalN(word string) string {
	const shortest = 6
	if len(word) >= shortest && (strings.HasSuffix(word, "an") || strings.HasSuffix(word, "en")) {
		return word[:len(word)-1] + "m"
	}
	return word
}

func hasPortugueseEnding(word string) bool {
	singular := strings.TrimSuffix(word, "s")
	for _, ending := range [...]string{"a", "o", "oe", "mente", "dade", "ante", "avel", "ivel", "ou", "ei"} {
		if strings.HasSuffix(singular, ending) {
			return true
		}
	}
	return false
}

// restoreAccents puts back the accents by which the Portuguese stemmer knows a suffix.
// Stemming the folded word gives one stem whether or not the writer typed them.
func restoreAccents(word string) string {
	for _, s := range [...]struct{ bare, accented string }{
		{"cao", "ção"}, {"coes", "ções"}, {"ao", "ão"}, {"oes", "ão"},
		{"ancia", "ância"}, {"ancias", "ância"}, {"encia", "ência"}, {"encias", "ência"},
		{"avel", "ável"}, {"aveis", "ável"}, {"ivel", "ível"}, {"iveis", "ível"},
	} {
		if root, ok := strings.CutSuffix(word, s.bare); ok {
			return root + s.accented
		}
	}
	return word
}
