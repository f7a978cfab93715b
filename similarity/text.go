package similarity

import "sync/atomic"

// Text is a parsed text. It is safe for concurrent use.
type Text struct {
	text  string
	words []extent // in bytes
	forms []uint32 // a hash of each folded word
	stems []uint32 // a hash of each word's stem; 0 for a stop word
	votes int      // Portuguese stop words less English ones

	grams atomic.Pointer[gramIndex]
}

// extent is a range of bytes or of words. The end is exclusive.
type extent struct{ start, end int32 }

func (e extent) len() int32 { return e.end - e.start }

// Len returns the number of words.
func (t *Text) Len() int { return len(t.words) }

// Word returns where word i lies in the string that was parsed.
func (t *Text) Word(i int) Span { return Span{int(t.words[i].start), int(t.words[i].end)} }

// Language returns "pt" or "en", whichever has more of its stop words in the text.
// Matching does not depend on it.
func (t *Text) Language() string {
	if t.votes > 0 {
		return "pt"
	}
	return "en"
}

func (t *Text) isStop(i int) bool { return t.stems[i] == 0 }

func (t *Text) spelling(i int) string { return t.text[t.words[i].start:t.words[i].end] }

func (t *Text) setTerm(i int, word term) {
	t.forms[i], t.stems[i] = word.form, word.stem
	t.votes += int(word.vote)
}
