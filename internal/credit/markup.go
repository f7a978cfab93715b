package credit

import (
	"sort"
	"sync"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// Markup knows the roles of a submission's text, and cuts what an aligner found into
// passages that each have one role. Once its fields are set it is safe for concurrent use.
type Markup struct {
	Shared []Span // ordered and disjoint

	text  *result.Text
	words *similarity.Text
	marks func() map[int]Marks // by the start of each part, since a quotation ends with its file
}

// NewMarkup returns the Markup of a text, given its words.
func NewMarkup(text *result.Text, words *similarity.Text) *Markup {
	marks := sync.OnceValue(func() map[int]Marks {
		marks := make(map[int]Marks, len(text.Parts))
		for _, part := range text.Parts {
			marks[part.Start] = Find(text.Slice(part.Span), part.Moved(-part.Start).Indented)
		}
		return marks
	})
	return &Markup{text: text, words: words, marks: marks}
}

// Passages cuts what was found in a source. The source is nil for an estimate.
func (m *Markup) Passages(found []similarity.Passage, source *result.Text) []result.Passage {
	passages := make([]result.Passage, 0, len(found))
	for _, f := range m.apart(found, source) {
		whole := Span{Start: f.Start, End: f.End}
		first, end := WordsIn(m.words, whole)
		from := len(passages)
		for _, p := range withCopiedQuotes(m.cut(whole), f, source) {
			pieceFirst, pieceEnd := WordsIn(m.words, p.Span)
			if pieceFirst == pieceEnd {
				continue
			}
			p.FirstWord, p.Words, p.Whole = pieceFirst, pieceEnd-pieceFirst, end-first
			p.Source, p.Reworded = Span{Start: f.SourceStart, End: f.SourceEnd}, f.Reworded
			if pieceFirst > first {
				p.Start = m.words.Word(pieceFirst).Start
			}
			if pieceEnd < end {
				p.End = m.words.Word(pieceEnd - 1).End
			}
			passages = append(passages, p)
		}
		passages = append(passages[:from], withoutScraps(passages[from:])...)
		if pieces := passages[from:]; len(pieces) > 1 && source != nil && !f.Reworded {
			divideSource(pieces, source)
		}
	}
	return passages
}

// withoutScraps joins to its neighbour each piece of a passage that is too short to judge, as is
// left where the edge of shared text falls a word or two inside.
func withoutScraps(pieces []result.Passage) []result.Passage {
	kept := pieces[:0]
	for _, p := range pieces {
		last := len(kept) - 1
		if last < 0 || min(p.Words, kept[last].Words) >= result.ScrapWords || p.Shared == kept[last].Shared {
			kept = append(kept, p)
			continue
		}
		if p.Words > kept[last].Words {
			kept[last].Credit, kept[last].Shared = p.Credit, p.Shared
		}
		kept[last].End, kept[last].Words = p.End, kept[last].Words+p.Words
	}
	return kept
}

// cut divides a span at the edges of files, credit and shared text.
func (m *Markup) cut(whole Span) []result.Passage {
	var pieces []result.Passage
	for _, part := range m.text.Parts {
		inPart := Span{Start: max(whole.Start, part.Start), End: min(whole.End, part.End)}
		if inPart.Start >= inPart.End {
			continue
		}
		for _, piece := range m.marks()[part.Start].Split(m.text.Slice(part.Span), inPart.Moved(-part.Start)) {
			for span, shared := range piece.Moved(part.Start).CutBy(m.Shared) {
				pieces = append(pieces, result.Passage{Span: span, Credit: piece.Credit, Shared: shared})
			}
		}
	}
	return pieces
}

// WordsIn returns the range of the words that start inside a span.
func WordsIn(words *similarity.Text, s Span) (first, end int) {
	from := func(offset int) int {
		return sort.Search(words.Len(), func(i int) bool { return words.Word(i).Start >= offset })
	}
	return from(s.Start), from(s.End)
}

// divideSource gives each piece of one verbatim passage its own stretch of the source. Pieces
// of a reworded passage keep the whole stretch, as their order there is not known.
func divideSource(pieces []result.Passage, source *result.Text) {
	stretch, first, whole := pieces[0].Source, pieces[0].FirstWord, pieces[0].Whole
	words := similarity.Words(source.Slice(stretch))
	if len(words) == 0 {
		return
	}
	for i := range pieces {
		p := &pieces[i]
		from := (p.FirstWord - first) * len(words) / whole
		last := max(from, (p.FirstWord+p.Words-first)*len(words)/whole-1)
		p.Source = Span{Start: words[from].Start, End: words[last].End}.Moved(stretch.Start)
	}
}
