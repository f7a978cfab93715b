package person

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/similarity"
)

// A token is a run of letters or of digits, folded as the matcher folds it, so that look-alike
// and invisible characters disguise no name.
type token struct {
	similarity.Span
	folded  string
	capital bool
	// What lies between it and the token before, and the one after.
	gap, after string
}

func tokensOf(text string) []token {
	var tokens []token
	start, last, digits := -1, 0, false
	finish := func(end int) {
		if start < 0 {
			return
		}
		first, _ := utf8.DecodeRuneInString(text[start:])
		if folded := similarity.Fold(text[start:end]); folded != "" {
			tokens = append(tokens, token{Span: similarity.Span{Start: start, End: end}, folded: folded, capital: unicode.IsUpper(first), gap: text[last:start]})
			last = end
		}
		start = -1
	}
	for i, r := range text {
		switch digit := unicode.IsDigit(r); {
		case digit || unicode.IsLetter(r) && r != 'º' && r != 'ʼ':
			if digit != digits {
				finish(i)
			}
			if digits = digit; start < 0 {
				start = i
			}
		case r < utf8.RuneSelf || !unicode.In(r, unicode.Mark, unicode.Cf):
			finish(i)
		}
	}
	finish(len(text))
	for i := 1; i < len(tokens); i++ {
		tokens[i-1].after = tokens[i].gap
	}
	return tokens
}

func (t token) number() bool { return hasDigit(t.folded[:1]) }

// filler reports whether the token may stand in a name without telling whose: a particle or an initial.
func (t token) filler() bool {
	return is(t.folded, particle) || t.capital && utf8.RuneCountInString(t.folded) == 1
}

// glued reports whether two tokens may be one word or number, as in ana.souza2, 12.345-6, or a
// word that is broken at a line's end.
func glued(before, t token) bool {
	if before.number() && t.number() && t.gap == " " {
		return true
	}
	joint := strings.TrimRight(t.gap, " \r\n")
	return joint == "-" || len(t.gap) <= len("’") && strings.Trim(t.gap, "._/'’‐") == ""
}

// follows reports whether two tokens may be neighbours in one name.
func follows(before, t token) bool {
	gap := t.gap
	if before.filler() {
		gap = strings.TrimPrefix(gap, ".")
	}
	return glued(before, t) || strings.TrimSpace(gap) == "" && strings.Count(gap, "\n") < 2
}

// stretches cuts tokens wherever two neighbours do not belong together.
func stretches(tokens []token, together func(before, t token) bool) [][]token {
	var all [][]token
	for start, i := 0, 1; i <= len(tokens); i++ {
		if i == len(tokens) || !together(tokens[i-1], tokens[i]) {
			all, start = append(all, tokens[start:i]), i
		}
	}
	return all
}

func joined(tokens []token) string {
	var all strings.Builder
	for _, t := range tokens {
		all.WriteString(t.folded)
	}
	return all.String()
}

// maxNameTokens is the length of a long Portuguese name, with its particles.
const maxNameTokens = 8

// nameWords returns the words of tokens that have the shape of a name, and otherwise nothing.
func nameWords(tokens []token) (words []string) {
	if len(tokens) > maxNameTokens {
		return nil
	}
	for _, t := range tokens {
		switch {
		case mayName(t.folded):
			words = append(words, t.folded)
		case !t.filler():
			return nil
		}
	}
	return words
}

// phrases cuts a line or a label into what might each be a name. Punctuation, numbers and the
// words of covers part them.
func phrases(tokens []token) [][]token {
	apart := func(t token) bool {
		return t.number() || is(t.folded, academic|coursework) || t.folded == "by" || t.folded == "por" || t.folded == "and"
	}
	return stretches(tokens, func(before, t token) bool {
		return !apart(before) && !apart(t) && follows(before, t) && !strings.ContainsAny(t.gap, "\t/")
	})
}
