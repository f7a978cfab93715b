package similarity_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/similarity"
)

func TestPairsAreTheSameInAnyOrder(t *testing.T) {
	b := newBabbler(6)
	vocabulary := b.words("", 1500) // small enough to leave many pairs near the cut
	texts := make([]*similarity.Text, 300)
	for i := range texts {
		texts[i] = b.text(b.words(vocabulary, 20+b.IntN(100)), b.words(vocabulary[i*30:][:300], 20))
	}
	want := similarity.Pairs(texts, similarity.Options{})
	if len(want) == 0 || len(want) > len(texts)*len(texts)/10 {
		t.Fatalf("%d pairs: the cut is not exercised", len(want))
	}
	order, shuffled := b.Perm(len(texts)), slices.Clone(texts)
	for i, from := range order {
		shuffled[i] = texts[from]
	}
	got := similarity.Pairs(shuffled, similarity.Options{})
	for i, p := range got {
		got[i] = [2]int{min(order[p[0]], order[p[1]]), max(order[p[0]], order[p[1]])}
	}
	slices.SortFunc(got, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	if !slices.Equal(got, want) {
		t.Errorf("%d pairs when shuffled, %d in order", len(got), len(want))
	}
}

func TestPairsHonourTheShortestMatchAskedFor(t *testing.T) {
	b := newBabbler(7)
	run := b.words(commonEnglish, 8)
	texts := append([]*similarity.Text{b.text(b.words("", 50), run), b.text(run, b.words("", 50)), b.text("")}, b.strangers()...)
	for o, want := range map[similarity.Options]bool{
		{}:                                       false,
		{MinWords: 8}:                            true,
		{Algorithm: similarity.Sim}:              true,
		{Algorithm: similarity.Sim, MinWords: 9}: false,
	} {
		if got := slices.Contains(similarity.Pairs(texts, o), [2]int{0, 1}); got != want {
			t.Errorf("%+v: paired is %v, want %v", o, got, want)
		}
	}
}

func TestPairsSurviveASourceThatMuchOfTheClassEdited(t *testing.T) {
	b := newBabbler(10)
	source, texts := strings.Fields(b.words("", 60)), b.strangers()
	const sharing = 200
	for i := range sharing {
		edited := slices.Clone(source)
		for at := b.IntN(8); at < len(edited); at += 8 { // no run is long enough to be certain
			edited[at] = b.words("", 1)
		}
		texts[i] = b.text(b.words("", 100), strings.Join(edited, " "))
	}
	pairs := slices.DeleteFunc(similarity.Pairs(texts, similarity.Options{}), func(p [2]int) bool { return p[1] >= sharing })
	if want := sharing * (sharing - 1) / 2; len(pairs) != want {
		t.Errorf("%d of %d pairs in the batch", len(pairs), want)
	}
	if found := newMapIndex(nil, texts[1:]...).retrieve(t, texts[0], similarity.Options{}); len(found) != sharing-1 {
		t.Errorf("%d of %d documents in the library", len(found), sharing-1)
	}
}

func TestASmallBatchPairsOnLittleEvidence(t *testing.T) {
	b := newBabbler(8)
	texts := []*similarity.Text{b.text("zebra", b.words("", 50)), b.text(b.words("", 50)), b.text(b.words("", 50), "zebras")}
	if got := similarity.Pairs(texts, similarity.Options{}); !slices.Equal(got, [][2]int{{0, 2}}) {
		t.Errorf("got %v", got)
	}
	if got := similarity.Pairs(nil, similarity.Options{}); got != nil {
		t.Errorf("an empty batch gives %v", got)
	}
}
