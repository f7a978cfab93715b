package person

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Blank stands where a name was erased.
const Blank = "—"

// An Eraser takes one name out of labels, such as titles and paths.
type Eraser struct {
	name   string
	longer []string
}

// NewEraser returns an Eraser that spares the names of others: Ana Silva Costa is not Ana Silva.
func NewEraser(name string, others []Person) Eraser {
	e := Eraser{name: name}
	for _, other := range others {
		if Mentions(other.Name, name) {
			e.longer = append(e.longer, other.Name)
		}
	}
	return e
}

// Apply returns the label with Blank where the name stood.
func (e Eraser) Apply(label string) string {
	if slices.ContainsFunc(e.longer, func(name string) bool { return Mentions(label, name) }) {
		return label
	}
	return without(label, e.name)
}

// IsFullName reports whether a name has more than one word.
func IsFullName(name string) bool { return strings.Contains(Fold(name), " ") }

// Mentions reports whether a text holds a whole name: whatever its case, accents and separators,
// with the surnames first or last, and also run together as in a file's name.
func Mentions(text, name string) bool { return without(text, name) != text }

func without(text, name string) string {
	parts := strings.Fields(Fold(name))
	forms := map[string]bool{}
	for cut := range parts {
		forms[strings.Join(slices.Concat(parts[cut:], parts[:cut]), "")] = true
	}
	size := len(strings.Join(parts, ""))
	return replace(text, func(words []word) int {
		joined := ""
		for n := 0; n < len(words) && len(joined) < size; n++ {
			if joined += words[n].folded; forms[joined] {
				return n + 1
			}
		}
		return 0
	})
}

// WithoutWordsOf returns a text with Blank for each word of a name, but for particles such as "da".
func WithoutWordsOf(text, name string) string {
	parts := strings.Fields(Fold(name))
	return replace(text, func(words []word) int {
		if len(words[0].folded) > 2 && slices.Contains(parts, words[0].folded) {
			return 1
		}
		return 0
	})
}

// A word is a run of letters, or one of digits.
type word struct {
	start, end int
	folded     string
}

func wordsOf(text string) []word {
	var words []word
	wasDigit := false
	for i, r := range text {
		if !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mn) {
			continue
		}
		if last := len(words) - 1; last < 0 || words[last].end != i || unicode.IsDigit(r) != wasDigit {
			words = append(words, word{start: i})
		}
		words[len(words)-1].end, wasDigit = i+utf8.RuneLen(r), unicode.IsDigit(r)
	}
	for i, w := range words {
		words[i].folded = Fold(text[w.start:w.end])
	}
	return words
}

// replace blanks the stretches that match finds. It is given the words from each one on, and
// returns how many of them go.
func replace(text string, match func([]word) int) string {
	var out strings.Builder
	at := 0
	for words := wordsOf(text); len(words) > 0; {
		n := match(words)
		if n > 0 {
			out.WriteString(text[at:words[0].start] + Blank)
			at = words[n-1].end
		}
		words = words[max(n, 1):]
	}
	return out.String() + text[at:]
}
