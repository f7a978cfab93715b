package reading

import (
	"context"
	"sort"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
	"github.com/peerdetect/peerdetect/ui/internal/typeset"
)

const (
	documentTextSize = 14
	documentRow      = 24
	gutterWidth      = 46 // for sources' numbers
	scrollerWidth    = 16
	stripWidth       = 14
	linesAbove       = 2 // of a passage that is scrolled to
)

// mark is a passage as one of the two documents shows it.
type mark struct {
	result.Span
	source, passage int // indexes in the score
	number          int // of its source among the leading ones, from 0
	kind            report.Kind
	counts, noted   bool
}

// document shows a text with its passages marked, and a strip of where they lie.
type document struct {
	w      *shell.Window
	ctx    context.Context
	rows   *kit.Rows
	strip  *kit.Tile
	view   *kit.Picture // of the strip's part that is in sight
	tapped func(mark)

	// What is asked for, and what has been set away from the UI thread.
	text    *result.Text
	marks   []mark // the earlier lie on top
	asides  []result.Aside
	width   float32
	target  int // an offset to scroll to once it is set, or -1
	setting shell.Latest
	set     setText
	current result.Span
}

type setText struct {
	text    *result.Text
	width   float32
	lines   []typeset.Line
	marks   []mark
	showing []result.Showing
	asides  []result.Aside
	grey    []result.Span // what the asides cover
}

func newDocument(ctx context.Context, w *shell.Window, tapped func(mark)) *document {
	d := &document{w: w, ctx: ctx, tapped: tapped, target: -1}
	d.rows = kit.NewRows(documentRow, func() kit.RowView { return newDocumentLine(d) })
	d.strip, d.view = d.newStrip()
	d.rows.Moved = func() {
		d.view.Refresh()
		if width := d.rows.Size().Width - gutterWidth - scrollerWidth; width != d.width && width > 0 {
			d.width = width
			d.typeset()
		}
	}
	return d
}

func (d *document) object() fyne.CanvasObject {
	return kit.Panes(0, kit.Grow(d.rows.Object()), kit.Wide(stripWidth, container.NewStack(d.strip, d.view)))
}

func (d *document) show(text *result.Text, marks []mark, asides []result.Aside) {
	d.text, d.marks, d.asides = text, marks, asides
	d.typeset()
}

// point marks a span as the current passage, and scrolls to it.
func (d *document) point(span result.Span, scroll bool) {
	if d.current = span; scroll {
		d.target = span.Start
	}
	if !d.setting.Busy && d.set.text == d.text {
		d.place(d.rows.Offset.Y)
	}
}

func (d *document) typeset() {
	if d.text == nil || d.width <= 0 {
		return
	}
	before, next := d.set, setText{text: d.text, width: d.width, marks: d.marks, asides: d.asides}
	d.setting.Run(d.ctx, d.w, func() func() {
		if next.lines = before.lines; next.text != before.text || next.width != before.width {
			next.lines = kit.RegularFace().Lines(next.text, next.width/documentTextSize)
		}
		spans := make([]result.Span, len(next.marks))
		for i, m := range next.marks {
			spans[i] = m.Span
		}
		next.showing = result.Layer(spans, len(next.text.Content))
		for _, aside := range next.asides {
			next.grey = append(next.grey, aside.Span)
		}
		next.grey = result.Union(next.grey)
		return func() { d.take(next) }
	})
}

// take shows a newly set text, at the same place if it is the same text.
func (d *document) take(next setText) {
	offset := d.rows.Offset.Y
	if first := d.rows.First(); next.text != d.set.text {
		offset = 0
	} else if next.width != d.set.width && first > 0 && first < len(d.set.lines) {
		offset = float32(typeset.LineAt(next.lines, d.set.lines[first].Start)) * documentRow
	}
	d.set = next
	d.place(offset)
	d.strip.Refresh()
}

func (d *document) place(offset float32) {
	if d.target >= 0 && d.set.text == d.text {
		offset = float32(typeset.LineAt(d.set.lines, d.target)-linesAbove) * documentRow
		if !d.setting.Busy {
			d.target = -1
		}
	}
	d.rows.Reset(len(d.set.lines), offset)
}

// within returns what shows of the marks inside a span.
func (t *setText) within(span result.Span) []result.Showing {
	showing := t.showing[sort.Search(len(t.showing), func(i int) bool { return t.showing[i].End > span.Start }):]
	return showing[:sort.Search(len(showing), func(i int) bool { return showing[i].Start >= span.End })]
}
