package cited

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/peerdetect/peerdetect/internal/reference"
	"github.com/peerdetect/peerdetect/similarity"
	"github.com/peerdetect/peerdetect/websearch"
)

// A Query is all that may leave the computer for one entry.
type Query struct {
	DOI     string `json:"doi,omitempty"`
	Address string `json:"address,omitempty"`
	Title   string `json:"title,omitempty"`
	Author  string `json:"author,omitempty"`
	Year    int    `json:"year,omitempty"`
}

// Queries returns what looking up a list may send. It needs only the Search's Names.
func (s Search) Queries(list []reference.Entry) []Query {
	queries := []Query{}
	for _, e := range list[:min(len(list), maxEntries)] {
		q := Query{DOI: e.DOI, Address: e.Address}
		if s.searchable(e) {
			wanted := s.wanted(e)
			q.Title, q.Author, q.Year = strings.Join(wanted.Title, " "), wanted.Author, wanted.Year
		}
		if q != (Query{}) {
			queries = append(queries, q)
		}
	}
	return queries
}

// unpublished is how an entry gives an interview or a message. No catalogue has one, and its author
// is a private person.
var unpublished = regexp.MustCompile(`(?i)(?:entrevista|depoimento) (?:(?:con)?cedid[ao]|realizad[ao]|oral|pessoal|personal)\b|\[(?:entrevista|depoimento|interview)|` +
	`(?:entrevista|depoimento)\.? \[|entrevistador(?:a|es|as)?:|interviewers?:|interview(?:ed)? by|\. (?:entrevista|depoimento) (?:com|con|sobre|a|ao|à) |\. (?:entrevista|depoimento|interview)[.,]|` +
	`mensagem (?:recebida|pessoal)|comunica(?:ção pessoal|ción personal)|informação verbal|personal (?:interview|communication)|interview (?:given|conducted|(?:with|by) the author)`)

// searchable reports whether a catalogue's silence about an entry would mean anything.
func (s Search) searchable(e reference.Entry) bool {
	return len(s.titleWords(e.Title)) > 0 && !unpublished.MatchString(e.Text) &&
		(e.Personal || len(reference.Words(e.Title)) >= tellingWords || e.Author != "" && e.Address == "")
}

// wanted returns the most that a search by title says of an entry.
func (s Search) wanted(e reference.Entry) websearch.Wanted {
	const mostWords = 30
	words := s.titleWords(e.Title)
	wanted := websearch.Wanted{Title: words[:min(len(words), mostWords)], Year: e.Year}
	if names := surnames(e.Author); len(names) > 0 {
		wanted.Author = names[len(names)-1]
	}
	for _, word := range spelled(e.Author) {
		if similarity.Fold(word) == wanted.Author {
			wanted.Author = word // with its accents
		}
	}
	return wanted
}

// titleWords returns what may be sent of a title.
func (s Search) titleWords(title string) []string {
	letters := []byte(title)
	for _, name := range s.Names(title) {
		copy(letters[name.Start:name.End], strings.Repeat(" ", name.End-name.Start))
	}
	return spelled(string(letters))
}

// spelled returns a text's words in lower case, with their accents.
func spelled(text string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFKC.String(text)), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}
