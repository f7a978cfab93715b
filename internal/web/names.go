package web

import (
	"regexp"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
)

// Class is everybody in a check, whether or not their work is searched for. No query names them.
type Class struct {
	People []person.Person
	Labels []string // the names of the submissions and of their files
	Texts  []*result.Text
}

// introduced matches a name that running prose gives as that of its writer, a classmate, a relative
// or somebody who was interviewed.
var introduced = regexp.MustCompile(`(?:^|[^\pL])(?:I,|I am|I'm|(?i:eu,|yo,|me chamo|chamo-me|me llamo|sou(?: [oa])?|soy|` +
	`me chamam de|meu apelido é|sou conhecid[oa] (?:como|por)|calls? me|my nickname is|me (?:dicen|llaman)|mi apodo es|` +
	`alun[oa]s?|alumn[oa]s?|estudantes?|discentes?|acadêmic[oa]s?|students?|colegas?|classmates?|entrevistad[oa]s?|interviewee|` +
	`(?:meu|minha|nosso|nossa|my|our|mi) (?:amig[oa]|friend|colleague|partner|dupla|mãe|pai|irmã|irmão|filh[oa]|av[óô]|ti[oa]|prim[oa]|vizinh[oa]|compañer[oa]|madre|padre|herman[oa]|abuel[oa]|hij[oa]|espos[oa]|marido|namorad[oa]|mother|father|sister|brother|grand(?:mother|father)|aunt|uncle|cousin|neighbou?r|son|daughter|wife|husband)),?)` +
	`\s["“]?(\p{Lu}[\pL'-]+(?:\s(?:(?:d[aeo]s?|e|and|y)\s)?\p{Lu}[\pL'-]+){0,5})`)

// roll knows the names of a class.
type roll struct {
	*person.Roll
	asked map[string]bool
}

// roll learns who is in the class. Each file has a cover of its own.
func (c Class) roll(searched []Text) roll {
	texts, people := slices.Clone(c.Texts), slices.Clone(c.People)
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
		for _, found := range introduced.FindAllStringSubmatch(text.Content, -1) {
			if found[1] != strings.ToUpper(found[1]) { // a heading's words are no name
				people = append(people, person.Person{Name: found[1]})
			}
		}
	}
	return roll{person.NewRoll(people, c.Labels, files), map[string]bool{}}
}

// has reports whether a word would name somebody if it had a capital. A keyword has lost its
// capital and its neighbours, so "rosa costa" would be a name whatever the text meant.
func (r roll) has(word string) bool {
	if _, known := r.asked[word]; !known {
		r.asked[word] = len(r.Find("with "+strings.ToUpper(word)+" again")) > 0
	}
	return r.asked[word]
}
