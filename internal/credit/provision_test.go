package credit

import (
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/result"
)

func TestAnArticleCreditsTheQuotationThatItAnnounces(t *testing.T) {
	const quotation = `“Whoever keeps a well on the common shall cover it at night and mend its rope each spring.”`
	for lead, want := range map[string]result.Credit{
		"The Wells Act dates from the drought. Few obey it. Its article 12 provides: ": result.CreditQuotedCited,
		"Few obey it. Article 12 of the Convention provides: ":                         result.CreditQuotedCited,
		"Few obey it. Its article 12 provides: ":                                       result.CreditQuoted,
		"The Wells Act has an article 12. Few obey it. Somebody once wrote: ":          result.CreditQuoted,
	} {
		text := strings.Repeat("Wells ran dry that year. ", 3) + lead + quotation
		quote := Span{Start: len(text) - len(quotation), End: len(text)}
		if got := Find(text, nil).creditOfQuote(text, quote); got != want {
			t.Errorf("after %q it is %s, want %s", lead, got, want)
		}
	}
}
