// Package parts knows the parts of a document that are nobody's own writing, such as its
// cover, its contents and its references, from the text alone. See docs/parts.md.
package parts

import (
	"slices"
	"strings"
)

// Role says what a part of a document is.
type Role string

// The parts that are set aside.
const (
	Cover            Role = "cover"
	CatalogueCard    Role = "catalogue-card"
	Approval         Role = "approval"
	Declaration      Role = "declaration"
	Acknowledgements Role = "acknowledgements" // with the dedication and the epigraph
	Contents         Role = "contents"
	Lists            Role = "lists" // of figures, tables and abbreviations
	Letterhead       Role = "letterhead"
	References       Role = "references" // lists, and footnotes that are references
)

// Aside is a stretch of a text, in bytes, that is set aside.
type Aside struct {
	Start, End int
	Role       Role
}

// Find returns the parts of one file's text that are set aside: in order, disjoint and on
// word boundaries. pages holds the offset at which each page starts, and may be nil.
func Find(text string, pages []int) []Aside {
	d := &document{text: text, lexicon: sharedLexicon()}
	d.split(pages)
	d.findContents()
	d.findFrontMatter()
	d.findReferences()
	d.findLetterheads()
	return d.merged()
}

type span struct{ start, end int }

type document struct {
	text    string
	lexicon lexicon
	blocks  []block
	asides  []Aside
}

func (d *document) of(s span) string { return d.text[s.start:s.end] }

// setAside marks all or some of block i.
func (d *document) setAside(i int, s span, role Role) {
	d.blocks[i].taken = true
	if n := len(d.asides); n > 0 && d.asides[n-1].Role == role && d.asides[n-1].End+1 == s.start {
		d.asides[n-1].End = s.end
		return
	}
	d.asides = append(d.asides, Aside{Start: s.start, End: s.end, Role: role})
}

func (d *document) take(i int, role Role) { d.setAside(i, d.blocks[i].span, role) }

// merged orders the asides and joins neighbours of one role.
func (d *document) merged() []Aside {
	slices.SortStableFunc(d.asides, func(a, b Aside) int { return a.Start - b.Start })
	var out []Aside
	for _, a := range d.asides {
		if len(out) > 0 {
			last := &out[len(out)-1]
			a.Start = max(a.Start, last.End)
			if a.Start >= a.End {
				continue
			}
			if last.Role == a.Role && strings.TrimSpace(d.text[last.End:a.Start]) == "" {
				last.End = a.End
				continue
			}
		}
		out = append(out, a)
	}
	return out
}
