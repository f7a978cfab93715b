package websearch

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/similarity"
)

// The strategies in this file are those compared in Mussini's thesis (2008).

func (p *prose) everyPhrase(length int) []extent {
	var chosen []extent
	for _, run := range p.runs {
		for start := run.start; start < run.end; {
			// A phrase ends before a secret, so that the words around one are still searched.
			end := start
			for end < min(start+length, run.end) && !p.secret[end] {
				end++
			}
			if end-start >= min(length, shortestPhrase) {
				chosen = append(chosen, extent{start, end})
			}
			start = max(end, start+1)
		}
	}
	return chosen
}

func (p *prose) sentenceStarts(length int, wanted func(sentence extent) bool) []extent {
	var chosen []extent
	for _, sentence := range p.sentences() {
		if wanted(sentence) {
			chosen = append(chosen, extent{sentence.start, min(sentence.start+length, sentence.end)})
		}
	}
	return chosen
}

// grade is a sentence's Flesch-Kincaid grade, taking each group of vowels as a syllable.
func (p *prose) grade(sentence extent) float64 {
	syllables := 0
	for i := sentence.start; i < sentence.end; i++ {
		vowels := strings.FieldsFunc(similarity.Fold(p.word(i)), func(r rune) bool { return !strings.ContainsRune("aeiouy", r) })
		syllables += max(len(vowels), 1)
	}
	words := float64(sentence.len())
	return 0.39*words + 11.8*float64(syllables)/words - 15.59
}

// sentencesWith takes, from each sentence that has one of the stems, the phrase around it.
func (p *prose) sentencesWith(stems []uint32, length int) []extent {
	var chosen []extent
	for _, sentence := range p.sentences() {
		for i := sentence.start; i < sentence.end; i++ {
			if slices.Contains(stems, p.words.Stem(i)) {
				start := max(min(i-length/2, sentence.end-length), sentence.start)
				chosen = append(chosen, extent{start, min(start+length, sentence.end)})
				break
			}
		}
	}
	return chosen
}

// usage is how a text uses one stem.
type usage struct{ count, first int }

func (p *prose) usages() map[uint32]usage {
	usages := map[uint32]usage{}
	for _, run := range p.runs {
		for i := run.start; i < run.end; i++ {
			if stem := p.words.Stem(i); stem != 0 {
				u, seen := usages[stem]
				if !seen {
					u.first = i
				}
				usages[stem] = usage{u.count + 1, u.first}
			}
		}
	}
	return usages
}

// rarest breaks the many ties by length, since long words are the rarer in a language.
func (p *prose) rarest(n int) []uint32 {
	return p.topStems(n, func(a, b usage) int { return cmp.Or(a.count-b.count, len(p.word(b.first))-len(p.word(a.first))) })
}

func (p *prose) commonest(n int) []uint32 {
	return p.topStems(n, func(a, b usage) int { return b.count - a.count })
}

func (p *prose) topStems(n int, order func(a, b usage) int) []uint32 {
	usages := p.usages()
	stems := slices.SortedFunc(maps.Keys(usages), func(a, b uint32) int {
		return cmp.Or(order(usages[a], usages[b]), usages[a].first-usages[b].first)
	})
	return stems[:min(n, len(stems))]
}
