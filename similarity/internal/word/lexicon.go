package word

import (
	"hash/maphash"
	"sync"
	"sync/atomic"
)

// Lexicon remembers the words that it has seen, so that each is stemmed once. It is safe for
// concurrent use.
type Lexicon struct {
	seed  maphash.Seed
	table atomic.Pointer[termTable] // read without the lock

	mu   sync.Mutex
	used int
}

// Term is what is known about a word. Its hashes are the same in every process.
type Term struct {
	Form uint32
	Stem uint32 // 0 for a stop word
}

// termTable is open-addressed, and keyed by a 64-bit hash of a spelling or a folded form.
// Looking words up is most of parsing, and this is several times faster than a locked map.
type termTable []termSlot

type termSlot struct {
	key  atomic.Uint64 // 0 until term is set
	term Term
}

// NewLexicon returns a lexicon that has seen no words.
func NewLexicon() *Lexicon {
	l, table := &Lexicon{seed: maphash.MakeSeed()}, make(termTable, 256)
	l.table.Store(&table)
	return l
}

// Term returns the hashes of a word as it is spelled in a text.
func (l *Lexicon) Term(spelling string) Term {
	key := l.keyOf(spelling)
	if slot, ok := l.table.Load().find(key); ok {
		return slot.term
	}
	form := Fold(spelling)
	formKey := l.keyOf(form)
	if slot, ok := l.table.Load().find(formKey); ok {
		l.remember(slot.term, key)
		return slot.term
	}
	word := Term{Form: hashWord(form)}
	if _, isStop := stopWords()[form]; !isStop {
		word.Stem = hashWord(stem(form))
	}
	l.remember(word, key, formKey)
	return word
}

func (l *Lexicon) keyOf(word string) uint64 { return maphash.String(l.seed, word) | 1<<63 }

func (l *Lexicon) remember(word Term, keys ...uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	table := *l.table.Load()
	for _, key := range keys {
		if table.add(key, word) {
			l.used++
		}
	}
	if 2*l.used > len(table) {
		larger := make(termTable, 2*len(table))
		for i := range table {
			if key := table[i].key.Load(); key != 0 {
				larger.add(key, table[i].term)
			}
		}
		l.table.Store(&larger)
	}
}

// find returns the slot that has key, or else the empty one where it belongs.
func (t termTable) find(key uint64) (slot *termSlot, ok bool) {
	for i := key; ; i++ {
		slot = &t[i&uint64(len(t)-1)]
		if held := slot.key.Load(); held == key || held == 0 {
			return slot, held == key
		}
	}
}

// add reports whether the key is new.
func (t termTable) add(key uint64, word Term) bool {
	slot, known := t.find(key)
	if !known {
		slot.term = word
		slot.key.Store(key)
	}
	return !known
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
