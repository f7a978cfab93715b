package meaning

import (
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

func TestASourceStandsOutOnlyByWhatIsNotKnownYet(t *testing.T) {
	const pasted = "The court annulled the election after hearing three witnesses and examining the ballot boxes. " +
		"The judge set a new vote for March, and barred the mayor from running again. "
	m := New(testkit.Model(t))
	parse := func(text string) *Text { return m.Parse(text, similarity.NewLexicon().Parse(text)) }
	source, known := parse(pasted+first+second+third), []similarity.Span{{End: len(pasted)}}
	for name, c := range map[string]struct {
		suspect string
		known   []similarity.Span
		want    bool
	}{
		"a paste that the words missed": {pasted, nil, true},
		"a paste that they found":       {pasted, known, false},
		"a translation after it":        {pasted + primeira + segunda + terceira, known, true},
	} {
		if got := StandsOut(parse(c.suspect), source, nil, c.known, 1000); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
