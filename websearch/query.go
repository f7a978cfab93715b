package websearch

import (
	"strings"
	"unicode"
)

// maxQueryBytes keeps a query, with its quotation marks, inside the smallest limit of any
// provider: Wikipedia's 300 characters. maxQueryWords is inside Brave's 50 words.
const (
	maxQueryBytes = 298
	maxQueryWords = 40
)

// Query is one request to a provider.
type Query struct {
	Text     string `json:"text"`
	Keywords bool   `json:"keywords,omitempty"` // the words in any order, not a quoted phrase
	Language string `json:"language"`           // "pt" or "en"
	Page     string `json:"page,omitempty"`     // an earlier Answer's Next
}

// String returns the query as it is sent. Nothing that a search service reads as an
// operator is left in it, whatever Text holds.
func (q Query) String() string {
	const punctuation = ",.;'-" // harmless inside quotation marks, and part of "3.5" or "d'água"
	inWord := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	separates := func(r rune) bool { return !inWord(r) && (q.Keywords || !strings.ContainsRune(punctuation, r)) }
	var words []string
	size := 0
	for word := range strings.FieldsFuncSeq(q.Text, separates) {
		word = strings.TrimLeft(word, punctuation)
		if size += len(word) + 1; size > maxQueryBytes || len(words) == maxQueryWords {
			break
		}
		if word != "" {
			words = append(words, word)
		}
	}
	if q.Keywords {
		return strings.ToLower(strings.Join(words, " ")) // AND, OR and NOT are operators in capitals only
	}
	return `"` + strings.Join(words, " ") + `"`
}
