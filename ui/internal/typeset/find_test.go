package typeset_test

import (
	"slices"
	"testing"

	"github.com/peerdetect/peerdetect/ui/internal/typeset"
)

func TestFindOverlooksCaseAccentsAndSpacing(t *testing.T) {
	const text = "A AÇÃO ﬁnal, a ac\u0327a\u0303o\n  final e a ação fina"
	var got []string
	for _, span := range typeset.Find(text, " acao Final ") {
		got = append(got, text[span.Start:span.End])
	}
	if want := []string{"AÇÃO ﬁnal", "ac\u0327a\u0303o\n  final"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if found := typeset.Find(text, " \u0303"); found != nil {
		t.Errorf("nothing was found at %v", found)
	}
}
