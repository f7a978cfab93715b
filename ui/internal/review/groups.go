package review

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// setsIn finds one kind of set of submissions in the rules.
type setsIn func(*result.Rules) *[][]string

func groupsIn(rules *result.Rules) *[][]string { return &rules.Groups }
func draftsIn(rules *result.Rules) *[][]string { return &rules.Drafts }

// declare adds a set of submissions, or takes it away.
func (r *Review) declare(sets setsIn, ids []string, present bool) {
	r.Decide(func(rules *result.Rules) {
		list := slices.DeleteFunc(slices.Clone(*sets(rules)), func(set []string) bool { return slices.Equal(set, ids) })
		if present {
			list = append(list, ids)
		}
		*sets(rules) = list
	})
}

func (r *Review) namesOf(ids []string) string {
	var names []string
	for _, id := range ids {
		if s := r.Check.Submission(id); s != nil {
			names = append(names, s.Name)
		}
	}
	return strings.Join(names, ", ")
}

// ShowGroups lists the declared groups and the linked drafts.
func (r *Review) ShowGroups() {
	w := r.Window
	var d *shell.Dialog
	list := func(name, about, add string, sets setsIn, ask func(...string)) fyne.CanvasObject {
		var rows []fyne.CanvasObject
		for _, set := range *sets(r.Rules()) {
			rows = append(rows, kit.Row(kit.Near, kit.Grow(kit.Paragraph(r.namesOf(set)).UpTo(2)), kit.NewButton(w.T("Remove"), nil, func() {
				r.declare(sets, set, false)
				d.Close()
				r.ShowGroups()
			}).Quiet()))
		}
		return kit.Column(kit.Near, kit.Row(kit.Near, kit.Grow(kit.Column(0, kit.Heading(name), kit.Hint(about))), kit.NewButton(add, nil, func() { d.Close(); ask() })), shell.Scrolled(130, rows...))
	}
	d = w.Tell(w.T("Groups and drafts"),
		list(w.T("Groups"), w.T("What members of a group share does not count."), w.T("Declare a group…"), groupsIn, r.askForGroup),
		kit.Rule(),
		list(w.T("Drafts"), w.T("A student's drafts do not count against each other."), w.T("Link drafts…"), draftsIn, r.askForDrafts))
}

func (r *Review) askForGroup(ticked ...string) {
	r.askForSet(r.Window.T("Who worked together?"), groupsIn, ticked)
}

func (r *Review) askForDrafts(ticked ...string) {
	r.askForSet(r.Window.T("Which submissions are by the same student?"), draftsIn, ticked)
}

func (r *Review) askForSet(question string, sets setsIn, ticked []string) {
	w := r.Window
	var listed []*result.Submission
	list := kit.NewTable(32, []kit.TableColumn{{Weight: 1}}, func(i int) []kit.Cell {
		return []kit.Cell{kit.TickCell(listed[i].Name, slices.Contains(ticked, listed[i].ID))}
	})
	list.Open = func(i int) {
		ticked = result.With(ticked, listed[i].ID, !slices.Contains(ticked, listed[i].ID))
		list.Rows.Arrange(true)
	}
	search := kit.NewEntry(w.T("Search"), "")
	search.OnChanged = func(query string) {
		listed, query = nil, person.Fold(query)
		for i, s := range r.Check.Submissions {
			if strings.Contains(person.Fold(s.Name), query) {
				listed = append(listed, &r.Check.Submissions[i])
			}
		}
		list.SetRows(len(listed), w.T("No student fits this search."))
	}
	search.OnChanged("")
	w.Ask(question, w.T("Save"), func(d *shell.Dialog) {
		if len(ticked) < 2 {
			d.Problem.Set(w.T("Tick two or more."))
			return
		}
		d.Close()
		r.declare(sets, ticked, true)
		r.ShowGroups()
	}, search, kit.Tall(290, kit.SheetOf(list))).Focus(search)
}
