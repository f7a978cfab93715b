package pdf

import (
	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
)

// row draws a row whose top left corner is at x, y.
func (p *printer) row(r row, x, y float64) {
	baseline := y + r.size*1.04
	for _, piece := range r.pieces {
		left, colour := x+piece.x, colourOf(piece.Run)
		switch {
		case piece.Tone == doc.Badge:
			p.badge(piece, left, y+r.size*0.14, r.size*1.16)
			left += badgePadding
		case piece.Tone == doc.Aside:
			p.fill(shade, left, y+r.size*0.12, piece.width, r.size*1.16)
		case piece.Kind != "":
			if !piece.Faded {
				p.fill(rgbOf(doc.Tint(doc.SourceColor(piece.Source-1))), left, y+r.size*0.12, piece.width, r.size*1.16)
			}
			p.underline(piece, left, baseline+r.size*0.24)
		}
		if piece.Link != "" {
			p.pdf.Link(x+piece.x, y, piece.width, r.height, p.target(piece.Link).link)
		} else if doc.IsWebAddress(piece.URL) {
			p.pdf.LinkString(left, y, piece.width, r.height, piece.URL)
		}
		if piece.face != p.face || piece.size != p.faceSize {
			p.face, p.faceSize = piece.face, piece.size
			p.face.use(p.pdf, p.faceSize)
		}
		// Text takes the fill colour, which fpdf does not track when it returns to a page.
		p.pdf.SetFillColor(colour.parts())
		p.pdf.SetTextColor(colour.parts())
		p.pdf.Text(left, baseline, piece.text)
	}
}

func colourOf(r *doc.Run) rgb {
	switch {
	case r.Tone == doc.Badge && !r.Faded:
		return white
	case r.Tone == doc.Badge || r.Tone == doc.Muted || r.Tone == doc.Aside || r.Tone == doc.Small && r.URL == "":
		return grey
	case r.Tone == doc.Warning:
		return amber
	case r.Link != "" || r.URL != "":
		return accent
	}
	return ink
}

func (p *printer) badge(piece piece, x, y, height float64) {
	width := piece.width - badgePadding
	p.fill(hueOf(piece.Source, piece.Faded), x, y, width, height)
	if piece.Faded {
		p.fill(white, x+0.5, y+0.5, width-1, height-1)
	}
}

func (p *printer) wave(x, y, width float64) {
	const step = 2.2
	rise := 0.6
	p.pdf.MoveTo(x, y+rise)
	for at := step; at <= width; at += step {
		rise = -rise
		p.pdf.LineTo(x+at, y+rise)
	}
	p.pdf.DrawPath("D")
}

func (p *printer) underline(piece piece, x, y float64) {
	var dashes []float64
	width, offsets := 0.8, []float64{0}
	switch piece.Kind {
	case doc.Reworded:
		dashes = []float64{3.5, 2}
	case doc.Rewritten, doc.Translated:
		width = 0.55
	case doc.Estimated:
		width, dashes = 1.1, []float64{1.1, 1.8}
	case doc.Quoted:
		width, offsets = 0.45, []float64{-0.7, 0.7}
	}
	p.pdf.SetDrawColor(hueOf(piece.Source, piece.Faded).parts())
	p.pdf.SetLineWidth(width)
	p.pdf.SetDashPattern(dashes, 0)
	if piece.Kind == doc.Rewritten || piece.Kind == doc.Translated {
		p.wave(x, y, piece.width)
		return
	}
	for _, offset := range offsets {
		p.pdf.Line(x, y+offset, x+piece.width, y+offset)
	}
}
