package similarity_test

import (
	"runtime"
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
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that the texts share a retriever
	const documents, copies = 50_000, 200           // too many for the run's features to be rare
	b := newBabbler(7)
	name, verbatim, passage := b.words("", 4), b.words(commonEnglish, 30), strings.Fields(b.words("", 20))
	reordered := slices.Clone(passage)
	slices.Reverse(reordered)
	document := func(before int, shared string) *similarity.Text {
		return b.text(b.words("", before), shared, b.words("", 100))
	}
	indexed := []*similarity.Text{document(100, name), document(100, strings.Join(passage, " "))}
	for range copies {
		indexed = append(indexed, document(100, verbatim))
	}
	x := crowdedIndex{mapIndex: newMapIndex(nil, indexed...)}
	x.documents = slices.Clone(x.mapIndex.Documents())
	for len(x.documents) < documents {
		x.documents = append(x.documents, similarity.Indexed{Number: uint32(len(x.documents)), Features: x.documents[0].Features})
	}
	found, err := similarity.Retrieve([]*similarity.Text{
		document(100, name), document(110, name), document(100, verbatim),
		document(100, strings.Join(reordered, " of ")), document(100, strings.Join(passage[:4], " ")), document(100, strings.Join(reordered, " of ")),
	}, x, nil, similarity.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []int{0, 0, copies, 1, 0, 1} {
		if len(found[i]) != want {
			t.Errorf("text %d has %d candidates, want %d", i, len(found[i]), want)
		}
	}
}
