package similarity

import (
	"math"
	"strings"
	"sync"
)

// Lexicon parses texts, and remembers the words that it has seen so that each is stemmed
// once. It is safe for concurrent use. What it parses does not depend on what it parsed
// before.
type Lexicon struct {
	mu    sync.RWMutex
	terms map[string]term // by spelling, and by folded form
}

// term is what is known about a word. Its hashes are the same in every process.
type term struct {
	form uint32
	stem uint32 // 0 for a stop word
	vote int8   // 1 for a stop word of Portuguese alone, -1 for one of English alone
}

// NewLexicon returns a lexicon that knows only the stop words.
func NewLexicon() *Lexicon {
	l := &Lexicon{terms: make(map[string]term, 1024)}
	for word := range strings.FieldsSeq(stopWordsEnglish) {
		l.terms[word] = term{form: hashWord(word), vote: -1}
	}
	for word := range strings.FieldsSeq(stopWordsPortuguese) {
		l.terms[word] = term{form: hashWord(word), vote: l.terms[word].vote + 1}
	}
	return l
}

// Parse splits text into words and prepares them for comparison. It reads at most the
// first 2 GiB.
func (l *Lexicon) Parse(text string) *Text {
	text = text[:min(len(text), math.MaxInt32)]
	t := &Text{text: text, words: make([]extent, 0, len(text)/6+1)}
	for w := scanWord(text, 0); w.Start < w.End; w = scanWord(text, w.End) {
		t.words = append(t.words, extent{int32(w.Start), int32(w.End)})
	}
	t.forms = make([]uint32, t.Len())
	t.stems = make([]uint32, t.Len())

	// The lock is taken once for many words, and is not held while stemming.
	const wordsPerLock = 512
	var buffer [wordsPerLock]int
	for from := 0; from < t.Len(); from += wordsPerLock {
		unknown := buffer[:0]
		l.mu.RLock()
		for i := from; i < min(from+wordsPerLock, t.Len()); i++ {
			if known, ok := l.terms[t.spelling(i)]; ok {
				t.setTerm(i, known)
			} else {
				unknown = append(unknown, i)
			}
		}
		l.mu.RUnlock()
		l.learn(t, unknown)
	}
	return t
}

// learn gives terms to the words of t that the lexicon did not know, and remembers them.
func (l *Lexicon) learn(t *Text, unknown []int) {
	if len(unknown) == 0 {
		return
	}
	learnt := make(map[string]term, len(unknown))
	for _, i := range unknown {
		spelling := t.spelling(i)
		form := Fold(spelling)
		found, ok := learnt[form]
		if !ok {
			l.mu.RLock()
			found, ok = l.terms[form]
			l.mu.RUnlock()
		}
		if !ok {
			found = term{form: hashWord(form), stem: hashWord(stem(form))}
		}
		t.setTerm(i, found)
		learnt[form], learnt[spelling] = found, found
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for word, found := range learnt {
		if len(word) <= maxStemmedBytes {
			l.terms[strings.Clone(word)] = found // a clone does not keep the whole text alive
		}
	}
}

// hashWord is 64-bit FNV-1a, mixed down to 32 bits and never 0. Stored fingerprints depend
// on it, as they do on folding, stemming and the stop words.
func hashWord(word string) uint32 {
	h := uint64(14695981039346656037)
	for i := range len(word) {
		h = (h ^ uint64(word[i])) * 1099511628211
	}
	return max(uint32((h^h>>32)*goldenRatio>>32), 1)
}

// goldenRatio is 2⁶⁴/φ, the multiplier of Fibonacci hashing.
const goldenRatio = 0x9e3779b97f4a7c15
