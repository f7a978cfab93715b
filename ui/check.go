package ui

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/result"
)

// checkForm is a check that is being set up. It outlives its screen, so that a check that
// fails can be mended and started again.
type checkForm struct {
	w       *window
	request engine.CheckRequest
	late    *review // the check that the files join; nil for a new one
}

func (w *window) pickForCheck() { w.pick(w.T("Choose the submissions"), w.showNewCheck) }

func (w *window) showNewCheck(paths []string) {
	(&checkForm{w: w, request: engine.CheckRequest{Paths: paths}}).show()
}

func (r *review) pickLate() {
	r.w.pick(r.w.T("Choose the late submissions"), func(paths []string) {
		request := engine.CheckRequest{Paths: paths, AddTo: r.check.ID, Search: r.check.Search}
		(&checkForm{w: r.w, late: r, request: request}).show()
	})
}

func (f *checkForm) show() {
	w, request := f.w, &f.request
	w.show(func(ctx context.Context) screen {
		head := pageHead(w.T("New check"), w.T("Say what to check and where to look. Nothing is published."))
		start := newButton(w.T("Start the check"), theme.MediaPlayIcon(), f.start).primary()
		files, add := w.pathList(&request.Paths, w.T("Drop files, folders or a zip from Moodle, Canvas, Blackboard or Classroom here."))
		left := column(12, card(row(near, grow(heading(w.T("Submissions"))),
			newButton(w.T("Add more…"), theme.ContentAddIcon(), func() { w.pick(w.T("Choose the submissions"), add) })), files))
		if f.late == nil {
			name := newEntry(w.T("The folder's name, unless you give another"), request.Name)
			name.OnChanged = func(text string) { request.Name = strings.TrimSpace(text) }
			templates, addTemplate := w.pathList(&request.Templates, "")
			left.Add(card(field(w.T("Name of this check"), name)))
			left.Add(f.optional(w.T("The assignment's text"), w.T("Questions or a form that every student was given will not count."),
				func() {
					w.pickFile(w.T("Choose the assignment's text"), func(path string) { addTemplate([]string{path}) })
				}, templates))
		} else {
			head = pageHead(w.T("Late submissions"), w.T("They join %s. Those that it already holds are left as they are.", f.late.check.Name))
		}
		suspected, addSuspected := w.pathList(&request.Search.Suspected, "")
		left.Add(f.optional(w.T("Sources that you suspect"), w.T("A web page or a file to compare with everyone."),
			func() { f.askForSuspect(addSuspected) }, suspected))
		return screen{
			section: startSection, dropped: add,
			content: page(row(near, grow(head), start), grow(panes(tight, scrolling(left), scrolling(column(0, f.whereToLook(ctx)))))),
			typed: func(key *fyne.KeyEvent) {
				if key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter {
					f.start()
				}
			},
		}
	})
}

func (f *checkForm) optional(name, about string, add func(), list fyne.CanvasObject) fyne.CanvasObject {
	return card(row(near, grow(column(0, heading(name), hint(about))), newButton(f.w.T("Add…"), nil, add)), list)
}

// pathList shows a list that the user can take from, and returns the function that adds to it.
func (w *window) pathList(paths *[]string, invitation string) (fyne.CanvasObject, func([]string)) {
	const mostShown = 4
	list := column(tight)
	var draw func()
	draw = func() {
		var rows []fyne.CanvasObject
		keep := func(kept []string) func() { return func() { *paths = kept; draw() } }
		for _, path := range (*paths)[:min(len(*paths), mostShown)] {
			name := grow(column(0, line(filepath.Base(path)), newLabel(path, smallStyle(), 1)))
			rows = append(rows, row(near, icon(theme.FileTextIcon(), colorMuted, 20), name,
				newButton("", theme.CancelIcon(), keep(result.With(*paths, path, false))).quiet()))
		}
		if more := len(*paths) - mostShown; more > 0 {
			rows = append(rows, row(near, grow(hint(w.T("and %d more", more))), newButton(w.T("Remove all"), nil, keep(nil)).quiet()))
		}
		if invitation != "" {
			rows = append(rows, on(theme.ColorNameBackground, 6, inset(12, apart, hint(invitation).centred())))
		}
		fill(list, rows...)
	}
	draw()
	return list, func(added []string) {
		*paths = slices.Compact(slices.Sorted(slices.Values(slices.Concat(*paths, added))))
		draw()
	}
}

func (f *checkForm) askForSuspect(add func([]string)) {
	w := f.w
	address := newEntry("https://", "")
	var d *dialog
	file := newButton(w.T("Choose a file instead…"), nil, func() {
		d.close()
		w.pickFile(w.T("Sources that you suspect"), func(path string) { add([]string{path}) })
	})
	d = w.ask(w.T("Sources that you suspect"), w.T("Add"), func(d *dialog) {
		page := strings.TrimSpace(address.Text)
		if page == "" {
			d.problem.set(w.T("Paste the page's address."))
			return
		}
		if !strings.Contains(page, "://") {
			page = "https://" + page
		}
		d.close()
		add([]string{page})
	}, field(w.T("Address of the web page"), address, hint(w.T("The page is downloaded. No student's text is sent to it."))), row(0, file)).focus(address)
}

func (f *checkForm) start() {
	w, request := f.w, f.request
	request.Search.Decentralized = request.Search.Decentralized && request.Search.Web
	switch {
	case w.stillChecking():
	case len(request.Paths) == 0:
		w.tell(w.T("There is nothing to check yet"), paragraph(w.T("Add the submissions first.")))
	case request.Search.Web:
		w.askWebConsent(request, func() { f.run(request) })
	default:
		f.run(request)
	}
}

func (f *checkForm) run(request engine.CheckRequest) {
	w, late := f.w, f.late
	r := w.newReview()
	if late != nil {
		r.rules = late.rules
	}
	r.start(f.show, func(ctx context.Context, watcher engine.Watcher) (*result.Check, error) {
		return w.engine.Check(ctx, request, watcher)
	})
}

func (w *window) trySample() {
	if !w.stillChecking() {
		w.newReview().start(w.showStart, w.engine.SampleCheck)
	}
}
