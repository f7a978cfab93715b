package export

import (
	"slices"
	"strings"
	"testing"
)

func TestCopiesOfNamesakesHaveTheirOwnFiles(t *testing.T) {
	taken := fileNames{}
	got := []string{taken.add(leadingName("../José")), taken.add(leadingName("JOSE")), taken.add(leadingName("a" + strings.Repeat("é", 200)))}
	if want := []string{"_José.pdf", "JOSE 2.pdf", "a" + strings.Repeat("é", 59) + ".pdf"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
