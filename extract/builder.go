package extract

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// A gap is what separates two words. Of several in a row, the widest is written.
type gap int

const (
	noGap gap = iota
	wordGap
	lineGap
	paragraphGap
)

// A builder puts together a Document from what a parser meets, so that every format gives
// the same text for the same words.
type builder struct {
	text       []byte
	pending    gap
	paragraph  int // where the open paragraph starts; it is empty if that is len(text)
	quotations quotations
	pages      []int
	hidden     []hiddenText
	asides     []*builder // to follow the open paragraph
}

// write adds visible text. White space in it is a gap between words.
func (b *builder) write(text string) {
	if len(b.text) > rawfile.MaxTextSize {
		return
	}
	for _, r := range norm.NFC.String(text) {
		switch {
		case unicode.IsSpace(r):
			b.separate(wordGap)
		case unicode.IsControl(r), r == '\u00ad', r == 0xFFFE, r == 0xFFFF:
		case 'ﬀ' <= r && r <= 'ﬆ':
			b.flushGap()
			b.text = norm.NFKC.AppendString(b.text, string(r))
		default:
			b.flushGap()
			b.text = utf8.AppendRune(b.text, r)
		}
	}
}

// writeParagraphs adds text in which each line is a paragraph.
func (b *builder) writeParagraphs(text string) {
	for line := range strings.Lines(text) {
		b.write(line)
		b.endParagraph(layout{})
	}
}

func (b *builder) separate(g gap) { b.pending = max(b.pending, g) }

func (b *builder) flushGap() {
	if b.pending == noGap {
		return
	}
	if end := len(b.text); end > 0 {
		b.text = append(b.text, [...]string{wordGap: " ", lineGap: "\n", paragraphGap: "\n\n"}[b.pending]...)
		// What was to start at the end of the text starts after the gap.
		if b.paragraph == end {
			b.paragraph = len(b.text)
		}
		for i := len(b.pages) - 1; i >= 0 && b.pages[i] == end; i-- {
			b.pages[i] = len(b.text)
		}
	}
	b.pending = noGap
}

// endParagraph closes the open paragraph, and writes the asides that it refers to.
func (b *builder) endParagraph(l layout) {
	if end := len(b.text); b.paragraph < end {
		b.quotations.add(Span{b.paragraph, end}, b.text[end-1], l)
	}
	b.hide(" ")
	for _, aside := range b.asides {
		b.separate(paragraphGap)
		b.append(aside)
	}
	b.separate(paragraphGap)
	b.paragraph, b.asides = len(b.text), nil
}

// aside returns a builder for a note or text box, which must not split the sentence that it
// is anchored in.
func (b *builder) aside() *builder {
	aside := &builder{}
	b.asides = append(b.asides, aside)
	return aside
}

// note marks a footnote or endnote in superscript, and returns a builder for its text.
func (b *builder) note(number int) *builder {
	mark := superscript(strconv.Itoa(number))
	b.write(mark)
	note := b.aside()
	note.write(mark + " ")
	return note
}

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹"

// superscript raises a number, and leaves any other text as it is.
func superscript(text string) string {
	if text == "" || strings.Trim(text, "0123456789") != "" {
		return text
	}
	return strings.Map(func(digit rune) rune { return []rune(superscripts)[digit-'0'] }, text)
}

func (b *builder) append(other *builder) {
	other.endParagraph(layout{})
	if len(b.text) > rawfile.MaxTextSize {
		return
	}
	if len(other.text) > 0 {
		b.flushGap()
	}
	for _, h := range other.hidden {
		h.offset, h.page = h.offset+len(b.text), len(b.pages)
		b.hidden = append(b.hidden, h)
	}
	b.text = append(b.text, other.text...)
}

// appendOnce adds headers or footers after the text, leaving out repeats and page numbers.
func (b *builder) appendOnce(parts []*builder) {
	seen := map[string]bool{}
	for _, part := range parts {
		part.endParagraph(layout{})
		numbered := pageNumber.Match(part.text) || pageNumber.MatchString(string(part.text)+" 1")
		if numbered || !bytes.ContainsFunc(part.text, unicode.IsLetter) || seen[string(part.text)] {
			part.text = nil
			for i := range part.hidden {
				part.hidden[i].offset = 0
			}
		}
		seen[string(part.text)] = true
		b.asides = append(b.asides, part)
	}
	b.endParagraph(layout{})
}

func (b *builder) startPage() { b.pages = append(b.pages, len(b.text)) }

// breakPage starts a page unless the last one is still empty: a word processor records a page
// break that the writer asked for, and again where it fell.
func (b *builder) breakPage() {
	if len(b.pages) == 0 {
		b.pages = []int{0}
	}
	if b.pages[len(b.pages)-1] < len(b.text) {
		b.startPage()
	}
}

// maxPageSize is more text than a page holds.
const maxPageSize = 6000

// dropUnlikelyPages forgets the pages of a file that records only some of its page breaks.
func (b *builder) dropUnlikelyPages() {
	for i, start := range b.pages {
		end := len(b.text)
		if i+1 < len(b.pages) {
			end = b.pages[i+1]
		}
		if end-start > maxPageSize {
			b.pages = nil
			return
		}
	}
}

// document returns what was built, with the given flags and those for hidden text.
func (b *builder) document(flags ...Flag) (*Document, error) {
	b.endParagraph(layout{})
	if len(b.text) > rawfile.MaxTextSize || len(b.pages) > maxPages {
		return nil, reason.ErrTooLong
	}
	doc := &Document{Text: string(b.text), Pages: b.pages, Indented: b.quotations.in(len(b.text)), Flags: append(b.hiddenFlags(), flags...)}
	slices.SortStableFunc(doc.Flags, func(a, b Flag) int { return cmp.Compare(a.Offset, b.Offset) })
	return doc, nil
}

// describe sets a document's title and author from what a file says.
func (d *Document) describe(title, author string) {
	tidy := func(text string) string {
		var b builder
		b.write(excerpt(strings.ToValidUTF8(text, ""), 300))
		return string(b.text)
	}
	d.Title, d.Author = tidy(title), tidy(author)
}
