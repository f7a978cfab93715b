package check

import (
	"cmp"
	"slices"

	"github.com/peerdetect/peerdetect/internal/credit"
	"github.com/peerdetect/peerdetect/internal/credit/parts"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// document is a submission's or a source's text, parsed and divided into its parts.
type document struct {
	Text   *result.Text
	Words  *similarity.Text // all of them
	asides []result.Aside
	markup *credit.Markup
	// body is Words less the asides, and references is just those.
	body, references *similarity.Text
}

func newDocument(lexicon *similarity.Lexicon, text *result.Text) *document {
	d := &document{Text: text, Words: lexicon.Parse(text.Content)}
	var references []result.Span
	for _, file := range text.Parts {
		for _, part := range parts.Find(text.Slice(file.Span), file.Moved(-file.Start).Pages) {
			span := result.Span{Start: part.Start, End: part.End}.Moved(file.Start)
			if d.asides = append(d.asides, d.asideAt(span, result.Role(part.Role))); part.Role == parts.References {
				references = append(references, span)
			}
		}
	}
	d.markup, d.body = credit.NewMarkup(text, d.Words), without(d.Words, spansOf(d.asides))
	d.references = without(d.Words, result.Without([]result.Span{{End: len(text.Content)}}, references))
	return d
}

func (d *document) asideAt(span result.Span, role result.Role) result.Aside {
	first, end := credit.WordsIn(d.Words, span)
	return result.Aside{Span: span, Role: role, FirstWord: first, Words: end - first}
}

// cover returns what the document says of who wrote it.
func (d *document) cover() (text string) {
	for _, a := range d.asides {
		if a.Role == result.Role(parts.Cover) {
			text += d.Text.Slice(a.Span) + "\n"
		}
	}
	return text
}

// withReferences adds to some passages from a source the references that it has word for word.
// They are kept for the professor who has the bibliography count.
func (d *document) withReferences(passages []result.Passage, source *document) []result.Passage {
	if d.references.Len() == 0 {
		return passages
	}
	theirs := source.references
	if theirs.Len() == 0 {
		theirs = source.Words
	}
	for _, p := range similarity.Align(d.references, theirs, similarity.Options{Algorithm: similarity.Sim}) {
		at := d.asideAt(result.Span{Start: p.Start, End: p.End}, result.RoleReferences)
		// A short aside does not end a passage of the body.
		if !slices.ContainsFunc(passages, func(other result.Passage) bool { return other.Start < p.End && p.Start < other.End }) {
			passages = append(passages, result.Passage{
				Span: at.Span, Source: result.Span{Start: p.SourceStart, End: p.SourceEnd},
				FirstWord: at.FirstWord, Words: at.Words, Whole: at.Words, Credit: result.CreditNone, Bibliography: true,
			})
		}
	}
	slices.SortFunc(passages, func(a, b result.Passage) int { return cmp.Compare(a.Start, b.Start) })
	return passages
}

func spansOf(asides []result.Aside) []result.Span {
	spans := make([]result.Span, len(asides))
	for i, a := range asides {
		spans[i] = a.Span
	}
	return spans
}

func spansOfFound(found []similarity.Passage) []result.Span {
	spans := make([]result.Span, len(found))
	for i, p := range found {
		spans[i] = result.Span{Start: p.Start, End: p.End}
	}
	return spans
}

func without(words *similarity.Text, spans []result.Span) *similarity.Text {
	converted := make([]similarity.Span, len(spans))
	for i, span := range spans {
		converted[i] = similarity.Span(span)
	}
	return words.Without(converted)
}
