package web

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/credit"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
	"github.com/peerdetect/peerdetect/websearch"
)

// Text is one distinct text of a class.
type Text struct {
	Submissions []string // the ids of those that have it
	Text        *result.Text
	Words       *similarity.Text
	Template    []result.Span
}

// Class is everybody in a check, whether or not their work is searched for. No query names them.
type Class struct {
	People []person.Person
	Labels []string // the names of the submissions and of their files
	Texts  []*result.Text
}

// choose picks the text's queries, outside its template and its bibliographies.
func (t Text) choose(s config.Settings, class Class) (websearch.Selection, error) {
	choice := websearch.Choice{Strategy: websearch.Strategy(s.Strategy), Length: s.PhraseLength, Secret: t.namesInText(append(person.Names(class.People), class.Labels...))}
	for _, span := range t.Template {
		choice.Skip = append(choice.Skip, similarity.Span(span))
	}
	for _, part := range t.Text.Parts {
		for _, span := range credit.Find(t.Text.Slice(part.Span), nil).Bibliography {
			choice.Skip = append(choice.Skip, similarity.Span{Start: part.Start + span.Start, End: part.Start + span.End})
		}
	}
	return websearch.Choose(t.Text.Content, t.Words, choice)
}

// namesInText finds the words of Names in the text. A word in lower case is taken for an
// ordinary one, so that a file called rivers.docx may still be searched for rivers.
func (t Text) namesInText(names []string) []similarity.Span {
	const shortestName, shortestNumber = 3, 5 // "da" and a year name nobody
	named := map[string]bool{}
	for _, name := range names {
		for _, word := range strings.Fields(person.Fold(name)) {
			named[word] = len(word) >= shortestNumber || len(word) >= shortestName && !strings.ContainsFunc(word, unicode.IsDigit)
		}
	}
	var spans []similarity.Span
	for i := range t.Words.Len() {
		span := t.Words.Word(i)
		word := t.Text.Content[span.Start:span.End]
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsLower(first) && !strings.ContainsFunc(word, unicode.IsDigit) || t.Words.Stem(i) == 0 {
			continue
		}
		for _, piece := range strings.Fields(person.Fold(word)) { // as in Silva's or Costa-Lima
			if named[piece] {
				spans = append(spans, span)
			}
		}
	}
	return spans
}
