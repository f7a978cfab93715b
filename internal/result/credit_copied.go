package result

import "github.com/peerdetect/peerdetect/similarity"

// withCopiedQuotes joins a verbatim passage up again where it was cut at uncited quotations that
// the source has too, such as a novel's dialogue. Those marks were copied with the rest, and are
// not the student's credit.
func withCopiedQuotes(pieces []Passage, found similarity.Passage, source *Text) []Passage {
	if len(pieces) < 2 || found.Reworded || source == nil {
		return pieces
	}
	quoted := 0
	for _, p := range pieces {
		if p.Credit == CreditQuoted {
			quoted += p.End - p.Start
		}
	}
	if quoted == 0 || 2*Length(Union(findQuotes(source.Content[found.SourceStart:found.SourceEnd]))) < quoted {
		return pieces
	}
	joined := pieces[:0]
	for _, p := range pieces {
		if p.Credit == CreditQuoted {
			p.Credit = CreditNone
		}
		if last := len(joined) - 1; last >= 0 && joined[last].End == p.Start && joined[last].role() == p.role() {
			joined[last].End = p.End
		} else {
			joined = append(joined, p)
		}
	}
	return joined
}

func (p Passage) role() Passage {
	p.Span = Span{}
	return p
}
