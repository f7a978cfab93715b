package report

import (
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/result"
)

func TestCodePointsAreCountedBeforeEveryCharacter(t *testing.T) {
	text, counts, want := &result.Text{ID: "a", Content: strings.Repeat("Ação — 漢字 𝒳 ÿ é fácil. ", 20)}, CodePoints{}, 0
	for offset := range text.Content {
		if got := counts.Before(text, offset); got != want {
			t.Fatalf("before byte %d there are %d, want %d", offset, got, want)
		}
		want++
	}
}
