package sketch

import (
	"hash/maphash"
	"strings"
	"sync"
	"unicode"

	"github.com/peerdetect/peerdetect/internal/meaning/encoder"
	"github.com/peerdetect/peerdetect/internal/meaning/sentence"
	"github.com/peerdetect/peerdetect/similarity"
)

// mostSpellings is how many a vocabulary remembers before it starts again: about 20 MB.
const mostSpellings = 1 << 19

// A vocabulary remembers the tokens of words for all goroutines, since spelling new words is much
// of the cost of a sketch. It holds no pointers, so it costs the garbage collector nothing.
type vocabulary struct {
	encoder *encoder.Encoder
	seed    maphash.Seed

	mu     sync.RWMutex
	known  map[uint64]extent // by a hash of the spelling
	stored []encoder.Token
}

type extent struct{ start, end uint32 }

func newVocabulary(e *encoder.Encoder) *vocabulary {
	return &vocabulary{encoder: e, seed: maphash.MakeSeed(), known: map[uint64]extent{}}
}

// tokens returns those of each sentence. It leaves out stop words and punctuation, which weigh next
// to nothing.
func (v *vocabulary) tokens(text string, words *similarity.Text, sentences []sentence.Sentence) [][]encoder.Token {
	all, bySentence := make([]encoder.Token, 0, words.Len()+words.Len()/4), make([][]encoder.Token, len(sentences))
	tokenizer, fresh := v.encoder.Tokenizer(), map[uint64][]encoder.Token{}
	v.mu.RLock()
	for n, found := range sentences {
		start := len(all)
		for i := found.FirstWord; i < found.FirstWord+found.Words; i++ {
			if words.Stem(i) == 0 {
				continue
			}
			word := text[words.Word(i).Start:words.Word(i).End]
			key := maphash.String(v.seed, word)
			if at, known := v.known[key]; known {
				all = append(all, v.stored[at.start:at.end]...)
				continue
			}
			if strings.ContainsFunc(word, mayNotBePlain) {
				word = sentence.Plain(word)
			}
			before := len(all)
			all = tokenizer.Append(all, word)
			fresh[key] = all[before:]
		}
		bySentence[n] = all[start:]
	}
	v.mu.RUnlock()
	v.remember(fresh)
	return bySentence
}

func (v *vocabulary) remember(fresh map[uint64][]encoder.Token) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.known) > mostSpellings {
		clear(v.known)
		v.stored = v.stored[:0]
	}
	for key, tokens := range fresh {
		v.known[key] = extent{uint32(len(v.stored)), uint32(len(v.stored) + len(tokens))}
		v.stored = append(v.stored, tokens...)
	}
}

func mayNotBePlain(r rune) bool { return r <= ' ' || r == '\u00ad' || r > unicode.MaxLatin1 }
