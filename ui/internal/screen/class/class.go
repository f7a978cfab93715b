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

const sideWidth = 290

// classScreen shows a check's students, ranked, beside the pictures of the class.
type classScreen struct {
	*review.Review
	name, about              *kit.Label
	actions, stages, banners *fyne.Container
	progress, chart, shared  *fyne.Container
	side                     *fyne.Container
	students                 *classTable
	giveBack, skipped        *kit.Button
}

// Show shows a check's class, and follows it while it runs.
func Show(r *review.Review) {
	w := r.Window
	w.ShowScreen(func(ctx context.Context) shell.Screen {
		s := &classScreen{
			Review: r, name: kit.Title(w.T("New check")), about: kit.Hint(" ").UpTo(1), students: newClassTable(r),
			stages: kit.Row(kit.Near), banners: kit.Column(kit.Near), progress: kit.Column(0), chart: kit.Column(0), shared: kit.Column(0),
		}
		s.skipped = kit.NewButton("", nil, r.ShowSkipped).Quiet()
		s.giveBack = kit.NewButton(w.T("Return to students"), theme.MailSendIcon(), r.AskToReturn)
		s.actions = kit.Row(kit.Near, s.skipped,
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
				kit.Grow(kit.Panes(12, kit.Grow(s.students.object()), kit.Wide(sideWidth, container.NewStack(s.side))))),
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
	s.giveBack.EnableIf(s.Run == nil && !s.Earlier()) // students get no unfinished or outdated result
	s.name.Set(s.Check.Name)
	var again string
	if !s.Check.Rechecked.IsZero() {
		again = w.T("checked again on %s", w.DateTime(s.Check.Rechecked))
	}
	s.about.Set(kit.Dotted(w.N("%d submission", "%d submissions", len(s.Check.Submissions)), w.DateTime(s.Check.Created), again))
	if kit.SetVisible(s.skipped, len(s.Check.Skipped) > 0); len(s.Check.Skipped) > 0 {
		s.skipped.SetText(review.SkippedCount(w, len(s.Check.Skipped)))
	}
	kit.Fill(s.stages, s.StageChips()...)
	kit.Fill(s.banners, s.warnings()...)
	kit.Fill(s.chart, histogram(s.Review, s.students.update))
	kit.Fill(s.shared, s.findings(), clusters(s.Review))
	s.side.Refresh()
}

func (s *classScreen) menu() []*fyne.MenuItem {
	w, check, dates := s.Window, s.Check, dated(s.Judgement)
	fixed := s.Run != nil || s.Earlier()
	return []*fyne.MenuItem{
		{Label: w.T("Clear several students at once…"), Disabled: fixed, Action: s.AskToClear},
		{Label: w.T("Who handed in when…"), Disabled: len(dates) == 0, Action: func() { showHandedIn(s.Review, dates) }},
		{Label: w.T("Groups and drafts…"), Action: s.ShowGroups},
		fyne.NewMenuItemSeparator(),
		{Label: w.T("Add late submissions…"), Disabled: fixed, Action: func() { newcheck.PickLate(s.Review) }},
		{Label: w.T("Check again…"), Disabled: fixed, Action: func() { newcheck.ShowAgain(s.Review) }},
		{Label: w.T("Earlier results…"), Disabled: fixed || check.Rechecked.IsZero(), Action: s.ShowEarlier},
		fyne.NewMenuItemSeparator(),
		{Label: w.T("Add this class to the library…"), Disabled: fixed, Action: func() { askToKeep(s.Review) }},
		{Label: w.T("Rename…"), Disabled: fixed, Action: func() { s.Checks.AskToRename(check.ID, check.Name) }},
		{Label: w.T("Delete…"), Disabled: fixed, Action: func() { s.Checks.AskToDelete(check.ID, check.Name) }},
	}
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
