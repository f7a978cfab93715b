package reading

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

const (
	sentenceSize    = 14
	sentenceRow     = 21
	sentenceRows    = 7  // in sight at once
	sentencePadding = 14 // which also leaves room for the scroller
)

// sentences sets a rewritten or translated passage beside its source, a pair of sentences at a
// time, each side under its own document.
type sentences struct {
	own, other *result.Text // other is nil once the source is erased
	pairs      []result.SentencePair
	tapped     func(result.SentencePair)
	rows       *kit.Rows
	width      float32
	lines      []sentenceLine
}

// sentenceLine is one line of a pair, on both sides.
type sentenceLine struct {
	pair       int
	own, other string
}

// sentencesOf returns the part of the passage bar that shows a passage found by meaning.
func (s *submissionScreen) sentencesOf(source *result.Source, m *result.Meaning) fyne.CanvasObject {
	w := s.Window
	v := &sentences{own: s.score.Submission.Text, other: source.Text, pairs: m.Pairs, tapped: s.showPair}
	v.rows = kit.NewRows(sentenceRow, func() kit.RowView {
		row := &sentenceView{sentences: v}
		row.ExtendBaseWidget(row)
		return row
	})
	v.rows.Moved = v.typeset
	side := func(name string) fyne.CanvasObject {
		return kit.Grow(kit.Inset(0, sentencePadding, kit.NewLabel(name, kit.TextStyle{Size: 12, Bold: true, Color: kit.ColorMuted}, 1)))
	}
	return kit.Column(2, kit.Rule(),
		kit.Row(0, side(w.T("The student wrote, in %s", w.LanguageName(m.Language))), side(w.T("The source says, in %s", w.LanguageName(m.SourceLanguage)))),
		kit.Tall(sentenceRow*float32(min(sentenceRows, linesFor(m.Pairs))), v.rows.Object()))
}

// linesFor says about how many lines some pairs will take, before their width is known.
func linesFor(pairs []result.SentencePair) (lines int) {
	const bytesInLine = 50
	for _, pair := range pairs {
		lines += 1 + max(pair.End-pair.Start, pair.Source.End-pair.Source.Start)/bytesInLine
	}
	return max(lines, 2)
}

func (v *sentences) typeset() {
	width := v.rows.Size().Width/2 - 2*sentencePadding
	if width == v.width || width <= 0 {
		return
	}
	wrap := func(text *result.Text, span result.Span) []string {
		if text == nil {
			return nil
		}
		return kit.RegularFace().Wrap(strings.Join(strings.Fields(text.Slice(span)), " "), width/sentenceSize)
	}
	v.width, v.lines = width, nil
	for i, pair := range v.pairs {
		own, other := wrap(v.own, pair.Span), wrap(v.other, pair.Source)
		for n := range max(len(own), len(other)) {
			line := sentenceLine{pair: i}
			if n < len(own) {
				line.own = own[n]
			}
			if n < len(other) {
				line.other = other[n]
			}
			v.lines = append(v.lines, line)
		}
	}
	v.rows.Reset(len(v.lines), v.rows.Offset.Y)
}

// sentenceView draws a sentenceLine. Every other pair is shaded.
type sentenceView struct {
	widget.BaseWidget
	kit.RowSlot
	sentences *sentences
}

func (r *sentenceView) line() (_ sentenceLine, ok bool) {
	if lines := r.sentences.lines; r.Index >= 0 && r.Index < len(lines) {
		return lines[r.Index], true
	}
	return sentenceLine{}, false
}

func (r *sentenceView) CreateRenderer() fyne.WidgetRenderer {
	return kit.NewDrawing(r, fyne.Size{}, func(p *kit.Pen, size fyne.Size) {
		line, ok := r.line()
		if !ok {
			return
		}
		if line.pair%2 == 0 {
			p.Box(0, 0, size.Width, size.Height, kit.Mix(theme.Color(kit.ColorCard), theme.Color(kit.ColorAccent), 0.09), 0)
		}
		style, half := kit.TextStyle{Size: sentenceSize, Color: kit.ColorText}, size.Width/2
		p.Box(half, 0, 1, size.Height, theme.Color(kit.ColorLine), 0)
		p.Text(line.own, style, sentencePadding, 0, half-sentencePadding, size.Height)
		p.Text(line.other, style, half+sentencePadding, 0, half-sentencePadding, size.Height)
	})
}

func (r *sentenceView) Tapped(*fyne.PointEvent) {
	if line, ok := r.line(); ok {
		r.sentences.tapped(r.sentences.pairs[line.pair])
	}
}

// showPair scrolls both documents to a pair of sentences.
func (s *submissionScreen) showPair(pair result.SentencePair) {
	s.own.Point(pair.Span, "")
	s.own.GoTo(pair.Span)
	s.other.Point(pair.Source, "")
	s.other.GoTo(pair.Source)
}
