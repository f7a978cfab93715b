// Package meaning finds the passages that were rewritten or translated, which share too few words
// for package similarity.
//
// A Matcher parses texts into sentences with cheap static vectors. [Screen] uses those to find the
// few places in a pair that are worth the encoder, and [Neighbours] the pairs of a class that are
// worth the screen. [Matcher.Align] encodes those places and chains their sentences. Throughout,
// two sentences count only for what they have in common beyond their subject.
package meaning

import (
	"context"
	"crypto/sha256"
	"slices"
	"sync"

	"github.com/peerdetect/peerdetect/internal/meaning/encoder"
	"github.com/peerdetect/peerdetect/internal/meaning/static"
	"github.com/peerdetect/peerdetect/internal/parallel"
)

// A Matcher compares texts by meaning. It encodes each distinct sentence once. Parse may be called
// from any goroutine at any time, and the other methods one at a time.
type Matcher struct {
	encoder    *encoder.Encoder
	space      *static.Space
	tokenizers sync.Pool
	encoded    map[key]vector
	fresh      map[key]bool // encoded here, not recalled
}

// A key names a sentence's vector.
type key [12]byte

func keyOf(plain string) key {
	sum := sha256.Sum256(append([]byte{encoder.Format}, plain...))
	return key(sum[:])
}

// New returns a matcher that works while e is open.
func New(e *encoder.Encoder) *Matcher {
	return &Matcher{encoder: e, space: static.New(e), tokenizers: sync.Pool{New: func() any { return e.Tokenizer() }}, encoded: map[key]vector{}, fresh: map[key]bool{}}
}

// Align finds the passages of leads, which may be nil. If progress is not nil it is told how many
// sentences have been encoded. Their total grows where a passage is longer than the screen saw.
func (m *Matcher) Align(ctx context.Context, leads []*Lead, progress func(done, total int)) error {
	const atOnce = 64 // sentences: a fraction of a second
	done := 0
	for {
		leads = slices.DeleteFunc(slices.Clone(leads), func(l *Lead) bool { return l == nil || len(l.boxes) == 0 })
		if len(leads) == 0 {
			return ctx.Err()
		}
		missing := m.missing(leads)
		total := done + len(missing)
		for sentences := range slices.Chunk(missing, atOnce) {
			if progress != nil {
				progress(done, total)
			}
			vectors, err := m.encoder.Encode(ctx, sentences, nil)
			if err != nil {
				return err
			}
			for i, plain := range sentences {
				k := keyOf(plain)
				m.encoded[k], m.fresh[k] = quantized(vectors[i][:]), true
			}
			done += len(sentences)
		}
		if err := parallel.Each(ctx, len(leads), func(i int) error {
			l, boxes := leads[i], leads[i].boxes
			l.boxes = nil
			for _, x := range boxes {
				if larger, again := m.align(l, x); again {
					l.addBox(larger)
				}
			}
			return nil
		}); err != nil {
			return err
		}
	}
}

// missing returns the distinct sentences in the leads' boxes that have not been encoded.
func (m *Matcher) missing(leads []*Lead) (sentences []string) {
	seen := map[key]bool{}
	add := func(t *Text, s stretch) {
		for i := s.first; i < s.end; i++ {
			plain := t.plain(i)
			if k := keyOf(plain); m.encoded[k].values == nil && !seen[k] {
				seen[k], sentences = true, append(sentences, plain)
			}
		}
	}
	for _, l := range leads {
		for _, x := range l.boxes {
			add(l.a, x.a)
			add(l.b, x.b)
		}
	}
	return sentences
}

func (m *Matcher) vectors(t *Text, s stretch) []vector {
	vectors := make([]vector, s.len())
	for i := range vectors {
		vectors[i] = m.encoded[keyOf(t.plain(s.first+i))]
	}
	return vectors
}

// Memo returns the vectors of a text's sentences for a later Recall, or nil if it has none that
// were not recalled. Each is its key and then its values.
func (m *Matcher) Memo(t *Text) (memo []byte) {
	fresh := false
	for i := range t.sentences {
		k := keyOf(t.plain(i))
		if v, has := m.encoded[k]; has {
			memo, fresh = append(memo, k[:]...), fresh || m.fresh[k]
			for _, x := range v.values {
				memo = append(memo, byte(x))
			}
		}
	}
	if !fresh {
		return nil
	}
	return memo
}

// Recall spares the encoder the sentences of a Memo.
func (m *Matcher) Recall(memo []byte) {
	const size = len(key{}) + encoder.Width
	for ; len(memo) >= size; memo = memo[size:] {
		values := make([]int8, encoder.Width)
		for i, x := range memo[len(key{}):size] {
			values[i] = int8(x)
		}
		m.encoded[key(memo)] = vectorOf(values)
	}
}
