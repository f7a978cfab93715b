package i18n

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const (
	joiner = "; "
	// A message may come from another peer, so the work that it can cause is bounded.
	maxMessageBytes = 16 << 10
	maxDepth        = 8
	// maxClauses is how many "; "-separated clauses one format may have.
	maxClauses = 3
)

// Message translates a sentence that the back end has already formatted: an error, a
// stage's detail, a reason. It finds the format that produced the sentence, and does the
// same for wrapped errors and for sentences joined by "; " or by new lines. What it does
// not recognise stays in English.
func (t *Translator) Message(english string) string {
	if len(t.catalogue()) == 0 || len(english) > maxMessageBytes {
		return english
	}
	lines := strings.Split(english, "\n")
	for i, line := range lines {
		lines[i] = t.sentences(line, 0)
	}
	return strings.Join(lines, "\n")
}

func (t *Translator) sentences(s string, depth int) string {
	if depth > maxDepth {
		return s
	}
	var done []string
	for clauses := strings.Split(s, joiner); len(clauses) > 0; {
		translated, used := t.firstSentence(clauses, depth)
		done = append(done, translated)
		clauses = clauses[used:]
	}
	return strings.Join(done, joiner)
}

// firstSentence translates the sentence that the clauses start with, and says how many it took.
func (t *Translator) firstSentence(clauses []string, depth int) (string, int) {
	for n := min(maxClauses, len(clauses)); n > 0; n-- {
		if translated, ok := t.sentence(strings.Join(clauses[:n], joiner), n, depth); ok {
			return translated, n
		}
	}
	// "%s: %w" and the like have nothing to translate but the wrapped error.
	if context, cause, ok := strings.Cut(clauses[0], ": "); ok {
		if translated, ok := t.sentence(context, 1, depth); ok && strings.Contains(context, " ") {
			context = translated
		}
		return context + ": " + t.sentences(cause, depth+1), 1
	}
	return clauses[0], 1
}

func (t *Translator) sentence(s string, clauses, depth int) (string, bool) {
	if translated, ok := t.catalogue()[s]; ok && !strings.Contains(s, "%") {
		return translated, true
	}
	for _, p := range t.patterns() {
		values := p.match(s)
		if values == nil || !t.accountsFor(p, values[len(values)-1], clauses, depth) {
			continue
		}
		arguments := map[int]string{}
		for i, v := range p.english.verbs {
			arguments[v.argument] = values[i+1]
			// One word under %s is a name, even when it reads like a label of ours.
			if v.letter == 'w' || v.letter == 'v' || v.letter == 's' && strings.Contains(values[i+1], " ") {
				arguments[v.argument] = t.sentences(values[i+1], depth+1)
			}
		}
		return p.translated.fill(arguments), true
	}
	return "", false
}

// accountsFor reports whether a pattern has that many clauses, with those of the one sentence
// that its last verb may wrap.
func (t *Translator) accountsFor(p pattern, last string, clauses, depth int) bool {
	wrapped := clauses - strings.Count(p.literal, joiner)
	if wrapped <= 1 || depth > maxDepth || strings.Count(last, joiner) != wrapped-1 {
		return wrapped == 1
	}
	_, known := t.sentence(last, wrapped, depth+1)
	return known
}

// A pattern recognises the sentences that one format produces.
type pattern struct {
	english, translated format
	literal             string // the format without its verbs
	expression          func() *regexp.Regexp
}

// patternsOf returns the catalogue's patterns, the most specific first.
func patternsOf(catalogue map[string]string) []pattern {
	var patterns []pattern
	for english, translated := range catalogue {
		f := parseFormat(english)
		if !strings.Contains(english, "%") || f.isVague() {
			continue
		}
		patterns = append(patterns, pattern{f, parseFormat(translated), strings.Join(f.literals, ""), sync.OnceValue(f.compile)})
	}
	slices.SortFunc(patterns, func(a, b pattern) int {
		return cmp.Or(len(b.literal)-len(a.literal), slices.Compare(a.english.literals, b.english.literals),
			slices.CompareFunc(a.english.verbs, b.english.verbs, func(v, w verb) int { return cmp.Compare(v.letter, w.letter) }))
	})
	return patterns
}

// match returns s and the text of each verb in it, or nil.
func (p pattern) match(s string) []string {
	for _, literal := range p.english.literals {
		if !strings.Contains(s, literal) {
			return nil
		}
	}
	return p.expression().FindStringSubmatch(s)
}

// isVague reports whether a format, like "%s of %s", would fit sentences that it never produced.
func (f format) isVague() bool {
	words := strings.FieldsFunc(strings.Join(f.literals, " "), func(r rune) bool { return !unicode.IsLetter(r) })
	return len(words) < 2 && !strings.Contains(f.literals[len(f.verbs)], "(") && len(f.verbs) > 0 && f.literals[0] == "" && f.verbs[0].letter != 'd'
}

func (f format) compile() *regexp.Regexp {
	expression := "^"
	for i, v := range f.verbs {
		value := `(.*?)`
		switch v.letter {
		case 'd', 'f', 'g':
			value = `(-?[0-9.]+)`
		case 'q':
			value = `("(?:[^"\\]|\\.)*")`
		}
		expression += regexp.QuoteMeta(f.literals[i]) + value
	}
	return regexp.MustCompile(expression + regexp.QuoteMeta(f.literals[len(f.verbs)]) + "$")
}
