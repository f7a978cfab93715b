package pdf

import (
	"slices"
	"strconv"

	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
)

const cellPadding, bandPadding = 4, 2.5

// A strand is a column of rows that is set beside others.
type strand struct {
	rows     []row
	x, width float64
	right    bool
}

func (p *printer) strand(l doc.Line, size, x, width float64) strand {
	return strand{rows: p.wrap(l, size, width-2*cellPadding), x: x + cellPadding, width: width - 2*cellPadding}
}

func tallest(strands []strand) float64 {
	height := 0.0
	for _, s := range strands {
		height = max(height, heightOf(s.rows))
	}
	return height
}

// band sets strands side by side, over as many pages as they take. behind draws what lies under
// each page's part, and resume, if not nil, starts each further page.
func (p *printer) band(strands []strand, behind func(height float64), resume func()) {
	strands = slices.Clone(strands)
	for {
		here, more := slices.Clone(strands), false
		for i, s := range strands {
			n := 0
			for room := p.bottom - p.y - 2*bandPadding; n < len(s.rows) && s.rows[n].height <= room; n++ {
				room -= s.rows[n].height
			}
			here[i].rows, strands[i].rows = s.rows[:n], s.rows[n:]
			more = more || n < len(s.rows)
		}
		height := tallest(here) + 2*bandPadding
		behind(height)
		for _, s := range here {
			y := p.y + bandPadding
			for _, r := range s.rows {
				if s.right {
					p.row(r, s.x+s.width-r.width, y)
				} else {
					p.row(r, s.x, y)
				}
				y += r.height
			}
		}
		if p.y += height; !more {
			return
		}
		if p.newPage(); resume != nil {
			resume()
		}
	}
}

// paper returns a band's background of one colour.
func (p *printer) paper(c rgb) func(float64) {
	return func(height float64) { p.fill(c, margin, p.y, textWidth, height) }
}

func (p *printer) box(l doc.Line, paper, edge rgb) {
	text := []strand{p.strand(l, bodySize, margin+5, textWidth-5)}
	p.need(min(tallest(text), 80) + blockGap)
	p.band(text, func(height float64) {
		p.paper(paper)(height)
		p.fill(edge, margin, p.y, 3, height)
	}, nil)
}

func (p *printer) table(t *doc.Table) {
	width := textWidth
	if t.PageTitle != "" {
		width -= 36
	}
	cells := func(lines []doc.Line) []strand {
		strands, x := make([]strand, len(lines)), float64(margin)
		for i, c := range t.Columns {
			strands[i] = p.strand(lines[i], denseSize, x, width*c.Width/100)
			strands[i].right, x = c.Right, x+width*c.Width/100
		}
		return strands
	}
	head := func() {
		if !t.Headed() {
			return
		}
		var titles []doc.Line
		for _, c := range t.Columns {
			titles = append(titles, doc.Toned(doc.Strong, c.Title))
		}
		top := p.y
		p.band(cells(titles), p.paper(shade), nil)
		p.aligned(doc.Toned(doc.Strong, t.PageTitle), denseSize, margin+textWidth-cellPadding, top+bandPadding, 1)
	}
	for i, lines := range t.Rows {
		strands := cells(lines)
		room := min(tallest(strands), 120) + blockGap
		if i == 0 {
			room += 3 * denseSize
		}
		if p.need(room) || i == 0 {
			head()
		}
		if t.PageTitle != "" {
			p.references = append(p.references, reference{anchor: lines[0][0].Link, page: p.pdf.PageNo(), y: p.y + bandPadding})
		}
		p.band(strands, func(height float64) { p.fill(ruleColor, margin, p.y+height-0.5, textWidth, 0.5) }, head)
	}
}

func (p *printer) pair(pair *doc.Pair) {
	halves := func(left, right doc.Line) []strand {
		return []strand{p.strand(left, denseSize, margin, textWidth/2-2), p.strand(right, denseSize, margin+textWidth/2+2, textWidth/2-2)}
	}
	frame := func(height float64) {
		for _, x := range []float64{0, textWidth / 2, textWidth - 0.5} {
			p.fill(ruleColor, margin+x, p.y, 0.5, height)
		}
	}
	head := func() {
		p.band([]strand{p.strand(pair.Head, denseSize, margin, textWidth)}, p.paper(shade), nil)
		p.band(halves(doc.Toned(doc.Strong, pair.Places[0]), doc.Toned(doc.Strong, pair.Places[1])), frame, nil)
	}
	rows := make([][]strand, len(pair.Rows))
	height := 0.0
	for i, sides := range pair.Rows {
		rows[i] = halves(sides[0], sides[1])
		height += tallest(rows[i])
	}
	const keptWhole = 200 // a pair this short is not split over two pages
	if height > keptWhole {
		height = tallest(rows[0]) + 60
	}
	p.need(height + 60)
	p.anchor(pair.Anchor)
	head()
	for i, sides := range rows {
		switch {
		case !pair.Spaced || i < 2:
			p.y -= 2 * bandPadding
		case p.need(min(tallest(sides), 80) + blockGap):
			head()
		default:
			p.fill(ruleColor, margin, p.y, textWidth, 0.5)
		}
		p.band(sides, frame, head)
	}
	p.fill(ruleColor, margin, p.y, textWidth, 0.5)
	if pair.Note != nil {
		p.y += 0.5
		p.need(3 * denseSize)
		p.band([]strand{p.strand(pair.Note, denseSize, margin, textWidth)}, p.paper(notePaper), nil)
	}
	p.y += 2
}

func (p *printer) fields(fields []doc.Field) {
	const gap, handwriting = 14, 32
	width := (textWidth+gap)/float64(len(fields)) - gap
	values, height := make([][]row, len(fields)), float64(handwriting)
	for i, f := range fields {
		values[i] = p.wrap(doc.Plain(f.Value), bodySize, width)
		height = max(height, heightOf(values[i]))
	}
	p.need(height + bodySize*leading)
	p.y += height
	for i, f := range fields {
		x, y := margin+float64(i)*(width+gap), p.y-heightOf(values[i])
		for _, r := range values[i] {
			p.row(r, x, y)
			y += r.height
		}
		p.fill(ink, x, p.y, width, 0.5)
		p.aligned(doc.Toned(doc.Small, f.Label), bodySize, x, p.y, 0)
	}
	p.y += bodySize
}

func (p *printer) score(card *doc.ScoreCard) {
	share := doc.Toned(doc.Strong, card.Share)
	if !card.Whole {
		share[0].Tone = doc.Warning
	}
	figure := strand{rows: p.wrap(share, 22, textWidth), x: margin}
	indent := figure.rows[0].width + 12
	p.band([]strand{figure, p.strand(card.Caption, bodySize+0.5, margin+indent, textWidth-indent)}, func(float64) {}, nil)
	if len(card.Strip) == 0 {
		return
	}
	const height = 8
	p.y += bandPadding
	p.need(3 * height)
	p.paper(shade)(height)
	for _, s := range card.Strip {
		top := 0.0
		if s.Faded {
			top = height * 0.6
		}
		p.fill(hueOf(s.Source, s.Faded), margin+textWidth*s.From/100, p.y+top, textWidth*s.Width/100, height-top)
	}
	for i, end := range card.Ends {
		p.aligned(doc.Toned(doc.Small, end), denseSize, margin+textWidth*float64(i), p.y+height, float64(i))
	}
	p.y += height + denseSize
}

func (p *printer) histogram(bars []doc.Bar) {
	const height, label = 56, 13
	p.need(height + 2*label)
	base, step := p.y+label+height, textWidth/float64(len(bars))
	for i, b := range bars {
		x, top := margin+step*float64(i), base-height*b.Height/100
		if b.Gap {
			p.fill(amber, x+2, top, step-4, base-top)
			p.fill(amberPaper, x+2.7, min(top+0.7, base), step-5.4, max(base-top-0.7, 0))
		} else {
			p.fill(accent, x+2, top, step-4, base-top)
		}
		p.fill(grey, x+2, base, step-4, 0.5)
		p.aligned(doc.Plain(strconv.Itoa(b.Count)), denseSize, x+step/2, top-label, 0.5)
		p.aligned(doc.Toned(doc.Small, b.Label), denseSize, x+step/2, base+1, 0.5)
	}
	p.y = base + label
}
