package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/result"
)

// showGroups lists the declared groups and the linked drafts.
func (r *review) showGroups() {
	w := r.w
	var d *dialog
	list := func(name, about, add string, sets *[][]string, ask func(...string)) fyne.CanvasObject {
		rows := make([]fyne.CanvasObject, len(*sets))
		for i, set := range *sets {
			rows[i] = row(near, grow(paragraph(strings.Join(set, ", ")).upTo(2)), newButton(w.T("Remove"), nil, func() {
				r.decide(func(*result.Rules) { *sets = slices.Delete(slices.Clone(*sets), i, i+1) })
				d.close()
				r.showGroups()
			}).quiet())
		}
		return column(near, row(near, grow(column(0, heading(name), hint(about))), newButton(add, nil, func() { d.close(); ask() })), scrolled(130, rows...))
	}
	d = w.tell(w.T("Groups and drafts"),
		list(w.T("Groups"), w.T("What members of a group share does not count."), w.T("Declare a group…"), &r.rules.Groups, r.askForGroup),
		rule(),
		list(w.T("Drafts"), w.T("A student's drafts do not count against each other."), w.T("Link drafts…"), &r.rules.Drafts, r.askForDrafts))
}

func (r *review) askForGroup(ticked ...string) {
	r.askForSet(r.w.T("Who worked together?"), &r.rules.Groups, ticked)
}

func (r *review) askForDrafts(ticked ...string) {
	r.askForSet(r.w.T("Which submissions are by the same student?"), &r.rules.Drafts, ticked)
}

func (r *review) askForSet(question string, sets *[][]string, ticked []string) {
	w := r.w
	var names []string
	list := newTable(32, []tableColumn{{weight: 1}}, func(i int) []cell { return []cell{tickCell(names[i], slices.Contains(ticked, names[i]))} })
	list.open = func(i int) {
		ticked = result.With(ticked, names[i], !slices.Contains(ticked, names[i]))
		list.rows.arrange(true)
	}
	search := newEntry(w.T("Search"), "")
	search.OnChanged = func(query string) {
		names, query = nil, result.FoldName(query)
		for _, s := range r.check.Submissions {
			if strings.Contains(result.FoldName(s.Name), query) {
				names = append(names, s.Name)
			}
		}
		list.show(len(names), w.T("No student fits this search."))
	}
	search.OnChanged("")
	w.ask(question, w.T("Save"), func(d *dialog) {
		if len(ticked) < 2 {
			d.problem.set(w.T("Tick two or more."))
			return
		}
		d.close()
		r.decide(func(*result.Rules) { *sets = append(slices.Clone(*sets), ticked) })
		r.showGroups()
	}, search, tall(290, sheetOf(list))).focus(search)
}

func tickCell(text string, ticked bool) cell {
	if ticked {
		return cell{text: text, icon: theme.CheckButtonCheckedIcon(), color: colorAccent}
	}
	return cell{text: text, icon: theme.CheckButtonIcon()}
}
