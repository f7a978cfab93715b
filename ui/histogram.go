package ui

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/result"
)

// The histogram has a bar for each tenth, and one for the submissions whose share is not known.
const (
	noBin      = -1
	unknownBin = 10
)

func binOf(s *result.Score) int {
	if !s.Submission.Checked() || s.Submission.Incomplete() && s.Similarity == 0 {
		return unknownBin
	}
	return min(int(s.Similarity*10), 9)
}

// histogram draws how the shares are spread. A click on a bar narrows the table to its students.
func (r *review) histogram(narrowed func()) fyne.CanvasObject {
	counts := make([]int, unknownBin+1)
	for i := range r.judgement.Scores {
		counts[binOf(&r.judgement.Scores[i])]++
	}
	if counts[unknownBin] == 0 {
		counts = counts[:unknownBin]
	}
	const plot, number, axis = 56, 16, 18
	small := textStyle{size: 11, color: colorMuted, align: fyne.TextAlignCenter}
	chart := newTile(newPicture(0, number+plot+axis, func(p *pen, size fyne.Size) {
		step := size.Width / float32(len(counts))
		for bin, count := range counts {
			x, height, tint := float32(bin)*step, max(3, plot*float32(count)/float32(slices.Max(counts))), colorAccent
			if bin == unknownBin {
				tint = colorWarning
			}
			if r.view.bin != noBin && r.view.bin != bin {
				tint = theme.ColorNameInputBorder
			}
			if count > 0 {
				p.box(x+2, number+plot-height, step-4, height, theme.Color(tint), 0)
				p.text(strconv.Itoa(count), small, x-4, plot-height, step+8, number)
			}
		}
		p.box(0, number+plot, size.Width, 1, theme.Color(theme.ColorNameInputBorder), 0)
		p.text("0%", small.aligned(fyne.TextAlignLeading), 0, number+plot, 40, axis)
		p.text("50%", small, 5*step-20, number+plot, 40, axis)
		p.text("100%", small.aligned(fyne.TextAlignTrailing), 10*step-40, number+plot, 40, axis)
		if len(counts) > unknownBin {
			p.text("?", small.in(colorWarning), 10*step, number+plot, step, axis)
		}
	}), nil)
	chart.tapped = func(at *fyne.PointEvent) {
		bin := r.view.bin + 1 // the keyboard steps through the bars
		if at != nil {
			bin = int(at.Position.X / chart.Size().Width * float32(len(counts)))
		}
		if bin == r.view.bin || bin >= len(counts) {
			bin = noBin
		}
		r.view.bin = bin
		chart.Refresh()
		narrowed()
	}
	return card(heading(r.w.T("Students by similarity")), chart)
}
