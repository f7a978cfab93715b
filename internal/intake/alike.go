package intake

import (
	"cmp"
	"context"
	"slices"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// alikeFiles compares the files of one submission with each other, and returns each one's
// strongest pair, the strongest first. Were they several students', nothing else would show it.
func alikeFiles(ctx context.Context, text *result.Text) ([]result.FilePair, error) {
	lexicon, files := similarity.NewLexicon(), make([]*similarity.Text, len(text.Parts))
	for i, part := range text.Parts {
		files[i] = lexicon.Parse(text.Slice(part.Span))
	}
	pairs, err := similarity.AlignBatch(ctx, files, similarity.Options{}, nil)
	if err != nil {
		return nil, err
	}
	shareOf := func(file int, passages []similarity.Passage) float64 {
		content, words := text.Slice(text.Parts[file].Span), 0
		for _, p := range passages {
			words += len(similarity.Words(content[p.Start:p.End]))
		}
		return min(float64(words)/float64(max(files[file].Len(), 1)), 1)
	}
	strongest := make([]result.FilePair, len(files))
	for _, p := range pairs {
		pair := result.FilePair{A: text.Parts[p.A].File, B: text.Parts[p.B].File, Share: shareOf(p.A, p.InA)}
		if other := shareOf(p.B, p.InB); other > pair.Share {
			pair = result.FilePair{A: pair.B, B: pair.A, Share: other}
		}
		for _, file := range []int{p.A, p.B} {
			if pair.Share > strongest[file].Share {
				strongest[file] = pair
			}
		}
	}
	slices.SortFunc(strongest, func(a, b result.FilePair) int {
		return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B))
	})
	return slices.DeleteFunc(slices.Compact(strongest), func(p result.FilePair) bool { return p.Share == 0 }), nil
}
