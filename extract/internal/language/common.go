// Package language tells whether text reads as language. It knows only the commonest words of
// Portuguese, English and Spanish, and what holds for any language in the Latin alphabet.
package language

import (
	"strings"
	"sync"
	"unicode"
)

// A Set is some of the languages that this package knows.
type Set uint8

// The languages.
const (
	Portuguese Set = 1 << iota
	English
	Spanish
)

// Words that OCR reads alike without a language's data are also listed without their accents.
const (
	commonPortuguese = `a à ainda além antes ao aos apenas após aquele as às assim até bem cada com como da das de
		dela dele depois desde dessa desse desta deste deve do dois dos e é ela elas ele eles em então entre era essa
		esse esta está estava este eu fazer foi foram forma grande há havia isso isto já lhe maior mais mas me mesma
		mesmo meu minha muito na não nao nas nem neste no nos nossa nosso num numa o onde os ou outra outras outro
		outros para parte pela pelas pelo pelos pode podem pois por porque qual quando que quem são sao se seja sem
		sempre sendo ser será seu seus só sobre sua suas também tambem tem têm tempo ter tinha toda todas todo todos
		tudo um uma vez você`
	commonEnglish = `a about after all also an and any are as at be because been before being between both but by can
		could did do does each even first for from had has have he her him his how however i if in into is it its
		like made make many may more most much must my no not of on one only or other our out over people said she
		should since so some such than that the their them then there these they this those through time to two
		under up used very was we well were what when where which while who will with without would you your`
	commonSpanish = `a además al algunos antes aquí así aunque bien cada como con cual cuando de del desde después donde
		dos el él ella ellos en entre era es esa ese eso esta está estas este esto estos forma fue ha había hace han
		hasta hay la las le les lo los más mayor me mi mismo mucho muy ni no nos o otra otras otro otros para parte
		pero por porque puede pueden que se ser si siempre sin sino sobre son su sus también tiempo tiene todas todo
		todos un una uno y ya yo`
)

var commonWords = sync.OnceValue(func() map[string]Set {
	words := map[string]Set{}
	for set, list := range map[Set]string{Portuguese: commonPortuguese, English: commonEnglish, Spanish: commonSpanish} {
		for word := range strings.FieldsSeq(list) {
			words[word] |= set
		}
	}
	return words
})

// Bare returns a word in lower case, without the punctuation around it.
func Bare(word string) string {
	return strings.ToLower(strings.TrimFunc(word, unicode.IsPunct))
}

// IsCommon reports whether a bare word is among the commonest of a known language.
func IsCommon(word string) bool { return commonWords()[word] != 0 }

// Of returns the language in which a text is prose, or 0 if it is prose in none that is known:
// it may be code, a table, a list of names, nonsense or another language.
func Of(text string) Set {
	const leastShare = 0.2 // about 45% of the words of prose are common ones
	if best, share := tally(text); share >= leastShare {
		return best
	}
	return 0
}

// Mostly returns the known language of which a text has most words, or 0 if it has hardly any.
func Mostly(text string) Set {
	best, _ := tally(text)
	return best
}

func tally(text string) (best Set, share float64) {
	const leastKinds = 3
	counts, kinds, all := map[Set]int{}, map[string]bool{}, 0
	for word := range strings.FieldsSeq(text) {
		all, word = all+1, Bare(word)
		if set := commonWords()[word]; set != 0 {
			counts[set&Portuguese]++
			counts[set&English]++
			counts[set&Spanish]++
			if len(word) > 1 {
				kinds[word] = true
			}
		}
	}
	if len(kinds) < leastKinds {
		return 0, 0
	}
	best = Portuguese
	for _, other := range []Set{English, Spanish} {
		if counts[other] > counts[best] {
			best = other
		}
	}
	return best, float64(counts[best]) / float64(all)
}

// IsWorded reports whether a text has the shape of prose in any language: most of it is varied
// words in small letters.
func IsWorded(text string) bool {
	const leastKinds = 12
	all, plain, kinds := 0, 0, map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		word = strings.TrimRight(word, ",.;:!?")
		if all++; word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) }) {
			plain, kinds[word] = plain+1, true
		}
	}
	return len(kinds) >= leastKinds && 3*plain >= 2*all
}
