package class

import (
	"testing"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/result"
)

func TestAClickOpensTheNearestPairOfACluster(t *testing.T) {
	links := []result.Link{{A: "a", B: "b", Similarity: 0.9}, {A: "c", B: "d", Similarity: 0.5}, {A: "a", B: "c", Similarity: 0.2}}
	c := clustersOf(&result.Judgement{Links: links, Clusters: [][]string{{"a", "b", "c", "d"}}})[0]
	places := c.places(fyne.NewSize(300, 64))
	for _, link := range links {
		from, to := places[link.A], places[link.B]
		if got := c.linkAt(places, fyne.NewPos((from.X+to.X)/2, (from.Y+to.Y)/2)); got != link {
			t.Errorf("the middle of %v opens %v", link, got)
		}
	}
}
