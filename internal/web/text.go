package web

import (
	"slices"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
	"github.com/peerdetect/peerdetect/websearch"
)

// Text is one distinct text of a class.
type Text struct {
	Submissions []string // the ids of those that have it
	Names       []string // and their names, for showing the plan
	Text        *result.Text
	Words       *similarity.Text
	Aside       []result.Span // what is not the student's own writing
}

// Class is everybody in a check, whether or not their work is searched for. No query names them.
type Class struct {
	People []person.Person
	Labels []string // the names of the submissions and of their files
	Texts  []*result.Text
}

// roll learns who is in the class. Each file has a cover of its own.
func (c Class) roll(searched []Text) *person.Roll {
	texts := slices.Clone(c.Texts)
	for _, t := range searched {
		texts = append(texts, t.Text)
	}
	var files []string
	seen := map[string]bool{}
	for _, text := range texts {
		if text == nil || seen[text.ID] {
			continue
		}
		seen[text.ID] = true
		for _, part := range text.Parts {
			files = append(files, text.Slice(part.Span))
		}
	}
	return person.NewRoll(c.People, c.Labels, files)
}

// choose picks the text's queries, outside what is set aside, and clear of names.
func (t Text) choose(s config.Settings, roll *person.Roll) (websearch.Selection, error) {
	choice := websearch.Choice{Strategy: websearch.Strategy(s.Strategy), Length: s.PhraseLength, Secret: roll.Find(t.Text.Content)}
	for _, span := range t.Aside {
		choice.Skip = append(choice.Skip, similarity.Span(span))
	}
	return websearch.Choose(t.Text.Content, t.Words, choice)
}
