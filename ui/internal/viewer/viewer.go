// Package viewer shows one document with its passages marked: on its own pages where the original
// is stored, and otherwise as plain text. Both views go by offsets in the text, so a passage, a
// search and a selection are the same in either.
package viewer

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// Document is what a Viewer shows.
type Document struct {
	Text      *result.Text
	Originals []string // for each of the text's parts, the id of its file or ""
	Marks     []Mark   // the earlier lie on top
	Asides    []result.Aside
}

// Looks is the professor's choice between pages and text.
type Looks int

// The looks.
const (
	// Usual is pages for a PDF or a picture. An office file's take LibreOffice some seconds, so
	// they wait to be asked for.
	Usual Looks = iota
	AsPages
	AsText
)

// view is the text or the pages. Positions are within its scroller.
type view interface {
	object() fyne.CanvasObject
	scroller() *container.Scroll
	scrollTo(y float32)
	redraw()
	// goTo scrolls to a span, and reports whether it was ready to.
	goTo(result.Span) bool
	goToPage(number int)
	// page returns the number of the page in sight, and how many its file has; 0 if it has none.
	page() (number, of int)
	inSight() result.Span
	// depthOf says how far down an offset lies, from 0 to 1. It is less than 0 if it is not shown.
	depthOf(offset int) float32
	// wordAt returns the word nearest to a position, and whether the position is on its line.
	wordAt(fyne.Position) (word result.Span, onLine bool)
}

// Viewer belongs to the UI thread.
type Viewer struct {
	// Tapped is told of a click on a mark, and LooksChanged of a choice of pages or text.
	Tapped       func(Mark)
	LooksChanged func(Looks)

	w     *shell.Window
	ctx   context.Context
	looks Looks

	// What is asked for, and what has been worked out of it away from the UI thread.
	wanted     Document
	marking    shell.Latest
	set        markup
	current    result.Span
	comparing  shell.Latest
	differing  []result.Span
	selection  result.Span
	target     *result.Span // to scroll to, once a view is ready
	part       int          // of the text, whose pages are wanted
	text       *textView
	books      []*openBook // the one that was used last is last
	shown      view
	stage      *fyne.Container // holds the view that is shown
	strip      *strip
	search     *search
	toolbar    *toolbar
	everything fyne.CanvasObject
}

// New makes a viewer that lasts as long as ctx.
func New(ctx context.Context, w *shell.Window, looks Looks) *Viewer {
	v := &Viewer{w: w, ctx: ctx, looks: looks}
	v.text = newTextView(v)
	v.shown, v.stage = v.text, container.NewStack(v.text.object())
	v.strip, v.search = newStrip(v), newSearch(v)
	v.toolbar = newToolbar(v)
	// The status lies over the view, which would otherwise jump as it comes and goes.
	body := kit.Grow(v.stage, newSurface(v), kit.Column(0, kit.Grow(), v.toolbar.statusBar))
	v.everything = kit.Column(0, v.toolbar.object, v.search.bar, kit.Rule(), kit.Grow(kit.Panes(0, body, v.strip.object)))
	return v
}

// Object returns the viewer as it goes into a container.
func (v *Viewer) Object() fyne.CanvasObject { return v.everything }

// Show replaces the document, or its marks.
func (v *Viewer) Show(d Document) {
	v.wanted = d
	v.marking.Run(v.ctx, v.w, func() func() {
		next := markupOf(d)
		return func() {
			another := v.set.Text == nil || v.set.Text.ID != next.Text.ID
			if v.set = next; another {
				v.part, v.selection = 0, result.Span{}
				v.search.run(false)
			}
			v.text.typeset()
			v.settle()
		}
	})
}

// Point marks a span as the current passage. Given the other document's wording of it, it also
// marks the words that differ.
func (v *Viewer) Point(span result.Span, otherWording string) {
	text := v.wanted.Text
	v.current, v.differing = span, nil
	v.shown.redraw()
	if otherWording == "" {
		return
	}
	v.comparing.Run(v.ctx, v.w, func() func() {
		differing := text.Differing(span, otherWording)
		return func() {
			if v.current == span && v.wanted.Text == text {
				v.differing = differing
				v.shown.redraw()
			}
		}
	})
}

// GoTo scrolls to a span.
func (v *Viewer) GoTo(span result.Span) {
	v.target = &span
	v.settle()
}

// SetLooks goes over to pages or to text, at the same place.
func (v *Viewer) SetLooks(looks Looks) {
	v.keepPlace()
	v.looks = looks
	v.settle()
}

// keepPlace aims at what is in sight, before another view is shown.
func (v *Viewer) keepPlace() {
	if v.target != nil {
		return
	}
	sight := v.shown.inSight()
	if sight.Start <= v.current.Start && v.current.Start < sight.End {
		sight = v.current
	}
	v.target = &sight
}

// settle shows the right view at the right place, as far as they are ready.
func (v *Viewer) settle() {
	if v.set.Text == nil || v.set.Text != v.wanted.Text {
		return
	}
	if v.target != nil {
		v.part = max(0, slices.IndexFunc(v.set.Text.Parts, func(p result.Part) bool { return v.target.Start < p.End }))
	}
	next := view(v.text)
	if book := v.wantedBook(); book != nil && book.pages != nil {
		next = book.pages
	}
	if next != v.shown {
		if pages, ok := v.shown.(*pageView); ok {
			pages.rest()
		}
		v.shown = next
		kit.Fill(v.stage, next.object())
	}
	if v.target != nil && next.goTo(*v.target) {
		v.target = nil
	}
	next.redraw()
	v.strip.object.Refresh()
	v.toolbar.update()
}

// moved follows a view's scrolling.
func (v *Viewer) moved(which view) {
	if which == v.shown {
		v.strip.frame.Refresh()
		v.toolbar.showPage()
	}
}

// Typed acts on a key that scrolls or zooms.
func (v *Viewer) Typed(key *fyne.KeyEvent) {
	scroller := v.shown.scroller()
	screen, whole := scroller.Size().Height-Row, scroller.Content.MinSize().Height
	step := map[fyne.KeyName]float32{fyne.KeyUp: -Row, fyne.KeyDown: Row, fyne.KeyPageUp: -screen, fyne.KeyPageDown: screen, fyne.KeyHome: -whole, fyne.KeyEnd: whole}
	if by, scrolls := step[key.Name]; scrolls {
		v.shown.scrollTo(scroller.Offset.Y + by)
	}
	if by, zooms := map[fyne.KeyName]float32{fyne.KeyPlus: zoomStep, fyne.KeyEqual: zoomStep, fyne.KeyMinus: 1 / zoomStep}[key.Name]; zooms {
		v.zoom(by)
	}
}

func (v *Viewer) zoom(by float32) {
	if pages, ok := v.shown.(*pageView); ok {
		pages.zoomBy(by)
	}
}
