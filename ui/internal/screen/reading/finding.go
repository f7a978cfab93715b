package reading

import (
	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/review"
)

// ShowFinding shows a text that many hold, and all who hold it. A click on a student opens their
// text beside it.
func ShowFinding(r *review.Review, f *result.JudgedFinding) {
	const row, mostRows = 32, 7
	w := r.Window
	holders := kit.NewTable(row, []kit.TableColumn{{Weight: 3}, {Weight: 1}}, func(i int) []kit.Cell {
		if i < len(f.Submissions) {
			return []kit.Cell{{Text: f.Submissions[i].Name}, {Text: w.Origin(result.Batch), Color: kit.ColorMuted}}
		}
		source := f.Elsewhere[i-len(f.Submissions)]
		return []kit.Cell{{Text: w.Labels.Title(source)}, {Text: w.Origin(source.Origin), Color: kit.ColorMuted}}
	})
	holders.Open = func(i int) {
		if i >= len(f.Submissions) {
			describeSource(w, f.Elsewhere[i-len(f.Submissions)])
		} else if id := f.Submissions[i].ID; r.Judgement.Score(id) != nil { // they may have been erased meanwhile
			w.CloseDialogs()
			Show(r, id, f.Source.ID)
		}
	}
	holders.SetRows(f.Holders(), "")
	w.Tell(w.FindingKind(f.Kind), kit.Quotation(f.Source.Text.Content), decision(r, f),
		kit.Heading(kit.Capitalised(w.Holders(f))), kit.Tall(float32(row*max(2, min(f.Holders(), mostRows))), kit.SheetOf(holders)))
}

func decision(r *review.Review, f *result.JudgedFinding) fyne.CanvasObject {
	w := r.Window
	if f.Offered {
		return kit.Warning(w.Offer(), r.FlipButton(f))
	}
	return kit.Row(kit.Near, kit.Grow(kit.Paragraph(kit.Dotted(w.FindingCounts(f), w.T("for the whole class")))), r.FlipButton(f))
}
