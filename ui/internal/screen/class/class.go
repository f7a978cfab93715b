// Package class is the screen that ranks a check's students, beside the pictures of the class.
package class

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/review"
	"github.com/peerdetect/peerdetect/ui/internal/screen/library"
	"github.com/peerdetect/peerdetect/ui/internal/screen/newcheck"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// classScreen shows a check's students, ranked, beside the pictures of the class.
type classScreen struct {
	*review.Review
	name, about              *kit.Label
	actions, stages, banners *fyne.Container
	progress, chart, shared  *fyne.Container
	side                     *fyne.Container
	students                 *classTable
	giveBack                 *kit.Button
}

// Show shows a check's class, and follows it while it runs.
func Show(r *review.Review) {
	w := r.Window
	w.ShowScreen(func(ctx context.Context) shell.Screen {
		s := &classScreen{
			Review: r, name: kit.Title(w.T("New check")), about: kit.Hint(" ").UpTo(1), students: newClassTable(r),
			stages: kit.Row(kit.Near), banners: kit.Column(kit.Near), progress: kit.Column(0), chart: kit.Column(0), shared: kit.Column(0),
		}
		s.giveBack = kit.NewButton(w.T("Return to students"), theme.MailSendIcon(), r.AskToReturn)
		s.actions = kit.Row(kit.Near,
			kit.NewButton(w.T("What counts"), theme.VisibilityIcon(), r.AskWhatCounts),
			kit.MenuButton(w.T("More"), s.menu), s.giveBack,
			kit.NewButton(w.T("Export"), theme.DownloadIcon(), func() { r.AskToExport(nil) }).Primary())
		if r.Run != nil {
			s.progress.Add(progressBar(ctx, r))
		}
		s.side = kit.Column(12, s.chart, kit.Grow(kit.SheetOf(container.NewVScroll(s.shared))))
		r.Follow(ctx, s.update)
		return shell.Screen{
			Section: shell.ResultsSection, Search: s.students.search,
			Typed: func(key *fyne.KeyEvent) {
				if s.students.table.Handle(key) && !w.Asking() && ctx.Err() == nil {
					w.Canvas().Focus(s.students.table)
				}
			},
			Content: kit.Page(kit.Row(kit.Near, kit.Grow(kit.Column(0, s.name, s.about)), s.actions), s.progress, s.stages, s.banners,
				kit.Grow(kit.Panes(12, kit.Grow(s.students.object()), kit.Wide(kit.SideWidth, container.NewStack(s.side))))),
		}
	})
}

func (s *classScreen) update() {
	w := s.Window
	s.students.update()
	kit.SetVisible(s.side, s.Check != nil)
	if kit.SetVisible(s.actions, s.Check != nil); s.Check == nil {
		return
	}
	if s.Run == nil {
		kit.Fill(s.progress)
	}
	s.giveBack.EnableIf(s.Run == nil) // students get no unfinished result
	s.name.Set(s.Check.Name)
	s.about.Set(kit.Dotted(w.N("%d submission", "%d submissions", len(s.Check.Submissions)), w.DateTime(s.Check.Created)))
	kit.Fill(s.stages, s.StageChips()...)
	kit.Fill(s.banners, s.warnings()...)
	kit.Fill(s.chart, histogram(s.Review, s.students.update))
	kit.Fill(s.shared, s.findings(), clusters(s.Review))
	s.side.Refresh()
}

func (s *classScreen) menu() []*fyne.MenuItem {
	w, check := s.Window, s.Check
	stored := []*fyne.MenuItem{
		fyne.NewMenuItem(w.T("Add late submissions…"), func() { newcheck.PickLate(s.Review) }),
		fyne.NewMenuItem(w.T("Add this class to the library…"), func() { askToKeep(s.Review) }),
		fyne.NewMenuItem(w.T("Rename…"), func() { s.Checks.AskToRename(check.ID, check.Name) }),
		fyne.NewMenuItem(w.T("Delete…"), func() { s.Checks.AskToDelete(check.ID, check.Name) }),
	}
	for _, item := range stored {
		item.Disabled = s.Run != nil
	}
	return append([]*fyne.MenuItem{fyne.NewMenuItem(w.T("Groups and drafts…"), s.ShowGroups)}, stored...)
}

func askToKeep(r *review.Review) {
	w, id := r.Window, r.Check.ID
	class := kit.NewEntry("", r.Check.Name)
	w.Ask(w.T("Add this class to the library"), w.T("Add"), func(d *shell.Dialog) {
		name := class.Text
		var added engine.Added
		d.Run(func(ctx context.Context) (err error) {
			added, err = w.Engine.AddCheckToLibrary(ctx, id, name)
			return err
		}, func() { library.TellAdded(w, added) })
	}, kit.Paragraph(w.T("Later classes will be compared with this one. It stays private, on this computer.")), kit.Field(w.T("Class"), class)).Focus(class)
}
