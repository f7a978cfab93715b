// Package newcheck is the form that sets up a check, and the consent to a web search.
package newcheck

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/web"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/review"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// checkForm is a check that is being set up. It outlives its screen, so that a check that
// fails can be mended and started again.
type checkForm struct {
	w       *shell.Window
	checks  *review.Checks
	request engine.CheckRequest
	// At most one of these is set: the check that the files join, and the one to check again.
	late, again *result.Check
	corrected   []string        // the paths that the request's corrections are about
	shown       context.Context // ends when the form is left
}

// Pick asks for the submissions of a new check.
func Pick(c *review.Checks) {
	c.Window.Pick(c.Window.T("Choose the submissions"), func(paths []string) { Show(c, paths) })
}

// Show shows the form for a new check of some files.
func Show(c *review.Checks, paths []string) {
	(&checkForm{w: c.Window, checks: c, request: engine.CheckRequest{Paths: paths}}).show()
}

// PickLate asks for submissions to add to a stored check.
func PickLate(r *review.Review) {
	r.Window.Pick(r.Window.T("Choose the late submissions"), func(paths []string) {
		request := engine.CheckRequest{Paths: paths, AddTo: r.Check.ID, Search: r.Check.Search}
		(&checkForm{w: r.Window, checks: r.Checks, late: r.Check, request: request}).show()
	})
}

// ShowAgain shows the form that checks a stored check again.
func ShowAgain(r *review.Review) {
	(&checkForm{w: r.Window, checks: r.Checks, again: r.Check, request: engine.CheckRequest{Search: r.Check.Search}}).show()
}

func (f *checkForm) show() {
	w, request := f.w, &f.request
	w.ShowScreen(func(ctx context.Context) shell.Screen {
		f.shown = ctx
		head := kit.PageHead(w.T("New check"), w.T("Say what to check and where to look. Nothing is published."))
		start := kit.NewButton(w.T("Start the check"), theme.MediaPlayIcon(), f.start).Primary()
		files, add := f.submissions()
		var left *fyne.Container
		switch {
		case f.late != nil:
			head = kit.PageHead(w.T("Late submissions"), w.T("They join %s. Those that it already holds are left as they are.", f.late.Name))
			left = kit.Column(12, files)
		case f.again != nil:
			head = kit.PageHead(w.T("Check %s again", f.again.Name), w.T("Your notes, exclusions and decisions are kept, and the earlier result stays readable."))
			left, add = kit.Column(12, f.templates()), func([]string) {}
		default:
			name := kit.NewEntry(w.T("The folder's name, unless you give another"), request.Name)
			name.OnChanged = func(text string) { request.Name = strings.TrimSpace(text) }
			left = kit.Column(12, files, kit.Card(kit.Field(w.T("Name of this check"), name)), f.templates())
		}
		suspected, addSuspected := pathList(w, &request.Search.Suspected, "")
		left.Add(f.optional(w.T("Sources that you suspect"), w.T("A web page or a file to compare with everyone."),
			func() { f.askForSuspect(addSuspected) }, suspected))
		return shell.Screen{
			Section: shell.StartSection, Dropped: add,
			Content: kit.Page(kit.Row(kit.Near, kit.Grow(head), start), kit.Grow(kit.Panes(kit.Tight, kit.Scrolling(left), kit.Scrolling(kit.Column(0, f.whereToLook(ctx)))))),
			Typed: func(key *fyne.KeyEvent) {
				if key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter {
					f.start()
				}
			},
		}
	})
}

// submissions returns the card of the files to check, and the function that adds to them.
func (f *checkForm) submissions() (fyne.CanvasObject, func([]string)) {
	w := f.w
	files, add := pathList(w, &f.request.Paths, w.T("Drop files, folders or a zip from Moodle, Canvas, Blackboard or Classroom here."))
	return kit.Card(kit.Row(kit.Near, kit.Grow(kit.Heading(w.T("Submissions"))),
		kit.NewButton(w.T("Who handed in what"), nil, func() { f.sorted(f.showSorting) }).Quiet(),
		kit.NewButton(w.T("Add more…"), theme.ContentAddIcon(), func() { w.Pick(w.T("Choose the submissions"), add) })), files), add
}

func (f *checkForm) templates() fyne.CanvasObject {
	w := f.w
	templates, add := pathList(w, &f.request.Templates, "")
	return f.optional(w.T("The assignment's text"), w.T("Questions or a form that every student was given will not count."),
		func() { w.PickFile(w.T("Choose the assignment's text"), func(path string) { add([]string{path}) }) }, templates)
}

func (f *checkForm) optional(name, about string, add func(), list fyne.CanvasObject) fyne.CanvasObject {
	return kit.Card(kit.Row(kit.Near, kit.Grow(kit.Column(0, kit.Heading(name), kit.Hint(about))), kit.NewButton(f.w.T("Add…"), nil, add)), list)
}

// pathList shows a list that the user can take from, and returns the function that adds to it.
func pathList(w *shell.Window, paths *[]string, invitation string) (fyne.CanvasObject, func([]string)) {
	const mostShown = 4
	list := kit.Column(kit.Tight)
	var draw func()
	draw = func() {
		var rows []fyne.CanvasObject
		keep := func(kept []string) func() { return func() { *paths = kept; draw() } }
		for _, path := range (*paths)[:min(len(*paths), mostShown)] {
			name := kit.Grow(kit.Column(0, kit.Line(filepath.Base(path)), kit.NewLabel(path, kit.SmallStyle(), 1)))
			rows = append(rows, kit.Row(kit.Near, kit.Icon(theme.FileTextIcon(), kit.ColorMuted, 20), name,
				kit.NewButton("", theme.CancelIcon(), keep(result.With(*paths, path, false))).Quiet()))
		}
		if more := len(*paths) - mostShown; more > 0 {
			rows = append(rows, kit.Row(kit.Near, kit.Grow(kit.Hint(w.T("and %d more", more))), kit.NewButton(w.T("Remove all"), nil, keep(nil)).Quiet()))
		}
		if invitation != "" {
			rows = append(rows, kit.On(theme.ColorNameBackground, 6, kit.Inset(12, kit.Apart, kit.Hint(invitation).Centred())))
		}
		kit.Fill(list, rows...)
	}
	draw()
	return list, func(added []string) {
		*paths = slices.Compact(slices.Sorted(slices.Values(slices.Concat(*paths, added))))
		draw()
	}
}

func (f *checkForm) askForSuspect(add func([]string)) {
	w := f.w
	address := kit.NewEntry("https://", "")
	var d *shell.Dialog
	file := kit.NewButton(w.T("Choose a file instead…"), nil, func() {
		d.Close()
		w.PickFile(w.T("Sources that you suspect"), func(path string) { add([]string{path}) })
	})
	d = w.Ask(w.T("Sources that you suspect"), w.T("Add"), func(d *shell.Dialog) {
		page := strings.TrimSpace(address.Text)
		if page == "" {
			d.Problem.Set(w.T("Paste the page's address."))
			return
		}
		if !strings.Contains(page, "://") {
			page = "https://" + page
		}
		d.Close()
		add([]string{page})
	}, kit.Field(w.T("Address of the web page"), address, kit.Hint(w.T("The page is downloaded. No student's text is sent to it."))), kit.Row(0, file)).Focus(address)
}

// start shows the sorting first where it rests on a guess, or has been corrected.
func (f *checkForm) start() {
	if f.again != nil {
		f.begin()
		return
	}
	f.sorted(func(sorting engine.Sorting) {
		switch {
		case f.w.Asking(): // a double click asks twice
		case sorting.Guessed || len(f.request.Corrections) > 0:
			f.showSorting(sorting)
		default:
			f.begin()
		}
	})
}

// begin runs the check, once the user has agreed to what it would send to the web.
func (f *checkForm) begin() {
	w, request := f.w, f.request
	request.Search.Decentralized = request.Search.Decentralized && request.Search.Web
	plan := func(ctx context.Context, watcher progress.Watcher) (*web.Plan, error) {
		return w.Engine.PlanWeb(ctx, request, watcher)
	}
	run := func() {
		f.checks.Start(f.show, func(ctx context.Context, watcher progress.Watcher) (*result.Check, error) {
			return w.Engine.Check(ctx, request, watcher)
		})
	}
	if f.again != nil {
		again := engine.RecheckRequest{ID: f.again.ID, Templates: request.Templates, Search: request.Search}
		plan = func(ctx context.Context, watcher progress.Watcher) (*web.Plan, error) {
			return w.Engine.PlanWebAgain(ctx, again, watcher)
		}
		run = func() { f.checks.StartAgain(f.again, again) }
	}
	switch {
	case w.StillChecking():
	case request.Search.Web:
		askWebConsent(w, plan, request.Search.Decentralized, run)
	default:
		run()
	}
}

// TrySample checks the fictional class.
func TrySample(c *review.Checks) {
	if w := c.Window; !w.StillChecking() {
		c.Start(w.Screens.ShowStart, w.Engine.SampleCheck)
	}
}
