// Package extract turns what students hand in into text.
//
// A [Reader] turns one file into a [Document], or into an error that says why it cannot be
// read: it never gives an empty text, which would clear the student in silence.
//
// Everything but plain text is parsed in child processes, under limits of time and memory.
// They run the calling program again and take over while this package is initialized, so the
// caller has nothing to set up.
package extract

import "sort"

// A Span is a range of bytes in a document's text. End is exclusive.
type Span struct{ Start, End int }

// The kinds of [Flag].
const (
	// HiddenText marks text that a reader of the original cannot see. It is not in
	// Document.Text; Flag.Text holds it.
	HiddenText = "hidden-text"
	// ReplacedCharacters marks words that hold look-alike letters or invisible characters.
	// They stay in Document.Text; Flag.Text holds the first few.
	ReplacedCharacters = "replaced-characters"
	// PagesWithoutText marks a page that is a picture. Flag.Text holds the start of what
	// OCR read there, and is empty when the page was not read.
	PagesWithoutText = "pages-without-text"
)

// A Flag is something about a document that the person who checks it should know.
type Flag struct {
	Kind   string
	Page   int // from 1; 0 where the document has no pages
	Offset int // in Document.Text
	Text   string
}

// A Document is the text of one file.
type Document struct {
	// Text is valid UTF-8. Plain text is unchanged but for its byte-order mark. In other
	// formats a blank line ends a paragraph, and hidden text, running heads, page numbers
	// and line numbers are left out.
	Text string
	// Pages holds the offset at which each page starts, or is nil where the file does not say.
	Pages []int
	// Indented holds the paragraphs that are set off as block quotations, in order.
	Indented []Span
	// Title and Author are what the file says of itself, if anything.
	Title, Author string
	// OCR reports that some of the text was recognized in pictures.
	OCR   bool
	Flags []Flag
}

// page returns the page that holds an offset, or 0 if there are no pages.
func (d *Document) page(offset int) int {
	return sort.SearchInts(d.Pages, offset+1)
}
