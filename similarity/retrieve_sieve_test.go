package similarity_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/similarity"
)

// A crowdedIndex has many more documents, which share nothing with any text.
type crowdedIndex struct {
	*mapIndex
	documents []similarity.Indexed
}

func (x crowdedIndex) Documents() []similarity.Indexed { return x.documents }

func TestAmongVeryManyDocumentsOneRarePhraseMakesNoCandidate(t *testing.T) {
	b := newBabbler(7)
	name, verbatim, passage := b.words("", 4), b.words(commonEnglish, 30), strings.Fields(b.words("", 20))
	reordered := slices.Clone(passage)
	slices.Reverse(reordered)
	document := func(shared string) *similarity.Text { return b.text(b.words("", 100), shared, b.words("", 100)) }
	x := crowdedIndex{mapIndex: newMapIndex(nil, document(name), document(verbatim), document(strings.Join(passage, " ")))}
	x.documents = slices.Clone(x.mapIndex.Documents())
	for len(x.documents) < 50_000 {
		x.documents = append(x.documents, similarity.Indexed{Number: uint32(len(x.documents)), Features: x.documents[0].Features})
	}
	// Texts share retrievers, which must keep nothing of an earlier one.
	texts := []*similarity.Text{document(name), document(verbatim), document(strings.Join(reordered, " of ")), document(name), document(name)}
	found, err := similarity.Retrieve(texts, x, nil, similarity.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range [][]uint32{nil, {1}, {2}, nil, nil} {
		var got []uint32
		for _, c := range found[i] {
			got = append(got, c.Document)
		}
		if !slices.Equal(got, want) {
			t.Errorf("text %d has the candidates %v, want %v", i, got, want)
		}
	}
}
