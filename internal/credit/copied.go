package credit

import (
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// withCopiedQuotes joins a verbatim passage up again where it was cut at uncited quotations that
// the source has too, such as a novel's dialogue. Those marks were copied with the rest, and are
// not the student's credit.
func withCopiedQuotes(pieces []result.Passage, found similarity.Passage, source *result.Text) []result.Passage {
	if len(pieces) < 2 || found.Reworded || source == nil {
		return pieces
	}
	quoted := 0
	for _, p := range pieces {
		if p.Credit == result.CreditQuoted {
			quoted += p.End - p.Start
		}
	}
	if quoted == 0 || 2*result.Length(result.Union(findQuotes(source.Content[found.SourceStart:found.SourceEnd]))) < quoted {
		return pieces
	}
	joined := pieces[:0]
	for _, p := range pieces {
		if p.Credit == result.CreditQuoted {
			p.Credit = result.CreditNone
		}
		if last := len(joined) - 1; last >= 0 && joined[last].End == p.Start && role(joined[last]) == role(p) {
			joined[last].End = p.End
		} else {
			joined = append(joined, p)
		}
	}
	return joined
}

func role(p result.Passage) result.Passage {
	p.Span = Span{}
	return p
}
