package ui

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/result"
)

func TestKeyCompletion(t *testing.T) {
	known := []engine.KeyUse{
		{Key: "exatas@fisica@otica@lentes", Documents: 1},
		{Key: "humanas@historia@brasil@imperio", Documents: 2},
		{Key: "humanas@letras@romance@machado", Documents: 5},
	}
	for typed, want := range map[string][]string{
		"@@@":                            {"humanas", "exatas"},
		"Hu@@@":                          {"humanas"},
		"humanas@@@":                     {"letras", "historia"},
		"Humanas@História@@":             {"brasil"},
		"artes@@@":                       nil,
		"humanas@letras@romance@machado": nil,
	} {
		if _, got := completions(known, strings.Split(typed, "@")); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}

func TestTimeLeftFollowsThePaceOfTheStep(t *testing.T) {
	var p pace
	start := time.Now()
	if _, known := p.left(start, engine.Progress{Step: engine.Reading, Done: 10, Total: 100}); known {
		t.Error("a forecast from one sighting")
	}
	if left, _ := p.left(start.Add(10*time.Second), engine.Progress{Step: engine.Reading, Done: 20, Total: 100}); left != 80*time.Second {
		t.Errorf("got %v", left)
	}
	if _, known := p.left(start.Add(20*time.Second), engine.Progress{Step: "batch", Done: 30, Total: 100}); known {
		t.Error("a forecast from another step's pace")
	}
}

func TestAStudentsNameStaysOneFileName(t *testing.T) {
	for name, want := range map[string]string{"../../etc/x": "etc-x", `a\b:c`: "a-b-c", "José\n": "José", "...": "PeerDetect"} {
		if got := fileNameFor(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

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
