package check

import (
	"slices"
	"strings"
	"unicode"

	"github.com/peerdetect/peerdetect/internal/credit"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// disputed returns a work's passages from another student's, marked where one of the two quotes
// from a third work what the other gives as their own prose. Judging decides whether some other
// source settles it.
func (w *Work) disputed(passages []result.Passage, source *result.Source, other *document) []result.Passage {
	if !source.Student {
		return passages
	}
	passages = slices.Clone(passages)
	for i, p := range passages {
		var cites string
		switch {
		case p.Credit == result.CreditQuotedCited && other.markup.IsOwnProse(p.Source):
			if cites = w.markup.QuotedFrom(p.Span); citesAuthor(cites, source.Author, source.Title, other.cover()) {
				continue
			}
		case p.Credit == result.CreditNone && !p.Bibliography && source.Submission != "":
			s := w.submissions[0]
			if cites = other.markup.QuotedFrom(p.Source); cites == "" || citesAuthor(cites, s.Author(), s.Name, w.cover()) {
				continue
			}
		}
		if cites != "" && !credit.ReadsAsStatute(w.Text.Slice(p.Span)) {
			passages[i].Cites = cites
		}
	}
	return passages
}

// citesAuthor reports whether a citation has a name that a document goes by. To quote a
// colleague's thesis as theirs is no dispute.
func citesAuthor(citation string, labels ...string) bool {
	known := strings.FieldsFunc(person.Fold(strings.Join(labels, " ")), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(similarity.Words(citation), func(word similarity.Span) bool {
		name := []rune(citation[word.Start:word.End])
		return len(name) > 2 && unicode.IsUpper(name[0]) && slices.Contains(known, person.Fold(string(name)))
	})
}
