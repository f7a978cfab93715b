package community

import (
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/engine"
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
