package class

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/review"
)

// histogram draws how the shares are spread. A click on a bar narrows the table to its students.
func histogram(r *review.Review, narrowed func()) fyne.CanvasObject {
	heading, counts := kit.Heading(r.Window.T("Students by similarity")), r.Judgement.Histogram[:]
	switch counts[result.UnscoredBin] {
	case len(r.Judgement.Scores):
		return kit.Card(heading, kit.Hint(r.Window.T("No submission has a score.")))
	case 0:
		counts = counts[:result.UnscoredBin]
	}
	const plot, number, axis = 56, 16, 18
	small := kit.TextStyle{Size: 11, Color: kit.ColorMuted, Align: fyne.TextAlignCenter}
	chart := kit.NewTile(kit.NewPicture(0, number+plot+axis, func(p *kit.Pen, size fyne.Size) {
		step := size.Width / float32(len(counts))
		for bin, count := range counts {
			x, height, tint := float32(bin)*step, max(3, plot*float32(count)/float32(slices.Max(counts))), kit.ColorAccent
			if bin == result.UnscoredBin {
				tint = kit.ColorWarning
			}
			if r.View.Bin != review.NoBin && r.View.Bin != bin {
				tint = theme.ColorNameInputBorder
			}
			if count > 0 {
				p.Box(x+2, number+plot-height, step-4, height, theme.Color(tint), 0)
				p.Text(strconv.Itoa(count), small, x-4, plot-height, step+8, number)
			}
		}
		p.Box(0, number+plot, size.Width, 1, theme.Color(theme.ColorNameInputBorder), 0)
		p.Text("0%", small.Aligned(fyne.TextAlignLeading), 0, number+plot, 40, axis)
		p.Text("50%", small, 5*step-20, number+plot, 40, axis)
		p.Text("100%", small.Aligned(fyne.TextAlignTrailing), 10*step-40, number+plot, 40, axis)
		if len(counts) > result.UnscoredBin {
			p.Text("?", small.In(kit.ColorWarning), 10*step, number+plot, step, axis)
		}
	}), nil)
	chart.OnTapped = func(at *fyne.PointEvent) {
		bin := r.View.Bin + 1 // the keyboard steps through the bars
		if at != nil {
			bin = int(at.Position.X / chart.Size().Width * float32(len(counts)))
		}
		if bin == r.View.Bin || bin >= len(counts) {
			bin = review.NoBin
		}
		r.View.Bin = bin
		chart.Refresh()
		narrowed()
	}
	return kit.Card(heading, chart)
}
