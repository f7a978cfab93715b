package ui

import (
	"math"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/peerdetect/peerdetect/ui/internal/typeset"
)

var (
	regularFace = faceOf(theme.DefaultTextFont)
	boldFace    = faceOf(theme.DefaultTextBoldFont)
)

func faceOf(font func() fyne.Resource) func() *typeset.Face {
	return sync.OnceValue(func() *typeset.Face {
		face, err := typeset.NewFace(font().Content())
		if err != nil {
			panic(err) // the font is built in
		}
		return face
	})
}

type textStyle struct {
	size  float32
	bold  bool
	color fyne.ThemeColorName
	align fyne.TextAlign
}

func bodyStyle() textStyle  { return textStyle{size: 14, color: colorText} }
func smallStyle() textStyle { return textStyle{size: 12, color: colorMuted} }

func (s textStyle) in(color fyne.ThemeColorName) textStyle {
	s.color = color
	return s
}

func (s textStyle) aligned(align fyne.TextAlign) textStyle {
	s.align = align
	return s
}

func (s textStyle) face() *typeset.Face {
	if s.bold {
		return boldFace()
	}
	return regularFace()
}

func (s textStyle) width(text string) float32 {
	return float32(math.Ceil(float64(s.face().Width(text) * s.size)))
}

func (s textStyle) lineHeight() float32 { return float32(math.Ceil(float64(s.size) * 1.42)) }

// label is text with no padding, in any of the theme's colours. It takes the width that it is
// given, on one line or several, unless it is whole.
type label struct {
	widget.BaseWidget
	text  string
	style textStyle
	most  int // lines
	whole bool

	lines     []string
	wrappedAt float32
}

func newLabel(text string, style textStyle, most int) *label {
	l := &label{text: text, style: style, most: most}
	l.ExtendBaseWidget(l)
	return l
}

// paragraphLines bounds what a message from a file or a colleague can take of the window.
const paragraphLines = 12

func title(text string) *label {
	return newLabel(text, textStyle{size: 22, bold: true, color: colorText}, 1)
}

func heading(text string) *label {
	return newLabel(text, textStyle{size: 15, bold: true, color: colorText}, 1)
}

func line(text string) *label      { return newLabel(text, bodyStyle(), 1) }
func paragraph(text string) *label { return newLabel(text, bodyStyle(), paragraphLines) }

func hint(text string) *label {
	return newLabel(text, textStyle{size: 13, color: colorMuted}, paragraphLines)
}

func (l *label) in(color fyne.ThemeColorName) *label {
	l.style.color = color
	return l
}

func (l *label) centred() *label {
	l.style.align = fyne.TextAlignCenter
	return l
}

func (l *label) upTo(lines int) *label {
	l.most = lines
	return l
}

// unbroken makes the label ask for the width of all its text.
func (l *label) unbroken() *label {
	l.most, l.whole = 1, true
	return l
}

// set changes the text. A label with none takes no room.
func (l *label) set(text string) {
	l.text, l.lines = text, nil
	setVisible(l, text != "")
	l.Refresh()
}

// blank returns the label hidden, until it is given a text.
func (l *label) blank() *label {
	l.Hide()
	return l
}

func (l *label) wrapped() []string {
	width := l.Size().Width
	if l.most == 1 || width <= 0 {
		return []string{l.text}
	}
	if l.lines == nil || width != l.wrappedAt {
		l.lines, l.wrappedAt = l.style.face().Wrap(l.text, width/l.style.size), width
		if len(l.lines) > l.most {
			l.lines = l.lines[:l.most]
			l.lines[l.most-1] += " …"
		}
	}
	return l.lines
}

func (l *label) CreateRenderer() fyne.WidgetRenderer {
	return &drawing{owner: l, least: l.least, draw: func(p *pen, size fyne.Size) {
		height := l.style.lineHeight()
		for i, text := range l.wrapped() {
			p.text(text, l.style, 0, float32(i)*height, size.Width, height)
		}
	}}
}

func (l *label) least() fyne.Size {
	size := fyne.NewSize(l.style.size, float32(len(l.wrapped()))*l.style.lineHeight())
	if l.whole {
		size.Width = l.style.width(l.text)
	}
	return size
}
