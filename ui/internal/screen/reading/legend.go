package reading

import (
	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
	"github.com/peerdetect/peerdetect/ui/internal/viewer"
)

// legend shows how each kind of passage is drawn. A click explains them, and names the text's asides.
func legend(w *shell.Window, asides func() string) fyne.CanvasObject {
	named := func(k report.Kind, name string) fyne.CanvasObject {
		return viewer.MarkSample(viewer.Mark{Kind: k, Counts: true}, name)
	}
	kind := func(k report.Kind) fyne.CanvasObject { return named(k, w.Kind(k)) }
	uncounted := func() fyne.CanvasObject {
		return viewer.MarkSample(viewer.Mark{Kind: report.Verbatim}, w.T("Not counted"))
	}
	aside := func() fyne.CanvasObject { return viewer.AsideSample(w.T("Not own text")) }
	pair := func(left, right fyne.CanvasObject) fyne.CanvasObject {
		return kit.Row(kit.Near, kit.Grow(left), kit.Grow(right))
	}
	explained := func(sample fyne.CanvasObject, meaning string) fyne.CanvasObject {
		return kit.Row(kit.Near, kit.Wide(120, sample), kit.Grow(kit.Paragraph(meaning)))
	}
	return kit.NewTile(kit.Inset(6, 12, kit.Column(0,
		pair(kind(report.Verbatim), kind(report.Reworded)), pair(kind(report.Quoted), kind(report.Estimated)),
		pair(named(report.Rewritten, w.T("By meaning")), uncounted()), pair(aside(), kit.Hint(w.T("Explain")).UpTo(1).In(kit.ColorAccent)),
	)), func() {
		var rows []fyne.CanvasObject
		for _, k := range []report.Kind{report.Verbatim, report.Reworded, report.Rewritten, report.Translated, report.Quoted, report.Estimated} {
			rows = append(rows, explained(kind(k), w.Meaning(k)))
		}
		w.Tell(w.T("How to read this"), shell.Scrolled(440, append(rows,
			explained(uncounted(), w.T("Found, but left out of the score. The passage says why.")),
			explained(aside(), kit.Dotted(w.SetAside(), asides())),
			kit.Hint(w.T("Colour and number tell the source. The left and right arrow keys go from passage to passage; Esc returns to the class.")),
			kit.Hint(w.T("Ctrl+F finds words. Drag over words to select them, and press Ctrl+C to copy them.")),
			kit.Paragraph(w.Caveat()))...))
	})
}
