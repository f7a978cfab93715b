package person

import (
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/lazy"
	"github.com/peerdetect/peerdetect/similarity"
)

// certainty says how sure it is that a word names somebody in the class.
type certainty uint8

const (
	possible  certainty = iota + 1 // a file's name of one word, or a nickname
	likely                         // it stands where a name would
	inAccount                      // it begins or ends a username
	certain
)

// usage is how a class's texts use a word.
type usage struct {
	lowerCase int // times
	texts     int
	lastText  int
	capital   bool
	noun      bool // it follows a determiner somewhere
}

// A Roll knows the names, usernames and numbers of a class, and finds them in any of its texts.
// Making and using one take time in proportion to the texts.
type Roll struct {
	names    map[string]certainty // by folded word
	accounts map[string]bool      // usernames and numbers, without their punctuation
	usages   map[string]usage
	texts    int
}

// NewRoll learns who is in a class from its people, from the names of its submissions and files,
// and from the covers, headers and signatures of its texts, one for each file.
func NewRoll(people []Person, labels, texts []string) *Roll {
	r := &Roll{names: map[string]certainty{}, accounts: map[string]bool{}, usages: map[string]usage{}, texts: len(texts)}
	for i, text := range texts {
		r.count(tokensOf(text), i+1)
	}
	for _, p := range people {
		r.learnPerson(p)
	}
	for _, label := range labels {
		r.learnLabel(label)
	}
	for _, text := range texts {
		r.learnText(text)
	}
	var further []string
	for _, text := range texts {
		further = append(further, r.furtherNames(tokensOf(text))...)
	}
	r.learn(likely, further...)
	var nicknames []string
	for name, sure := range r.names {
		if sure == certain {
			nicknames = append(nicknames, Nicknames(name)...)
		}
	}
	r.learn(possible, nicknames...)
	return r
}

func (r *Roll) count(tokens []token, text int) {
	for i, t := range tokens {
		u := r.usages[t.folded]
		if u.lastText != text {
			u.lastText = text
			u.texts++
		}
		if u.capital = u.capital || t.capital; !t.capital {
			u.lowerCase++
			u.noun = u.noun || i > 0 && t.gap == " " && is(tokens[i-1].folded, determiner)
		}
		r.usages[t.folded] = u
	}
}

// everyday reports whether a name's word, in lower case and alone, is better read as an ordinary one.
func (r *Roll) everyday(word string) bool {
	const often = 3
	u, sure := r.usages[word], r.names[word]
	return !onlyAName(word) && (is(word, ordinaryName) || u.noun || sure == possible || sure < certain && u.lowerCase >= often)
}

// named returns how sure it is that a word is a name in the class. A guess that much of the
// class writes about is their subject, like the title of a novel on every cover.
func (r *Roll) named(word string) certainty {
	const fewTexts = 5
	sure := r.names[word]
	if sure > 0 && sure <= likely && r.usages[word].texts > max(fewTexts, r.texts/10) {
		return 0
	}
	return sure
}

var mailAddress = lazy.Regexp(`([\pL\pN._%+-]+)@[\pL\pN-]+(?:\.[\pL\pN-]+)+`)

// Find returns the places of a text that name somebody, in no order, and its e-mail addresses.
func (r *Roll) Find(text string) []similarity.Span {
	tokens := tokensOf(text)
	spans := r.findGlued(tokens)
	for _, run := range r.runs(tokens) {
		names, telling := 0, false
		for _, t := range run {
			if sure := r.named(t.folded); sure > 0 {
				telling = telling || t.capital || !r.everyday(t.folded)
				if sure == certain || is(t.folded, anyName) {
					names++
				}
			}
		}
		if telling || names > 1 {
			spans = append(spans, similarity.Span{Start: run[0].Start, End: run[len(run)-1].End})
		}
	}
	for _, line := range linesOf(tokens) {
		if len(line) == 1 && r.names[line[0].folded] > 0 { // a signature, even "rosa"
			spans = append(spans, line[0].Span)
		} else if _, value, marked := fieldOf(line); marked && len(value) > 0 && r.names[value[0].folded] > 0 {
			spans = append(spans, value[0].Span)
		}
	}
	for _, at := range mailAddresses(text) {
		spans = append(spans, similarity.Span{Start: at[0], End: at[1]})
	}
	return spans
}

func mailAddresses(text string) [][]int {
	if !strings.Contains(text, "@") {
		return nil
	}
	return mailAddress().FindAllStringSubmatchIndex(text, -1)
}

// findGlued finds accounts however they are punctuated, and names that a hyphen breaks.
func (r *Roll) findGlued(tokens []token) (spans []similarity.Span) {
	for i := range tokens {
		word := ""
		for j := i; j < min(len(tokens), i+maxNameTokens) && (j == i || glued(tokens[j-1], tokens[j])); j++ {
			word += tokens[j].folded
			if r.accounts[word] || j > i && r.named(word) > 0 && (tokens[i].capital || !r.everyday(word)) {
				spans = append(spans, similarity.Span{Start: tokens[i].Start, End: tokens[j].End})
			}
		}
	}
	return spans
}

// runs returns the stretches that could each be one name and hold a word of the roll. A word
// that the roll lacks is part of one if it has a capital, is a known name, or lies between two
// names, as a middle name does.
func (r *Roll) runs(tokens []token) (runs [][]token) {
	onRoll := func(t token) bool { return r.named(t.folded) > 0 }
	for _, stretch := range stretches(tokens, follows) {
		inside := make([]bool, len(stretch))
		last := -1 // the latest name, if only what could be a middle name has followed it
		for i, t := range stretch {
			switch {
			case r.names[t.folded] >= inAccount && (t.capital || !r.everyday(t.folded)):
				for between := last + 1; last >= 0 && i-last <= 4 && between < i; between++ {
					inside[between] = true
				}
				last = i
			case !t.filler() && !mayName(t.folded):
				last = -1
				continue
			}
			inside[i] = t.capital || t.filler() || onRoll(t) || onlyAName(t.folded)
		}
		for start, i := 0, 0; i <= len(stretch); i++ {
			if i < len(stretch) && inside[i] {
				continue
			}
			run := stretch[start:i]
			start = i + 1
			if len(run) <= maxNameTokens {
				if slices.ContainsFunc(run, onRoll) {
					runs = append(runs, run)
				}
				continue
			}
			// In a text that is all capitals, only the roll tells a name from its neighbours.
			for _, part := range stretches(run, func(a, b token) bool { return (onRoll(a) || a.filler()) && (onRoll(b) || b.filler()) }) {
				if slices.ContainsFunc(part, onRoll) {
					runs = append(runs, part)
				}
			}
		}
	}
	return runs
}
