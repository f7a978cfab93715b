package review

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// ShowGroups lists the declared groups and the linked drafts.
func (r *Review) ShowGroups() {
	w := r.Window
	var d *shell.Dialog
	list := func(name, about, add string, sets *[][]string, ask func(...string)) fyne.CanvasObject {
		rows := make([]fyne.CanvasObject, len(*sets))
		for i, set := range *sets {
			rows[i] = kit.Row(kit.Near, kit.Grow(kit.Paragraph(strings.Join(set, ", ")).UpTo(2)), kit.NewButton(w.T("Remove"), nil, func() {
				r.Decide(func(*result.Rules) { *sets = slices.Delete(slices.Clone(*sets), i, i+1) })
				d.Close()
				r.ShowGroups()
			}).Quiet())
		}
		return kit.Column(kit.Near, kit.Row(kit.Near, kit.Grow(kit.Column(0, kit.Heading(name), kit.Hint(about))), kit.NewButton(add, nil, func() { d.Close(); ask() })), shell.Scrolled(130, rows...))
	}
	d = w.Tell(w.T("Groups and drafts"),
		list(w.T("Groups"), w.T("What members of a group share does not count."), w.T("Declare a group…"), &r.Rules.Groups, r.askForGroup),
		kit.Rule(),
		list(w.T("Drafts"), w.T("A student's drafts do not count against each other."), w.T("Link drafts…"), &r.Rules.Drafts, r.askForDrafts))
}

func (r *Review) askForGroup(ticked ...string) {
	r.askForSet(r.Window.T("Who worked together?"), &r.Rules.Groups, ticked)
}

func (r *Review) askForDrafts(ticked ...string) {
	r.askForSet(r.Window.T("Which submissions are by the same student?"), &r.Rules.Drafts, ticked)
}

func (r *Review) askForSet(question string, sets *[][]string, ticked []string) {
	w := r.Window
	var names []string
	list := kit.NewTable(32, []kit.TableColumn{{Weight: 1}}, func(i int) []kit.Cell { return []kit.Cell{kit.TickCell(names[i], slices.Contains(ticked, names[i]))} })
	list.Open = func(i int) {
		ticked = result.With(ticked, names[i], !slices.Contains(ticked, names[i]))
		list.Rows.Arrange(true)
	}
	search := kit.NewEntry(w.T("Search"), "")
	search.OnChanged = func(query string) {
		names, query = nil, result.FoldName(query)
		for _, s := range r.Check.Submissions {
			if strings.Contains(result.FoldName(s.Name), query) {
				names = append(names, s.Name)
			}
		}
		list.SetRows(len(names), w.T("No student fits this search."))
	}
	search.OnChanged("")
	w.Ask(question, w.T("Save"), func(d *shell.Dialog) {
		if len(ticked) < 2 {
			d.Problem.Set(w.T("Tick two or more."))
			return
		}
		d.Close()
		r.Decide(func(*result.Rules) { *sets = append(slices.Clone(*sets), ticked) })
		r.ShowGroups()
	}, search, kit.Tall(290, kit.SheetOf(list))).Focus(search)
}
