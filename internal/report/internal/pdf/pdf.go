// Package pdf typesets a report on A4 pages.
package pdf

import (
	"image/color"
	"io"
	"math"
	"strconv"
	"strings"

	"codeberg.org/go-pdf/fpdf"

	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
)

// The page is A4.
const (
	pageWidth, pageHeight = 595.28, 841.89
	margin                = 48
	textWidth             = pageWidth - 2*margin
	pageTop, pageBottom   = 54, pageHeight - 56
	bodySize, denseSize   = 9.0, 8.3
	blockGap              = 7
)

// A printer lays a document out from the top of its first page to the bottom of its last.
type printer struct {
	*fonts
	pdf    *fpdf.Fpdf
	y      float64
	bottom float64 // where a page is full

	face     *face // the one in use on this page, and its size
	faceSize float64
	targets  map[string]*target
	// references are the places that print an anchor's page, which is known only at the end.
	references []reference
}

type target struct{ link, page int }

type reference struct {
	anchor string
	page   int
	y      float64
}

// Write writes a document as a PDF.
func Write(w io.Writer, d *doc.Document) error {
	fonts, err := loadFonts()
	if err != nil {
		return err
	}
	scale := 1.0
	if d.OnePage {
		trial := newPrinter(fonts, d)
		trial.body(d)
		scale = min(1, (pageBottom-pageTop)/(trial.y-pageTop))
		if fonts, err = loadFonts(); err != nil { // a face belongs to one file
			return err
		}
	}
	p := newPrinter(fonts, d)
	if scale < 1 {
		p.pdf.TransformBegin()
		p.pdf.TransformScaleXY(100*scale, pageWidth/2, pageTop)
	}
	if p.body(d); scale < 1 {
		p.pdf.TransformEnd()
	}
	p.finishPages(d)
	return p.pdf.Output(w)
}

func newPrinter(fonts *fonts, d *doc.Document) *printer {
	p := &printer{fonts: fonts, pdf: fpdf.New("P", "pt", "A4", ""), bottom: pageBottom, targets: map[string]*target{}}
	if d.OnePage {
		p.bottom = math.Inf(1)
	}
	p.pdf.SetAutoPageBreak(false, 0)
	p.pdf.SetTitle(metadata(d.Kind+": "+d.Title), true)
	p.pdf.SetCreator("PeerDetect", false) // in ASCII, for IsReport
	p.pdf.SetLang(d.Language)
	p.pdf.SetCreationDate(d.Written)
	p.newPage()
	return p
}

func (p *printer) body(d *doc.Document) {
	p.paragraph(doc.Toned(doc.Strong, d.Institution), 11)
	p.paragraph(doc.Line{{Text: d.Kind, Tone: doc.Strong, Link: d.Sections[0].Anchor}}, 11)
	p.paragraph(doc.Toned(doc.Strong, d.Title), 19)
	p.paragraph(doc.Toned(doc.Muted, d.Subtitle), bodySize)
	for _, s := range d.Sections {
		p.section(s)
	}
	if p.lacking {
		p.box(doc.Plain(d.Unprintable), amberPaper, amber)
	}
}

// metadata drops the characters that fpdf cannot encode.
func metadata(text string) string {
	return strings.Map(func(r rune) rune {
		if r > 0xffff {
			return -1
		}
		return r
	}, text)
}

func (p *printer) newPage() {
	p.pdf.AddPage()
	p.y, p.face = pageTop, nil
}

// need starts a new page unless this much room is left, and reports whether it did.
func (p *printer) need(height float64) bool {
	if p.y+height <= p.bottom || p.y == pageTop {
		return false
	}
	p.newPage()
	return true
}

func (p *printer) target(anchor string) *target {
	if p.targets[anchor] == nil {
		p.targets[anchor] = &target{link: p.pdf.AddLink()}
	}
	return p.targets[anchor]
}

func (p *printer) anchor(name string) {
	t := p.target(name)
	t.page = p.pdf.PageNo()
	p.pdf.SetLink(t.link, p.y-blockGap, t.page)
}

func (p *printer) section(s doc.Section) {
	p.y += 12
	p.need(130)
	p.anchor(s.Anchor)
	top := p.y
	p.paragraph(doc.Line{{Text: s.Title, Tone: doc.Strong, Link: s.Anchor}}, 12)
	p.pdf.Bookmark(metadata(s.Title), 0, top)
	p.fill(accent, margin, p.y, textWidth, 1)
	p.y += blockGap
	for _, b := range s.Blocks {
		switch {
		case b.Text != nil:
			p.paragraph(b.Text, bodySize)
		case b.Notice != nil:
			p.box(b.Notice, amberPaper, amber)
		case b.Remark != nil:
			p.box(b.Remark, shade, accent)
		case b.Score != nil:
			p.score(b.Score)
		case b.Histogram != nil:
			p.histogram(b.Histogram)
		case b.Table != nil:
			p.table(b.Table)
		case b.Pair != nil:
			p.pair(b.Pair)
		case b.Fields != nil:
			p.fields(b.Fields)
		case b.Sheet != nil:
			p.need(4 * bodySize * leading)
			p.paragraph(doc.Toned(doc.Small, b.Sheet.Place), bodySize)
			p.paragraph(b.Sheet.Text, bodySize)
		}
		p.y += blockGap
	}
}

func (p *printer) paragraph(l doc.Line, size float64) {
	for _, r := range p.wrap(l, size, textWidth) {
		p.need(r.height)
		p.row(r, margin, p.y)
		p.y += r.height
	}
}

// finishPages names the report on every page, so that a page which comes loose can be placed.
func (p *printer) finishPages(d *doc.Document) {
	for _, ref := range p.references {
		p.pdf.SetPage(ref.page)
		p.face = nil
		p.aligned(doc.Plain(strconv.Itoa(p.target(ref.anchor).page)), denseSize, margin+textWidth-cellPadding, ref.y, 1)
	}
	pages := p.pdf.PageCount()
	for n := 1; n <= pages; n++ {
		p.pdf.SetPage(n)
		p.face = nil
		if n > 1 {
			p.aligned(doc.Toned(doc.Small, d.Header), bodySize, margin, pageTop-26, 0)
		}
		p.aligned(doc.Toned(doc.Small, d.Footer), bodySize, margin, pageBottom+16, 0)
		p.aligned(doc.Toned(doc.Small, d.PageOf(n, pages)), bodySize, margin+textWidth, pageBottom+16, 1)
	}
}

// aligned draws one row with a share of its width, from 0 to 1, to the left of x.
func (p *printer) aligned(l doc.Line, size, x, y, share float64) {
	if rows := p.wrap(l, size, textWidth); len(rows) > 0 {
		p.row(rows[0], x-share*rows[0].width, y)
	}
}

// rgb is a colour written 0xRRGGBB.
type rgb uint32

const (
	ink        rgb = 0x1b2430
	grey       rgb = 0x5a6676
	fadedGrey  rgb = 0x8c97a5
	accent     rgb = 0x1c5c9c
	ruleColor  rgb = 0xdce2ea
	shade      rgb = 0xf1f4f8
	amber      rgb = 0x8f5400
	amberPaper rgb = 0xfff3dc
	notePaper  rgb = 0xfffbe6
	white      rgb = 0xffffff
)

func rgbOf(c color.NRGBA) rgb { return rgb(c.R)<<16 | rgb(c.G)<<8 | rgb(c.B) }

func (c rgb) parts() (r, g, b int) { return int(c >> 16), int(c >> 8 & 0xff), int(c & 0xff) }

func hueOf(source int, faded bool) rgb {
	if faded {
		return fadedGrey
	}
	return rgbOf(doc.SourceColor(source - 1))
}

func (p *printer) fill(c rgb, x, y, width, height float64) {
	p.pdf.SetFillColor(c.parts())
	p.pdf.Rect(x, y, width, height, "F")
}
