package similarity

import (
	"sync"
	"sync/atomic"
)

// Text is a parsed text. It is safe for concurrent use.
type Text struct {
	text   string
	words  []extent // in bytes
	forms  []uint32 // a hash of each folded word
	stems  []uint32 // a hash of each word's stem; 0 for a stop word
	breaks []int32  // the words that follow a removed stretch, rising

	// Built when an aligner first needs them.
	grams           atomic.Pointer[gramIndex]
	concordanceOnce sync.Once
	stemPlaces      *concordance
}

// extent is a range of bytes or of words. The end is exclusive.
type extent struct{ start, end int32 }

func (e extent) len() int32 { return e.end - e.start }

// union returns the shortest range that holds both.
func (e extent) union(o extent) extent { return extent{min(e.start, o.start), max(e.end, o.end)} }

// within returns the part of e that lies in o. Its length is negative where they are apart.
func (e extent) within(o extent) extent { return extent{max(e.start, o.start), min(e.end, o.end)} }

func (e extent) widened(by int32) extent { return extent{e.start - by, e.end + by} }

// Len returns the number of words.
func (t *Text) Len() int { return len(t.words) }

// Word returns where word i lies in the string that was parsed.
func (t *Text) Word(i int) Span { return Span{int(t.words[i].start), int(t.words[i].end)} }

// Language returns "pt" or "en", whichever has more of its stop words in the text.
// Matching does not depend on it.
func (t *Text) Language() string {
	votes := 0
	for i := range t.words {
		if t.isStop(i) {
			votes += stopWords()[Fold(t.spelling(i))]
		}
	}
	if votes > 0 {
		return "pt"
	}
	return "en"
}

// Stem returns a hash of the stem of word i, or 0 for a stop word. Inflections of one word
// have the same hash, in any text.
func (t *Text) Stem(i int) uint32 { return t.stems[i] }

// Form returns a hash of word i as [Fold] leaves it. It is the same in any text.
func (t *Text) Form(i int) uint32 { return t.forms[i] }

func (t *Text) whole() extent { return extent{0, int32(t.Len())} }

func (t *Text) isStop(i int) bool { return t.stems[i] == 0 }

func (t *Text) spelling(i int) string { return t.text[t.words[i].start:t.words[i].end] }
