package review

import (
	"path/filepath"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// SkippedCount says how many files are not checked.
func SkippedCount(w *shell.Window, n int) string {
	return w.N("%d file skipped", "%d files skipped", n)
}

// SkippedList lists the files that are not checked, and why. A click shows where one is.
func SkippedList(w *shell.Window, skipped []result.SkippedFile) fyne.CanvasObject {
	list := kit.NewTable(46, []kit.TableColumn{{Weight: 1}}, func(i int) []kit.Cell {
		return []kit.Cell{{Text: filepath.Base(skipped[i].Path), Under: kit.Capitalised(w.Message(skipped[i].Reason))}}
	})
	list.Open = func(i int) {
		w.Tell(filepath.Base(skipped[i].Path), kit.Paragraph(w.Sentence(skipped[i].Reason)), kit.Hint(skipped[i].Path))
	}
	list.SetRows(len(skipped), "")
	return list
}

// ShowSkipped lists the check's skipped files.
func (r *Review) ShowSkipped() {
	w := r.Window
	w.Tell(SkippedCount(w, len(r.Check.Skipped)), kit.Tall(368, kit.SheetOf(SkippedList(w, r.Check.Skipped))))
}
