// Package roll finds the names of a class in text, so that a report can hide them.
package roll

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/lazy"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
)

// A Roll finds students' names in text, however they are written: in part, in another order,
// without accents, or run together as in a file's name. In doubt it hides too much.
type Roll struct {
	Blank  string               // stands for a name that has no alias
	people map[string][]*bearer // by each word of their names
	hides  bool                 // someone on the roll is hidden
}

// A bearer is someone on the roll.
type bearer struct {
	parts []string // the folded words of the name, and its nicknames
	words []string // those, and the ways of running them together
	alias string
	shown bool
}

// Mention is a hidden name in a text.
type Mention struct {
	result.Span
	alias string // "" unless only one student fits
}

var (
	// nameWord ends at a capital inside a word, and goes on over a hyphen that ends a line.
	nameWord = lazy.Regexp(`(?:[\p{Lu}\pM]+|\pL)(?:(?:\x{ad}|-\r?\n)?[\p{Ll}\p{Lo}\pM])*|\d+`)
	address  = lazy.Regexp(`[\pL\d._+-]+@[\pL\d-]+(?:\.[\pL\d-]+)+`)
	// nobody matches the words that names of people and of files hold, but that identify no one.
	nobody = lazy.Regexp(`^(?:.|\d{1,4}|d[aeiou]s?|del|der|van|von|l[ae]|el|an|as|os|em|n[ao]|in|of|on|to|and|the|` +
		`essay|paper|assignment|homework|report|thesis|draft|final|version|copy|attempt|late|student|participant|group|` +
		`file|document|text|submission|trabalho|redacao|artigo|atividade|tarefa|relatorio|resenha|ensaio|tcc|tese|` +
		`rascunho|versao|copia|tentativa|alun[ao]|estudante|participante|grupo|arquivo|documento|texto|entrega)$`)
)

// New returns an empty roll, which writes blank for a name that has no alias.
func New(blank string) *Roll { return &Roll{Blank: blank, people: map[string][]*bearer{}} }

func foldWord(word string) string { return strings.ReplaceAll(person.Fold(word), " ", "") }

// Add puts a name on the roll. One that is shown protects its words from a namesake's hiding.
func (r *Roll) Add(name, alias string, shown bool) {
	var words []string
	for _, word := range nameWord().FindAllString(name, 12) {
		if word = foldWord(word); !nobody().MatchString(word) {
			words = append(words, word)
		}
	}
	if len(words) == 0 {
		return
	}
	p := &bearer{parts: words, words: slices.Clone(words), alias: alias, shown: shown}
	p.words = append(p.words, foldWord(name), strings.Join(words, ""))
	for i, first := range words {
		for _, second := range words[i+1:] {
			p.words = append(p.words, first+second, second+first)
		}
	}
	if !shown { // or a nickname would protect a classmate who has it for a name
		nicknames := person.Nicknames(words[0])
		p.parts, p.words = slices.Concat(words, nicknames), append(p.words, nicknames...)
	}
	slices.Sort(p.words)
	p.words = slices.Compact(p.words)
	for _, word := range p.words {
		r.people[word] = append(r.people[word], p)
	}
	r.hides = r.hides || !shown
}

// Has reports whether somebody on the roll has every word of a folded name.
func (r *Roll) Has(name string) bool {
	words := slices.DeleteFunc(strings.Fields(name), nobody().MatchString)
	return len(words) > 0 && slices.ContainsFunc(r.people[words[0]], func(p *bearer) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(p.parts, word) })
	})
}

// LooksLikeName reports whether a document's title may be its author's name.
func LooksLikeName(title string) bool {
	words := strings.Fields(title)
	return len(words) <= 6 && (len(words) == 1 ||
		!slices.ContainsFunc(words, func(w string) bool { return startsLower(w) && !nobody().MatchString(foldWord(w)) }))
}

func startsLower(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLower(first)
}

type foldedWord struct {
	result.Span
	folded  string
	capital bool
}

// Find returns the mentions of hidden names, in order. In prose a lone word is a name only with
// a capital, so that a student called Rosa does not take the roses out of an essay.
func (r *Roll) Find(text string, prose bool) []Mention {
	if !r.hides {
		return nil
	}
	var words []foldedWord
	for _, at := range nameWord().FindAllStringIndex(text, -1) {
		words = append(words, foldedWord{result.Span{Start: at[0], End: at[1]}, foldWord(text[at[0]:at[1]]), !startsLower(text[at[0]:])})
	}
	var found []Mention
	for len(words) > 0 {
		length, fits := r.nameAt(words)
		span := result.Span{Start: words[0].Start, End: words[max(length, 1)-1].End}
		common := prose && length == 1 && !words[0].capital &&
			slices.ContainsFunc(fits, func(p *bearer) bool { return slices.Contains(p.parts, words[0].folded) })
		if length > 0 && !common && !slices.ContainsFunc(fits, func(p *bearer) bool { return p.shown }) {
			m := Mention{Span: span}
			if !slices.ContainsFunc(fits, func(p *bearer) bool { return p.alias != fits[0].alias }) {
				m.alias = fits[0].alias
			}
			found = append(found, m)
		}
		words = words[max(length, 1):]
	}
	return withAddresses(text, found)
}

// nameAt returns how many of the words make up the longest name that they start with, and whose
// it may be.
func (r *Roll) nameAt(words []foldedWord) (length int, fits []*bearer) {
	const widestGap, longestName = 3, 8
	first := words[0]
	if fits = r.people[first.folded]; len(fits) == 0 && (!first.capital || nobody().MatchString(first.folded)) {
		return 0, nil
	}
	length = min(len(fits), 1)
	for i := 1; i < min(len(words), longestName) && words[i].Start-words[i-1].End <= widestGap; i++ {
		word := words[i].folded
		if word == first.folded {
			break
		}
		still := slices.DeleteFunc(slices.Clone(fits), func(p *bearer) bool { return !slices.Contains(p.words, word) })
		if length == 0 && words[i].capital {
			// Canvas knows João Pedro da Silva only as "silvajoao".
			still = slices.Concat(r.people[first.folded+word], r.people[word+first.folded])
		}
		if len(still) > 0 {
			length, fits = i+1, still
		} else if (length > 0 || !words[i].capital) && !nobody().MatchString(word) {
			break
		}
	}
	return length, fits
}

// withAddresses adds e-mail addresses, which spell names in ways of their own.
func withAddresses(text string, found []Mention) []Mention {
	if !strings.Contains(text, "@") {
		return found
	}
	for _, at := range address().FindAllStringIndex(text, -1) {
		found = append(found, Mention{Span: result.Span{Start: at[0], End: at[1]}})
	}
	slices.SortStableFunc(found, func(a, b Mention) int { return a.Start - b.Start })
	var merged []Mention
	for _, m := range found {
		if last := len(merged) - 1; last >= 0 && m.Start < merged[last].End {
			merged[last].End = max(merged[last].End, m.End)
		} else {
			merged = append(merged, m)
		}
	}
	return merged
}

// Replace puts an alias, or the blank, in the place of each hidden name.
func (r *Roll) Replace(text string) string {
	var out strings.Builder
	at := 0
	for _, m := range r.Find(text, false) {
		if m.alias == "" {
			m.alias = r.Blank
		}
		out.WriteString(text[at:m.Start] + "[" + m.alias + "]")
		at = m.End
	}
	return out.String() + text[at:]
}
