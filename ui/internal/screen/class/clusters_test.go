package class

import (
	"testing"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/result"
)

func TestAClickOpensTheNearestPairOfACluster(t *testing.T) {
	w, x, y, z := new(result.Submission), new(result.Submission), new(result.Submission), new(result.Submission)
	links := []result.Link{{A: w, B: x, Similarity: 0.9}, {A: y, B: z, Similarity: 0.5}, {A: w, B: y, Similarity: 0.2}}
	c := clustersOf(&result.Judgement{Links: links, Clusters: [][]*result.Submission{{w, x, y, z}}})[0]
	places := c.places(fyne.NewSize(300, 64))
	for _, link := range links {
		from, to := places[link.A], places[link.B]
		if got := c.linkAt(places, fyne.NewPos((from.X+to.X)/2, (from.Y+to.Y)/2)); got != link {
			t.Errorf("the middle of %v opens %v", link, got)
		}
	}
}
