// Package parts knows the parts of a document that are nobody's own writing, such as its
// cover, its contents and its references, from the text alone. See docs/parts.md.
package parts

// Role says what a part of a document is.
type Role string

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
	return nil
}
