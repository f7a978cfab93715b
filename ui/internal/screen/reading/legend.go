package reading

import (
	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// legend shows how each kind of passage is drawn. A click explains them, and names the text's asides.
func legend(w *shell.Window, asides func() string) fyne.CanvasObject {
	sample := func(m mark, name string) fyne.CanvasObject {
		style := kit.TextStyle{Size: 13, Color: kit.ColorText}
		return kit.NewPicture(style.Width(name), documentRow, func(p *kit.Pen, size fyne.Size) {
			highlight(p, m, false, 0, style.Width(name))
			p.Text(name, style, 0, 0, size.Width, documentRow-2)
		})
	}
	kinds := []report.Kind{report.Verbatim, report.Reworded, report.Quoted, report.Estimated, report.Rewritten, report.Translated}
	kind := func(i int) fyne.CanvasObject {
		return kit.Grow(sample(mark{kind: kinds[i], counts: true}, w.Kind(kinds[i])))
	}
	uncounted := func() fyne.CanvasObject { return kit.Grow(sample(mark{kind: report.Verbatim}, w.T("Not counted"))) }
	aside := func() fyne.CanvasObject {
		name, style := w.T("Not own text"), kit.TextStyle{Size: 13, Color: kit.ColorMuted}
		return kit.Grow(kit.NewPicture(style.Width(name), documentRow, func(p *kit.Pen, size fyne.Size) {
			shade(p, 0, style.Width(name))
			p.Text(name, style, 0, 0, size.Width, documentRow-2)
		}))
	}
	return kit.NewTile(kit.Inset(10, 12, kit.Column(kit.Tight, kit.Row(kit.Near, kind(0), kind(1)), kit.Row(kit.Near, kind(2), kind(3)),
		kit.Row(kit.Near, kit.Grow(sample(mark{kind: report.Rewritten, counts: true}, w.T("By meaning"))), uncounted()),
		kit.Row(kit.Near, aside(), kit.Grow(kit.Hint(w.T("Explain")).UpTo(1).In(kit.ColorAccent))))), func() {
		var rows []fyne.CanvasObject
		for i := range kinds {
			rows = append(rows, kit.Row(kit.Near, kit.Wide(110, kind(i)), kit.Grow(kit.Paragraph(w.Meaning(kinds[i])))))
		}
		w.Tell(w.T("How to read this"), append(rows,
			kit.Row(kit.Near, kit.Wide(110, uncounted()), kit.Grow(kit.Paragraph(w.T("Found, but left out of the score. The passage says why.")))),
			kit.Row(kit.Near, kit.Wide(110, aside()), kit.Grow(kit.Paragraph(kit.Dotted(w.SetAside(), asides())))),
			kit.Hint(w.T("Colour and number tell the source. The left and right arrow keys go from passage to passage; Esc returns to the class.")),
			kit.Paragraph(w.Caveat()))...)
	})
}
