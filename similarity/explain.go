package similarity

// MatchingWords shows why a passage matched. Given the passage's text in the suspect and
// in the source, it returns the words of each that the other also has, in order, with
// neighbouring words joined into one span. Words match by their stems. A stop word counts
// only beside a matching word that has the same neighbour on the other side.
func MatchingWords(suspect, source string) (inSuspect, inSource []Span) {
	lexicon := NewLexicon()
	a, b := lexicon.Parse(suspect), lexicon.Parse(source)
	return a.spansOf(sharedWords(a, b)), b.spansOf(sharedWords(b, a))
}

// sharedWords marks the words of t that other also has.
func sharedWords(t, other *Text) []bool {
	stems := make(map[uint32]bool)
	pairs := make(map[[2]uint32]bool)
	for i, stem := range other.stems {
		stems[stem] = true
		if i > 0 {
			pairs[other.pairEndingAt(i)] = true
		}
	}
	shared := make([]bool, t.Len())
	anyContent := false
	for i, stem := range t.stems {
		shared[i] = !t.isStop(i) && stems[stem]
		anyContent = anyContent || !t.isStop(i)
	}
	for i := 1; i < t.Len(); i++ {
		if (shared[i-1] || !anyContent) && pairs[t.pairEndingAt(i)] {
			shared[i] = true
		}
	}
	for i := t.Len() - 1; i > 0; i-- {
		if shared[i] && pairs[t.pairEndingAt(i)] {
			shared[i-1] = true
		}
	}
	return shared
}

func (t *Text) pairEndingAt(i int) [2]uint32 { return [2]uint32{t.key(i - 1), t.key(i)} }

// key is what word i is compared by: its stem, or its form if it is a stop word.
func (t *Text) key(i int) uint32 {
	if t.isStop(i) {
		return t.forms[i]
	}
	return t.stems[i]
}

// spansOf returns the bytes of each run of marked words.
func (t *Text) spansOf(marked []bool) []Span {
	var spans []Span
	for i, on := range marked {
		switch {
		case on && i > 0 && marked[i-1]:
			spans[len(spans)-1].End = t.Word(i).End
		case on:
			spans = append(spans, t.Word(i))
		}
	}
	return spans
}
