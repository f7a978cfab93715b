package viewer

import (
	"image/color"
	"sort"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

// Mark is a passage as one document shows it.
type Mark struct {
	result.Span
	Place         result.Position
	Number        int // of its source among the leading ones, from 0
	Kind          report.Kind
	Counts, Noted bool
}

// markup is a document with its marks laid over each other.
type markup struct {
	Document
	showing []result.Showing
	grey    []result.Span // what the asides cover
}

func markupOf(d Document) markup {
	m := markup{Document: d}
	spans := make([]result.Span, len(d.Marks))
	for i, mark := range d.Marks {
		spans[i] = mark.Span
	}
	for _, aside := range d.Asides {
		m.grey = append(m.grey, aside.Span)
	}
	m.showing, m.grey = result.Layer(spans, len(d.Text.Content)), result.Union(m.grey)
	return m
}

// within returns what shows of the marks inside a span.
func (m *markup) within(span result.Span) []result.Showing {
	showing := m.showing[sort.Search(len(m.showing), func(i int) bool { return m.showing[i].End > span.Start }):]
	return showing[:sort.Search(len(showing), func(i int) bool { return showing[i].Start >= span.End })]
}

// Ink is the colour of a mark's source, or grey where it does not count.
func (m Mark) Ink() color.NRGBA { return m.inkOn(kit.DarkTheme()) }

func (m Mark) inkOn(dark bool) color.NRGBA {
	ink := report.SourceColor(m.Number)
	if !m.Counts {
		ink = grey()
	}
	if dark {
		return kit.Mix(ink, color.White, 0.4)
	}
	return ink
}

func grey() color.NRGBA { return color.NRGBA{R: 0x5a, G: 0x66, B: 0x76, A: 0xff} }

func translucent(c color.NRGBA, opacity float32) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

// area is where some words are drawn.
type area struct {
	x, y, width, height float32
	turns               int // quarter turns clockwise from upright
}

// brush draws marks, on the window's own ground or on paper, which is white in either theme.
type brush struct {
	*kit.Pen
	dark, paper bool
}

func onCard(p *kit.Pen) brush { return brush{Pen: p, dark: kit.DarkTheme()} }

func (b brush) fill(a area, c color.NRGBA, opacity float32) {
	if a.width > 0 {
		b.Box(a.x, a.y, a.width, a.height, translucent(c, opacity), 0)
	}
}

func (b brush) aside(a area) {
	if b.paper { // where the letters cannot be greyed themselves
		b.fill(a, color.NRGBA{R: 0xc4, G: 0xca, B: 0xd2}, 0.45)
	} else {
		b.fill(a, Mark{}.inkOn(b.dark), 0.12)
	}
}

func (b brush) differing(a area) {
	opacity := float32(0.45)
	if b.dark || b.paper { // on paper it lies over the letters
		opacity = 0.3
	}
	b.fill(a, color.NRGBA{R: 0xff, G: 0xd0}, opacity)
}

// mark tints some words, and underlines them in the way of their kind.
func (b brush) mark(m Mark, current bool, a area) {
	if a.width <= 0 {
		return
	}
	ink, strength := m.inkOn(b.dark), float32(0.08)
	if current {
		strength = 0.16
	}
	if b.dark || b.paper {
		strength *= 1.4
	}
	if m.Counts || current {
		b.fill(a, ink, strength)
	}
	ink = translucent(ink, 0.75)
	thick := float32(2)
	if min(a.width, a.height) < 13 { // small print leaves no more room between its lines
		thick = 1
	}
	switch m.Kind {
	case report.Verbatim:
		b.underline(a, stroke{thick: thick}, ink)
	case report.Quoted:
		b.underline(a, stroke{below: -1, thick: 1}, ink)
		b.underline(a, stroke{below: thick, thick: 1}, ink)
	case report.Reworded:
		b.underline(a, stroke{thick: thick, dash: 7}, ink)
	case report.Rewritten, report.Translated: // a wave
		b.underline(a, stroke{below: 1 - thick, thick: thick, dash: 3}, ink)
		b.underline(a, stroke{below: 1, along: 3, thick: thick, dash: 3}, ink)
	case report.Estimated:
		b.underline(a, stroke{thick: thick, dash: 2}, ink)
	}
}

// stroke is one line under some words. It is solid if its dashes have no length.
type stroke struct {
	below, along, thick float32
	dash                int
}

func (b brush) underline(a area, s stroke, ink color.NRGBA) {
	const gap = 3 // as Pen.Dashes leaves
	foot := [4]float32{a.y + a.height - 1 + s.below, a.x + 1 - s.below - s.thick, a.y + 1 - s.below - s.thick, a.x + a.width - 1 + s.below}[a.turns]
	switch level := a.turns%2 == 0; {
	case level && s.dash == 0:
		b.Box(a.x, foot, a.width, s.thick, ink, 0)
	case level && s.thick == 1: // Pen.Dashes are twice as thick, so they are made as faint
		b.Dashes(a.x+s.along, foot-1, max(1, a.width-s.along), s.dash, translucent(ink, 0.5))
	case level:
		b.Dashes(a.x+s.along, foot, max(1, a.width-s.along), s.dash, ink)
	case s.dash == 0:
		b.Box(foot, a.y, s.thick, a.height, ink, 0)
	default:
		for y := s.along; y < a.height; y += float32(s.dash + gap) {
			b.Box(foot, a.y+y, s.thick, min(float32(s.dash), a.height-y), ink, 0)
		}
	}
}

// badge writes the number of a mark's source, and shows that it has a note.
func (b brush) badge(m Mark, x, y, width float32) {
	b.Badge(strconv.Itoa(m.Number+1), m.Ink(), x, y, width)
	if m.Noted {
		b.Icon(theme.DocumentCreateIcon(), kit.ColorAccent, x-12, y+3, 12)
	}
}

// paint draws all that lies over one line, given where each stretch of it is. It returns the
// first mark that starts there, if any does.
func (v *Viewer) paint(b brush, line result.Span, place func(result.Span) area) (starting *Mark) {
	each := func(spans []result.Span, draw func(area)) {
		for piece, inside := range line.CutBy(spans) {
			if inside {
				draw(place(piece))
			}
		}
	}
	each(v.set.grey, b.aside)
	for _, showing := range v.set.within(line) {
		m := &v.set.Marks[showing.Top]
		for piece, aside := range (result.Span{Start: max(showing.Start, line.Start), End: min(showing.End, line.End)}).CutBy(v.set.grey) {
			if !aside || !m.Counts { // words that are set aside never count
				b.mark(*m, overlap(piece, v.current), place(piece))
			}
		}
		if starting == nil && showing.First && showing.Start >= line.Start {
			starting = m
		}
	}
	each(v.differing, b.differing)
	green, blue := color.NRGBA{G: 0xc8, B: 0x78}, color.NRGBA{R: 0x20, G: 0x80, B: 0xff}
	each(v.search.found, func(a area) { b.fill(a, green, 0.3) })
	each(v.search.chosen(), func(a area) {
		frame := b.Box(a.x-2, a.y-2, a.width+4, a.height+4, color.Transparent, 0)
		frame.StrokeColor, frame.StrokeWidth = translucent(green, 1), 2
	})
	if v.selection.Start < v.selection.End {
		each([]result.Span{v.selection}, func(a area) { b.fill(a, blue, 0.35) })
	}
	return starting
}

func overlap(a, b result.Span) bool { return a.Start < b.End && b.Start < a.End }

func sample(name string, ink kit.TextStyle, draw func(brush, area)) *kit.Picture {
	return kit.NewPicture(ink.Width(name), Row, func(p *kit.Pen, size fyne.Size) {
		draw(onCard(p), area{y: 1, width: ink.Width(name), height: markHeight})
		p.Text(name, ink, 0, 0, size.Width, Row-2)
	})
}

// MarkSample writes a name as a marked passage is written, for a legend.
func MarkSample(m Mark, name string) *kit.Picture {
	return sample(name, kit.TextStyle{Size: 13, Color: kit.ColorText}, func(b brush, a area) { b.mark(m, false, a) })
}

// AsideSample is MarkSample for what is not the student's own writing.
func AsideSample(name string) *kit.Picture {
	return sample(name, kit.TextStyle{Size: 13, Color: kit.ColorMuted}, brush.aside)
}

// DifferingSample is MarkSample for the words that a rewording changed.
func DifferingSample(name string) *kit.Picture {
	return sample(name, kit.TextStyle{Size: 13, Color: kit.ColorText}, brush.differing)
}
