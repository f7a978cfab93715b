package viewer

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
	"github.com/peerdetect/peerdetect/ui/internal/typeset"
)

// Row is the height of a line of text.
const Row = 24

const (
	textSize      = 14
	markHeight    = Row - 4
	gutterWidth   = 46 // for sources' numbers
	scrollerWidth = 16
	linesAbove    = 2 // of a passage that is scrolled to
)

// textView shows a document as plain text.
type textView struct {
	v       *Viewer
	rows    *kit.Rows
	frame   fyne.CanvasObject
	width   float32
	setting shell.Latest
	setText
}

// setText is a text cut into lines.
type setText struct {
	text  *result.Text
	setAt float32
	lines []typeset.Line
}

func newTextView(v *Viewer) *textView {
	t := &textView{v: v}
	t.rows = kit.NewRows(Row, func() kit.RowView { return newTextLine(t) })
	t.frame = t.rows.Object()
	t.rows.Moved = func() {
		v.moved(t)
		if width := t.rows.Size().Width - gutterWidth - scrollerWidth; width != t.width && width > 0 {
			t.width = width
			t.typeset()
		}
	}
	return t
}

func (t *textView) typeset() {
	next := setText{text: t.v.set.Text, setAt: t.width}
	if next.text == nil || next.setAt <= 0 || !t.setting.Busy && next.text == t.text && next.setAt == t.setAt {
		return
	}
	t.setting.Run(t.v.ctx, t.v.w, func() func() {
		next.lines = kit.RegularFace().Lines(next.text, next.setAt/textSize)
		return func() { t.take(next) }
	})
}

// take shows a newly set text, at the same place if it is the same text.
func (t *textView) take(next setText) {
	var offset float32
	if first := t.rows.First(); first > 0 && first < len(t.lines) && next.text.ID == t.text.ID {
		offset = float32(typeset.LineAt(next.lines, t.lines[first].Start)) * Row
	}
	t.setText = next
	t.rows.Reset(len(t.lines), offset)
	t.v.settle()
}

// current reports whether the lines are those of the viewer's document.
func (t *textView) current() bool { return t.text != nil && t.text == t.v.set.Text }

func (t *textView) object() fyne.CanvasObject   { return t.frame }
func (t *textView) scroller() *container.Scroll { return t.rows.Scroll }
func (t *textView) scrollTo(y float32)          { t.rows.ScrollTo(y) }
func (t *textView) redraw()                     { t.rows.Arrange(true) }

func (t *textView) goTo(span result.Span) bool {
	if t.current() {
		t.scrollTo(float32(typeset.LineAt(t.lines, span.Start)-linesAbove) * Row)
	}
	return t.current() && !t.setting.Busy
}

// reading returns an offset near the top of what is in sight.
func (t *textView) reading() int {
	return t.lines[min(t.rows.First()+linesAbove, len(t.lines)-1)].Start
}

func (t *textView) goToPage(number int) {
	if _, pages := t.page(); pages > 0 {
		start := t.text.PartAt(t.reading()).Pages[min(number, pages)-1]
		t.scrollTo(float32(typeset.LineAt(t.lines, start)-1) * Row)
	}
}

func (t *textView) page() (number, of int) {
	if !t.current() || len(t.lines) == 0 {
		return 0, 0
	}
	return t.text.Page(t.reading()), len(t.text.PartAt(t.reading()).Pages)
}

func (t *textView) inSight() result.Span {
	if !t.current() || len(t.lines) == 0 {
		return result.Span{}
	}
	return result.Span{Start: t.lineAt(0).Start, End: t.lineAt(t.rows.Size().Height).End}
}

func (t *textView) lineAt(y float32) typeset.Line {
	return t.lines[max(0, min(int((t.rows.Offset.Y+y)/Row), len(t.lines)-1))]
}

func (t *textView) depthOf(offset int) float32 {
	if !t.current() {
		return -1
	}
	// A short text fills only its own height.
	return float32(typeset.LineAt(t.lines, offset)) / max(float32(len(t.lines)), t.rows.Size().Height/Row, 1)
}

func (t *textView) wordAt(at fyne.Position) (word result.Span, onLine bool) {
	if !t.current() || len(t.lines) == 0 {
		return word, false
	}
	word = kit.RegularFace().WordAt(t.text.Content, t.lineAt(at.Y).Span, (at.X-gutterWidth)/textSize)
	return word, word.Start < word.End && t.rows.Offset.Y+at.Y < float32(len(t.lines))*Row
}
