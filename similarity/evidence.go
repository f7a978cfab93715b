package similarity

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/peerdetect/peerdetect/similarity/internal/winnow"
)

// Evidence is a log-likelihood ratio in nats: how much better copying explains the words
// than an honest text on the same subject does.
const (
	// passageEvidence is what a passage needs, between two texts of about 500 words. It is
	// more than two students earn by stating the same fact in one sentence.
	passageEvidence = 64
	// wordEvidence is what a long passage needs for each word. Texts with few distinct
	// words gather less by chance, however long they are.
	wordEvidence = 0.6
	// termsEvidence is the most that is added where two short texts share words but not
	// their order: they are too short for repetition to show which terms the subject forces.
	termsEvidence = 40
	// unsharedCost is the evidence against a passage of each stem that its source lacks.
	unsharedCost = 0.4
	// numberShare is the most of the linked words that may be numbers.
	numberShare = 0.6

	// Classmates answer one question, and long texts have many chances of a coincidence: there a passage
	// needs classEvidence more, and longEvidence more again between long texts, unless it holds an unusual run.
	// Tuned on the essays of half of the prompts, and on one course's theses.
	classEvidence = 10
	longEvidence  = 26
	// A match of under sentenceWords needs classEvidence from any source: last year's class had the
	// same sayings as this one.
	sentenceWords = 32
	// Text with more than codeSigns brackets and operators a word is code, whose evidence counts
	// for codeWorth.
	codeSigns = 0.35
	codeWorth = 0.25
)

// weigh returns the evidence for m, and how much it needs to stand alone.
func weigh(suspect, source *Text, links []link, m match, o Options) (evidence, needed float64) {
	needed = passageEvidence
	if len(chainsOf(links)) == 0 {
		needed += termsEvidence * max(0, 1-float64(suspect.Len()+source.Len())/(2*priorWords))
	}
	if isMostlyNumbers(suspect, links) || isTicked(suspect, m.suspect) {
		return 0, needed
	}
	// Longer texts have more places to resemble each other by chance.
	chance := math.Log(float64(suspect.Len()+priorWords) * float64(source.Len()+priorWords) / (4 * priorWords * priorWords))
	evidence = evidenceOf(links) + vocabularyEvidence(suspect, source, m) - chance
	if evidence < fragmentEvidence { // too little already
		return evidence, needed
	}
	if isCode(suspect, m.suspect) {
		evidence *= codeWorth
	}
	if o.Background != nil {
		// Squared, since ordinary terms are both likelier each and likelier together.
		own := originality(suspect, source, links, o.Background)
		if evidence *= own * own; o.classmates || m.suspect.len() < sentenceWords || areLong(suspect, source) {
			needed += classEvidence
		}
		if areLong(suspect, source) && (!isCertain(links) || own < phraseOriginality) {
			needed += longEvidence
		}
	}
	return evidence, max(needed, wordEvidence*float64(m.suspect.len()))
}

// vocabularyEvidence weighs the stems that the two sides of m share, in any order. It
// tells a thoroughly shuffled copy from one familiar phrase in unrelated sentences.
func vocabularyEvidence(suspect, source *Text, m match) float64 {
	own, other := suspect.concordance(), source.concordance()
	choice := math.Log(float64(m.source.len() + maxGap)) // the cost of picking one word of the source
	evidence := 0.0
	for i := m.suspect.start; i < m.suspect.end; i++ {
		stem := suspect.stems[i]
		if stem == 0 {
			continue
		}
		here, there := own.find(stem), other.find(stem)
		switch {
		case own.placesIn(here, m.suspect)[0] < i: // counted already
		case len(other.placesIn(there, m.source)) == 0:
			evidence -= unsharedCost
		default:
			surprise := float64(min(here.surprise, there.surprise))
			if suspect.continuesName(i) {
				surprise -= nameDiscount
			}
			evidence += max(surprise-choice, unsharedCost)
		}
	}
	return evidence
}

// isMostlyNumbers reports links such as those between any two tables of contents.
func isMostlyNumbers(suspect *Text, links []link) bool {
	numbers := 0
	for _, l := range links {
		for _, word := range suspect.words[l.suspect:][:l.words] {
			if c := suspect.text[word.start]; '0' <= c && c <= '9' {
				numbers++
			}
		}
	}
	return float64(numbers) > numberShare*float64(wordsOf(links))
}

// isTicked reports whether words are a table of ticks, such as any project's schedule: an eighth of
// them are an x that follows another.
func isTicked(t *Text, words extent) bool {
	ticks := int32(0)
	for i := words.start + 1; i < words.end; i++ {
		if t.forms[i] == t.forms[i-1] && strings.EqualFold(t.spelling(int(i)), "x") {
			ticks++
		}
	}
	return 8*ticks >= words.len()
}

// isNumbering reports whether words are a few bare numbers, such as those on a chart's axis.
func isNumbering(t *Text, words extent) bool {
	at := t.span(words)
	return words.len() < winnow.CertainWords && !strings.ContainsFunc(t.text[at.Start:at.End], unicode.IsLetter)
}

// originality says how much the linked words are their writer's own choice, from 0 to 1. A word
// is less so when others use it, when it completes a phrase that others use, and when the passage
// has used that phrase already, as forms and tables do.
func originality(suspect, source *Text, links []link, b *Background) float64 {
	const repeatWorth = 0.3
	var sum, words float64
	used := map[Feature]bool{}
	for _, l := range links {
		for n := range l.words {
			stem := suspect.stems[l.suspect+n]
			if stem == 0 {
				continue
			}
			worth := b.stemWorth(stem)
			if before := suspect.stemBefore(l.suspect + n); before == source.stemBefore(l.source+n) {
				pair := pairFeature(before, stem)
				if worth *= b.pairWorth(pair); used[pair] {
					worth *= repeatWorth
				}
				used[pair] = true
			}
			sum, words = sum+worth, words+1
		}
	}
	if words == 0 {
		return 1
	}
	return sum / words
}

// stemBefore returns the last stem in the few words before word i, or 0.
func (t *Text) stemBefore(i int32) uint32 {
	for _, stem := range slices.Backward(t.stems[max(0, i-asideWords):i]) {
		if stem != 0 {
			return stem
		}
	}
	return 0
}

// isCode reports whether words are punctuated like a program, whose language dictates most of them.
func isCode(t *Text, words extent) bool {
	at, signs := t.span(words), 0
	for _, c := range []byte(t.text[at.Start:at.End]) {
		if strings.IndexByte("{}()<>=_$`;", c) >= 0 {
			signs++
		}
	}
	return float64(signs) > codeSigns*float64(words.len())
}
