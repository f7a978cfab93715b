package reference

import (
	"slices"
	"strconv"
	"strings"

	"github.com/peerdetect/peerdetect/internal/lazy"
	"github.com/peerdetect/peerdetect/similarity"
)

// maxUnlisted works are looked for all over a list. A text that lacks more has no list to speak of.
const maxUnlisted = 300

// A List is a text's references, and how its citations meet them.
type List struct {
	Entries []Entry
	// Citations holds, for each entry, the citations of it.
	Citations [][]similarity.Span
	// Unlisted has the first citation of each work that no entry can be.
	Unlisted []Unlisted
}

// Unlisted is a work that is cited and not listed.
type Unlisted struct {
	similarity.Span
	Mention
}

// Read finds the entries in some stretches of a text, as Find does, and links the text's citations to them.
func Read(text string, lists, citations []similarity.Span) List {
	l := List{Entries: Find(text, lists)}
	l.Citations = make([][]similarity.Span, len(l.Entries))
	x, seen := newIndex(text, lists, l.Entries), map[string]bool{}
	for _, c := range citations {
		written := text[c.Start:c.End]
		linked := x.byLabel(written)
		if len(linked) == 0 {
			if !strings.ContainsAny(written[:1], "([") {
				written = coauthors().FindString(text[max(0, c.Start-60):c.Start]) + written
			}
			for _, m := range Mentions(written) {
				entries := append(x.ofYear(x.byEarlierNames(c), m.Year), x.entriesOf(m)...)
				linked = append(linked, entries...)
				if key := m.Label + m.firstAuthor() + strconv.Itoa(m.Year); len(entries) == 0 && !seen[key] && len(seen) < maxUnlisted && x.isCitation(m, c) {
					if seen[key] = true; !x.mayList(m) && len(x.byEarlierNames(c)) == 0 {
						l.Unlisted = append(l.Unlisted, Unlisted{c, m})
					}
				}
			}
		}
		slices.Sort(linked)
		for _, i := range slices.Compact(linked) {
			l.Citations[i] = append(l.Citations[i], c)
		}
	}
	return l
}

// index is a reference list, arranged for look-up.
type index struct {
	text    string
	entries []Entry
	labels  map[string][]int // by their letters and digits
	authors map[string][]int // by each word
	words   [][]string       // of each entry
	// openings has the words that may be of entries which were not recognised.
	openings []string
	highest  int // of the numbers that open entries
}

func newIndex(text string, lists []similarity.Span, entries []Entry) *index {
	x := &index{text: text, entries: entries, labels: map[string][]int{}, authors: map[string][]int{}}
	for i, e := range entries {
		if key := strings.TrimLeft(strings.Join(Words(e.Label), ""), "0"); key != "" {
			x.labels[key] = append(x.labels[key], i)
		}
		if n, err := strconv.Atoi(e.Label); err == nil && e.Text[0] == '[' {
			x.highest = max(x.highest, n)
		}
		name := e.Author
		if name == "" {
			name = e.Title
		}
		for _, word := range Words(name + " " + e.Label) {
			x.authors[word] = append(x.authors[word], i)
		}
		x.words = append(x.words, Words(e.Text))
	}
	// What lies in or beside a list and is no entry may still be one.
	const reach, opening = 1500, 60
	for _, list := range lists {
		from := list.Start
		for _, e := range entries {
			if e.Start >= from && e.End <= list.End {
				x.openings, from = append(x.openings, Words(text[from:e.Start])...), e.End
			}
		}
		x.openings = append(x.openings, Words(text[from:list.End])...)
		if heading().MatchString(text[list.Start:list.End]) {
			x.openings = append(x.openings, Words(text[list.End:min(len(text), list.End+3*reach)])...)
		}
		for line := range strings.Lines(text[max(0, list.Start-reach):min(len(text), list.End+reach)]) {
			if line = line[:min(len(line), opening)]; label().MatchString(line) && line[0] != '(' || readPeople(line).marked || opensShouted().MatchString(line) || opensDated().MatchString(line) && hasAddress(line) {
				first, _, _ := strings.Cut(line, ",")
				x.openings = append(x.openings, Words(first)...)
			}
		}
	}
	return x
}

// byLabel returns the entries of a keyed citation, or of a footnote's mark.
func (x *index) byLabel(citation string) []int {
	entries := x.labels[similarity.Fold(citation)]
	if numbers().MatchString(citation) {
		return nil // "[1, 2]" is not "[12]"
	}
	return entries
}

func (x *index) entriesOf(m Mention) []int {
	if m.Label != "" {
		return x.labels[m.Label]
	}
	entries := x.authors[m.firstAuthor()]
	if dated := x.ofYear(entries, m.Year); len(dated) > 0 {
		return dated
	}
	return entries
}

func (x *index) ofYear(entries []int, year int) []int {
	return slices.DeleteFunc(slices.Clone(entries), func(i int) bool { return x.entries[i].Year != year })
}

var (
	// introduces comes before an author's name in a sentence, and reports comes after.
	introduces = lazy.Regexp(`(?i)\b(?:segundo|conforme|de acordo com|para|por|according to|by|según|de acuerdo con) (?:\p{Lu}\pL+(?:,| e| and| y| &) )*$`)
	reports    = lazy.Regexp(`^(?i),? (?:também |ainda |also )?(?:afirm|defin|argu|apont|explic|destac|prop[õoô]|ressalt|diz|descre|describ|consider|suger|suggest|apresent|present|mostr|show|defend|conclu|state|claim|relat|observ|cit)`)
	// coauthors precede the last name in "Silva e Souza (2020)".
	coauthors     = lazy.Regexp(`\p{Lu}\pL+ (?:e|and|y|&) $`)
	authorsBefore = lazy.Regexp(`(?:\p{Lu}\pL+[,;]?(?: e| and| y| &)? )+$`)
	// caption is where a student gives their own figure a source, or a place and a date.
	caption = lazy.Regexp(`(?i)\b(?:autor\w*|author\w*|pr[óo]pri[oa]|elabora\w+|pesquisa|acervo|acess\w+|entrevista\w*|lei|decreto|portaria|resolução|vers[ãi]on?|edição|ano|copa|janeiro|paulo)\b`)
)

// isCitation tells a citation from the other things that are written like one: "Windows (2000)",
// an interval "[0, 1]", a figure's credit.
func (x *index) isCitation(m Mention, c similarity.Span) bool {
	written, before, after := x.text[c.Start:c.End], x.text[max(0, c.Start-80):c.Start], x.text[c.End:min(len(x.text), c.End+40)]
	if m.Label != "" {
		n, _ := strconv.Atoi(m.Label)
		return x.highest > 2 && n <= x.highest+3 && strings.HasSuffix(before, " ") && !strings.ContainsAny(before[max(0, len(before)-3):], "=:{(")
	}
	if len(m.Names) > 4 || len(m.Names[0]) < 3 && isShouted(m.Names[0]) || caption().MatchString(strings.Join(m.Names, " ")) || secondHand().MatchString(after[:min(len(after), 16)]) || strings.HasSuffix(before, "citando ") {
		return false
	}
	if written[0] != '(' && written[0] != '[' {
		return strings.Contains(written, " et ") || strings.Contains(written, "p.") || introduces().MatchString(before) || reports().MatchString(after)
	}
	// Words in lower case make it a remark.
	return !slices.ContainsFunc(tokensOf(written), func(t token) bool {
		return len(t.word) > 4 && t.word == strings.ToLower(t.word) && !isYear(t.word) && !slices.Contains([]string{"grifo", "nosso", "nossa", "tradução"}, t.word)
	})
}

// byEarlierNames returns the entries of the names that lead up to one in a sentence, which may be
// the last of several: "Silva, Lima e Souza (2020)".
func (x *index) byEarlierNames(c similarity.Span) (entries []int) {
	if strings.ContainsAny(x.text[c.Start:c.Start+1], "([") {
		return nil
	}
	for _, name := range Words(authorsBefore().FindString(x.text[max(0, c.Start-80):c.Start])) {
		if len(name) > 2 {
			entries = append(entries, x.authors[name]...)
		}
	}
	return entries
}

// mayList reports whether the list may hold a work under another spelling, an acronym, a later
// author's name, or in a line that was not read as an entry.
func (x *index) mayList(m Mention) bool {
	if m.Label != "" {
		return slices.Contains(x.openings, m.Label) || strings.Contains(x.text, "\n["+m.Label+"]") ||
			slices.ContainsFunc(x.entries, func(e Entry) bool { return strings.Contains(e.Text, m.String()) })
	}
	for _, name := range Words(strings.Join(m.Names, " ")) {
		alike := func(word string) bool {
			// "Lima et al." may have lost its space.
			return word == name || word+"et" == name || len(name) > 3 && (strings.Contains(word, name) || Alike(word, name))
		}
		if slices.ContainsFunc(x.openings, alike) || len(x.authors[name]) > 0 {
			return true
		}
		for i, e := range x.entries {
			words := x.words[i]
			if slices.ContainsFunc(words, alike) || len(name) > 5 && strings.Contains(strings.Join(words, ""), name) || len(name) > 2 && strings.Contains(initialsOf(e.Text), name) && isShouted(m.Names[0]) && !e.Personal {
				return true
			}
		}
	}
	return false
}

// initialsOf returns the acronym that a text's capitalised words would make.
func initialsOf(text string) string {
	var initials strings.Builder
	for _, t := range tokensOf(text) {
		if t.isName() && !t.isParticle() {
			initials.WriteString(similarity.Fold(string([]rune(t.word)[:1])))
		}
	}
	return initials.String()
}

// Alike reports whether two folded words or titles differ by no more than slips of typing: one
// in every six letters or so.
func Alike(a, b string) bool {
	slips := (max(len(a), len(b)) + 2) / 7
	if a == b || slips == 0 || len(a)-len(b) > slips || len(b)-len(a) > slips {
		return a == b
	}
	// The distance of Damerau and Levenshtein, three rows at a time.
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range len(b) {
			if row[j+1] = min(above[j], above[j+1], row[j]) + 1; a[i] == b[j] {
				row[j+1] = above[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)] <= slips
}
