package viewer

import (
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
	"github.com/peerdetect/peerdetect/ui/internal/typeset"
)

// search finds words in the document as they are typed.
type search struct {
	v       *Viewer
	field   *kit.Entry
	bar     fyne.CanvasObject // shown while there is something to find
	count   *kit.Label
	finding shell.Latest
	found   []result.Span
	at      int
}

func newSearch(v *Viewer) *search {
	s := &search{v: v, field: kit.NewEntry(v.w.T("Find"), ""), count: kit.Hint(" ").UpTo(1)}
	s.field.OnChanged = func(string) { s.run(true) }
	s.field.OnSubmitted = func(string) { s.step(1) }
	s.bar = kit.Inset(0, kit.Near, kit.Row(0, kit.Grow(s.count), tool(theme.MoveUpIcon(), "", func() { s.step(-1) }),
		tool(theme.MoveDownIcon(), "", func() { s.step(1) }), tool(theme.CancelIcon(), "", func() { v.EndSearch() })))
	s.bar.Hide()
	return s
}

// SearchField is where Ctrl+F goes.
func (v *Viewer) SearchField() fyne.Focusable { return v.search.field }

// EndSearch clears the search and leaves its field. It reports whether there was any need.
func (v *Viewer) EndSearch() bool {
	if v.w.Canvas().Focused() != v.search.field && v.search.field.Text == "" {
		return false
	}
	v.w.Canvas().Unfocus()
	v.search.field.SetText("")
	return true
}

// run searches anew, and chooses the first place from what is in sight on.
func (s *search) run(scroll bool) {
	v, text, words := s.v, s.v.set.Text, strings.TrimSpace(s.field.Text)
	if s.found = nil; text == nil {
		return
	}
	s.finding.Run(v.ctx, v.w, func() func() {
		found := typeset.Find(text.Content, words)
		return func() {
			if s.finding.Busy {
				return
			}
			sight := v.shown.inSight()
			s.found, s.at = found, sort.Search(len(found), func(i int) bool { return found[i].Start >= sight.Start })%max(1, len(found))
			kit.SetVisible(s.bar, words != "")
			s.show(scroll)
		}
	})
}

func (s *search) step(by int) {
	if len(s.found) > 0 {
		s.at = (s.at + by + len(s.found)) % len(s.found)
		s.show(true)
	}
}

func (s *search) show(scroll bool) {
	if len(s.found) == 0 {
		s.count.Set(s.v.w.T("Not found in this document"))
	} else if s.count.Set(s.v.w.T("Found: %d of %d", s.at+1, len(s.found))); scroll {
		s.v.GoTo(s.found[s.at])
	}
	s.v.shown.redraw()
}

// chosen returns the place that the search has come to, if there is one.
func (s *search) chosen() []result.Span {
	if len(s.found) == 0 {
		return nil
	}
	return s.found[s.at : s.at+1]
}
