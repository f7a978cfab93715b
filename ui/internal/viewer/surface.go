package viewer

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/peerdetect/peerdetect/internal/result"
)

// surface lies over the view, whose scroller would keep a drag to itself. It takes the mouse:
// a click chooses a passage and a drag selects words. It has the keyboard's focus only to copy them.
type surface struct {
	widget.BaseWidget
	v      *Viewer
	anchor result.Span // the word at which a drag started
}

// newSurface leaves the scroll bars free.
func newSurface(v *Viewer) fyne.CanvasObject {
	const bar = 12
	s := &surface{v: v}
	s.ExtendBaseWidget(s)
	return container.New(layout.NewCustomPaddedLayout(0, bar, 0, bar), s)
}

func (s *surface) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack())
}

func (s *surface) Tapped(at *fyne.PointEvent) {
	v := s.v
	s.take(result.Span{})
	if word, onLine := v.shown.wordAt(at.Position); onLine {
		if under := v.set.within(word); len(under) > 0 {
			v.Tapped(v.set.Marks[under[0].Top])
		}
	}
}

func (s *surface) Dragged(drag *fyne.DragEvent) {
	view := s.v.shown
	if s.anchor.End == 0 {
		s.anchor, _ = view.wordAt(drag.Position.Subtract(drag.Dragged))
	}
	if beyond := drag.Position.Y - max(0, min(drag.Position.Y, s.Size().Height)); beyond != 0 {
		view.scrollTo(view.scroller().Offset.Y + beyond)
	}
	if word, _ := view.wordAt(drag.Position); word.End > 0 && s.anchor.End > 0 {
		s.take(result.Span{Start: min(word.Start, s.anchor.Start), End: max(word.End, s.anchor.End)})
	}
}

func (s *surface) DragEnd() { s.anchor = result.Span{} }

// take selects a span, and makes this the document that Ctrl+C and Ctrl+F mean.
func (s *surface) take(selection result.Span) {
	v := s.v
	v.w.Canvas().Focus(s)
	if v.w.Screen.Search = v.search.field; selection != v.selection {
		v.selection = selection
		v.shown.redraw()
	}
}

func (s *surface) TappedSecondary(at *fyne.PointEvent) {
	v := s.v
	item := func(name string, span result.Span) *fyne.MenuItem {
		return &fyne.MenuItem{Label: name, Disabled: span.Start == span.End, Action: func() { s.copy(span) }}
	}
	menu := fyne.NewMenu("", item(v.w.T("Copy"), v.selection), item(v.w.T("Copy the passage"), v.current))
	widget.ShowPopUpMenuAtPosition(menu, v.w.Canvas(), at.AbsolutePosition)
}

func (s *surface) copy(span result.Span) {
	if text := s.v.set.Text; span.Start < span.End && text != nil && span.End <= len(text.Content) {
		s.v.w.App.Clipboard().SetContent(text.Slice(span))
	}
}

func (s *surface) FocusGained()                {}
func (s *surface) FocusLost()                  {}
func (s *surface) TypedRune(rune)              {}
func (s *surface) TypedKey(key *fyne.KeyEvent) { s.v.w.Canvas().OnTypedKey()(key) }

func (s *surface) TypedShortcut(shortcut fyne.Shortcut) {
	if _, copies := shortcut.(*fyne.ShortcutCopy); copies {
		s.copy(s.v.selection)
	} else if window, ok := s.v.w.Canvas().(fyne.Shortcutable); ok {
		window.TypedShortcut(shortcut)
	}
}
