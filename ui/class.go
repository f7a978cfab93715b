package ui

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/result"
)

const sideWidth = 340

// classScreen shows a check's students, ranked, beside the pictures of the class.
type classScreen struct {
	*review
	name, about              *label
	actions, stages, banners *fyne.Container
	progress, side           *fyne.Container
	students                 *classTable
}

func (r *review) showClass() {
	w := r.w
	w.show(func(ctx context.Context) screen {
		s := &classScreen{
			review: r, name: title(w.T("New check")), about: hint(" ").upTo(1), students: r.newClassTable(),
			stages: row(near), banners: column(near), progress: column(0), side: column(12),
		}
		s.actions = row(near,
			newButton(w.T("What counts"), theme.VisibilityIcon(), r.askWhatCounts),
			menuButton(w.T("More"), s.menu),
			newButton(w.T("Export"), theme.DownloadIcon(), func() { r.askToExport("") }).primary())
		if r.run != nil {
			s.progress.Add(r.progressBar(ctx))
		}
		r.follow(ctx, s.update)
		return screen{
			section: resultsSection, search: s.students.search,
			typed: func(key *fyne.KeyEvent) {
				if s.students.table.handle(key) && len(w.dialogs) == 0 && ctx.Err() == nil {
					w.Canvas().Focus(s.students.table)
				}
			},
			content: page(row(near, grow(column(0, s.name, s.about)), s.actions), s.progress, s.stages, s.banners,
				grow(panes(12, grow(s.students.object()), wide(sideWidth, s.side)))),
		}
	})
}

func (s *classScreen) update() {
	w := s.w
	s.students.update()
	if setVisible(s.actions, s.check != nil); s.check == nil {
		return
	}
	if s.run == nil {
		fill(s.progress)
	}
	s.name.set(s.check.Name)
	s.about.set(dotted(w.N("%d submission", "%d submissions", len(s.check.Submissions)), w.DateTime(s.check.Created)))
	fill(s.stages, s.stageChips()...)
	fill(s.banners, s.warnings()...)
	fill(s.side, s.histogram(s.students.update), grow(s.clusters()))
}

func (s *classScreen) warnings() (banners []fyne.CanvasObject) {
	w := s.w
	if s.run == nil && s.check.SearchIncomplete() {
		banners = append(banners, warning(w.T("Not everything could be searched, so the real shares may be higher."),
			newButton(w.T("See why"), nil, s.showStages).quiet()))
	}
	shared := slices.IndexFunc(s.check.Submissions, func(sub result.Submission) bool { return len(sub.Shared) > 0 })
	if shared >= 0 && !s.check.Rules.ExcludeShared {
		banners = append(banners, warning(w.T("Most of the class has some text in common. It may be the assignment's own."),
			newButton(w.T("See that text"), nil, func() { s.askAboutShared(&s.check.Submissions[shared]) }).quiet()))
	}
	return banners
}

func (s *classScreen) menu() []*fyne.MenuItem {
	w, check := s.w, s.check
	stored := []*fyne.MenuItem{
		fyne.NewMenuItem(w.T("Add late submissions…"), s.pickLate),
		fyne.NewMenuItem(w.T("Add this class to the library…"), s.askToKeep),
		fyne.NewMenuItem(w.T("Rename…"), func() { w.askToRename(check.ID, check.Name) }),
		fyne.NewMenuItem(w.T("Delete…"), func() { w.askToDelete(check.ID, check.Name) }),
	}
	for _, item := range stored {
		item.Disabled = s.run != nil
	}
	return append([]*fyne.MenuItem{fyne.NewMenuItem(w.T("Groups and drafts…"), s.showGroups)}, stored...)
}

func (r *review) askToKeep() {
	w, id := r.w, r.check.ID
	class := newEntry("", r.check.Name)
	w.ask(w.T("Add this class to the library"), w.T("Add"), func(d *dialog) {
		name := class.Text
		var added engine.Added
		d.run(func(ctx context.Context) (err error) {
			added, err = w.engine.AddCheckToLibrary(ctx, id, name)
			return err
		}, func() { w.tellAdded(added) })
	}, paragraph(w.T("Later classes will be compared with this one. It stays private, on this computer.")), field(w.T("Class"), class)).focus(class)
}
