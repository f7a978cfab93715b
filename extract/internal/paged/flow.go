package paged

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
)

// assemble makes a document of pages.
func (r *Reader) assemble(pages []page) (*compose.Document, error) {
	for i := range pages {
		pages[i].dropLineNumbers()
	}
	dropRunningHeads(pages)
	size := bodySize(pages)
	for i := range pages {
		p := &pages[i]
		p.splitColumns()
		end := footnotesAt(p.lines, size)
		p.lines, p.footnotes = p.lines[:end], p.lines[end:]
	}
	f := flow{hyphens: newHyphens(pages), margin: leftMargin(pages), size: size}
	for i := range pages {
		f.writePage(&pages[i])
	}
	f.closeParagraph()
	flags, err := r.flagPictures(pages, &f.Builder)
	if err != nil {
		return nil, err
	}
	doc, err := f.Document(flags...)
	if err == nil {
		doc.OCR = slices.ContainsFunc(pages, func(p page) bool { return p.state == pageRecognized || p.partlyRecognized })
		if flag, found := flagWedges(pages, doc); found {
			doc.Flags = append(doc.Flags, flag)
		}
	}
	return doc, err
}

// A flow turns lines back into paragraphs.
type flow struct {
	compose.Builder
	hyphens *hyphens
	margin  float64
	size    float64 // of the body's type
	notes   bool    // the lines are footnotes

	previous     *line
	room         float64 // what the previous line left unused
	pageCutShort bool    // the previous page
	block        block
	setOff       float64 // where the previous paragraph starts, if it was indented and in small type
}

// A block is the shape of the open paragraph.
type block struct {
	lines     int
	firstLeft float64
	size      float64
	minLeft   float64
	maxLeft   float64
	widest    float64
	beside    bool // another column is to its left
}

func (f *flow) writePage(p *page) {
	if len(p.lines) == 0 {
		f.StartPage()
	}
	leading := usualLeading(p.lines)
	for i := range p.lines {
		l := &p.lines[i]
		room := roomAfter(p.lines, i)
		f.join(l, room, i == 0, leading)
		if i == 0 {
			f.StartPage()
		}
		for j, w := range l.words {
			if w.hidden != "" {
				f.Hide(w.hidden)
			}
			if j > 0 {
				f.Separate(compose.WordGap)
			}
			f.Write(w.text)
		}
		f.extendBlock(l, p)
		f.previous, f.room = l, room
	}
	f.pageCutShort = p.isCutShort()
	if f.Hide(p.hidden); len(p.footnotes) > 0 {
		// They wait for the end of the paragraph, which may be on the next page.
		notes := &flow{hyphens: f.hyphens, margin: f.margin, notes: true}
		notes.writePage(&page{lines: p.footnotes})
		f.AddAside(&notes.Builder)
	}
}

// join writes what stands between the previous line and l.
func (f *flow) join(l *line, room float64, newPage bool, leading float64) {
	previous := f.previous
	if previous == nil {
		return
	}
	end, start := previous.last().text, l.words[0].text
	drop := l.baseline - previous.baseline
	resized := math.Abs(l.size-previous.size) > 0.08*l.size
	if isBroken(end, start) && !(resized && (newPage || drop > 2*l.size)) {
		if f.hyphens.isSoft(end, start) {
			f.TrimEnd(hyphenMarks)
		}
		return
	}
	first, _ := utf8.DecodeRuneInString(start)
	final, _ := utf8.DecodeLastRuneInString(end)
	ended := strings.ContainsRune(`.!?:”"»)]`, final) && !unicode.IsLower(first)
	short := f.room > l.words[0].right-l.words[0].left+2*l.size
	apart := !newPage && drop > 1.25*leading*l.size
	shifted := (drop > 0 || newPage) && math.Abs(l.left()-previous.left()) > l.size && (f.block.lines > 1 || l.left() > previous.left())
	switch {
	case l.typed, previous.typed, l.tilted != previous.tilted, resized && !unicode.IsLower(first), apart && (ended || !unicode.IsLower(first)), short && !unicode.IsLower(first), shifted && ended:
		f.closeParagraph()
	case !unicode.IsLower(first) && !l.tilted && f.startsAfresh(l, room, newPage, ended):
		f.closeParagraph()
	case short:
		f.Separate(compose.LineGap)
	default:
		f.Separate(compose.WordGap)
	}
}

func (f *flow) extendBlock(l *line, p *page) {
	b := &f.block
	if b.lines == 0 {
		*b = block{firstLeft: l.left(), size: l.size, minLeft: l.left(), maxLeft: l.left()}
	}
	b.lines++
	b.minLeft, b.maxLeft, b.widest = min(b.minLeft, l.left()), max(b.maxLeft, l.left()), max(b.widest, l.right()-l.left())
	b.beside = b.beside || l.pictured // where a picture lies says nothing of quoting
	if b.lines <= 3 && l.left() > f.margin+compose.ShallowIndent && len(p.lines) < 500 {
		b.beside = b.beside || l.tilted || slices.ContainsFunc(p.lines, func(other line) bool {
			return !other.tilted && other.right() < l.left() && math.Abs(other.baseline-l.baseline) < 3*l.size && other.right()-other.left() > 8*l.size
		})
	}
}

// closeParagraph ends a paragraph. Its indent counts if it has several long lines that all
// start at one place, and is in the first column. Small type may also have a first-line indent,
// and go on in paragraphs of one line, as the items of a statute do.
func (f *flow) closeParagraph() {
	const minWidth, maxIndent = 180, 170
	var set compose.Layout
	b := f.block
	small := b.lines > 0 && b.size < 0.95*f.size
	aligned := b.maxLeft-b.minLeft < 4 || small && b.firstLeft == b.maxLeft && b.maxLeft-b.minLeft < 40
	goesOn := small && f.setOff > 0 && math.Abs(b.minLeft-f.setOff) < 2
	f.setOff = 0
	if (b.lines >= 2 && b.widest > minWidth || goesOn) && aligned && !b.beside && b.minLeft-f.margin < maxIndent {
		if set.Indent = b.minLeft - f.margin; small && set.Indent >= compose.ShallowIndent {
			f.setOff = b.minLeft
		}
	}
	f.EndParagraph(set)
	f.block = block{}
}

// roomAfter returns how far a line stops short of the lines around it in its column.
func roomAfter(lines []line, i int) float64 {
	l := &lines[i]
	right := l.right()
	for j := max(i-3, 0); j < min(i+4, len(lines)); j++ {
		if other := &lines[j]; !other.tilted && other.left() < l.right() && other.right() > l.left() {
			right = max(right, other.right())
		}
	}
	return right - l.right()
}

// usualLeading returns the distance between the lines of a paragraph, over their size.
func usualLeading(lines []line) float64 {
	var steps []float64
	for i := 1; i < len(lines); i++ {
		if step := (lines[i].baseline - lines[i-1].baseline) / lines[i].size; step > 0.8 && step < 2.6 && len(lines[i-1].words) > 4 {
			steps = append(steps, step)
		}
	}
	return quantile(steps, 0.5, 1.2)
}

// leftMargin returns where the text starts: the leftmost place at which a fair share of the
// long lines do. Where odd and even pages differ, neither is far enough in to be a quotation.
func leftMargin(pages []page) float64 {
	var lefts []float64
	for _, p := range pages {
		for _, l := range p.lines {
			if !l.tilted && len(l.words) > 4 {
				lefts = append(lefts, l.left())
			}
		}
	}
	return quantile(lefts, 0.125, 0)
}
