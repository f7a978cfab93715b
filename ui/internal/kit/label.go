package kit

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/peerdetect/peerdetect/ui/internal/typeset"
)

// The built-in font's faces, each read when it is first needed.
var (
	RegularFace = faceOf(theme.DefaultTextFont)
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

// TextStyle is how a text is written.
type TextStyle struct {
	Size  float32
	Bold  bool
	Color fyne.ThemeColorName
	Align fyne.TextAlign
}

func bodyStyle() TextStyle { return TextStyle{Size: 14, Color: ColorText} }

// SmallStyle is for second lines and small print.
func SmallStyle() TextStyle { return TextStyle{Size: 12, Color: ColorMuted} }

// In returns the style in another colour.
func (s TextStyle) In(color fyne.ThemeColorName) TextStyle {
	s.Color = color
	return s
}

// Aligned returns the style with another alignment.
func (s TextStyle) Aligned(align fyne.TextAlign) TextStyle {
	s.Align = align
	return s
}

func (s TextStyle) face() *typeset.Face {
	if s.Bold {
		return boldFace()
	}
	return RegularFace()
}

// Width measures one line.
func (s TextStyle) Width(text string) float32 {
	return float32(math.Ceil(float64(s.face().Width(text) * s.Size)))
}

func (s TextStyle) lineHeight() float32 { return float32(math.Ceil(float64(s.Size) * 1.42)) }

// Label is text with no padding, in any of the theme's colours. It takes the width that it is
// given, on one line or several, unless it is whole.
type Label struct {
	widget.BaseWidget
	text  string
	style TextStyle
	most  int // lines
	whole bool

	lines     []string
	wrappedAt float32
}

// NewLabel cuts the text short after the most lines that it may take.
func NewLabel(text string, style TextStyle, most int) *Label {
	l := &Label{text: text, style: style, most: most}
	l.ExtendBaseWidget(l)
	return l
}

// paragraphLines bounds what a message from a file or a colleague can take of the window.
const paragraphLines = 12

// Title names a screen.
func Title(text string) *Label {
	return NewLabel(text, TextStyle{Size: 22, Bold: true, Color: ColorText}, 1)
}

// Heading names a part of a screen.
func Heading(text string) *Label {
	return NewLabel(text, TextStyle{Size: 15, Bold: true, Color: ColorText}, 1)
}

// Line is body text that is cut short at the end of one line.
func Line(text string) *Label { return NewLabel(text, bodyStyle(), 1) }

// Paragraph is body text that wraps.
func Paragraph(text string) *Label { return NewLabel(text, bodyStyle(), paragraphLines) }

// Hint is a quieter, smaller paragraph.
func Hint(text string) *Label {
	return NewLabel(text, TextStyle{Size: 13, Color: ColorMuted}, paragraphLines)
}

// In sets the colour.
func (l *Label) In(color fyne.ThemeColorName) *Label {
	l.style.Color = color
	return l
}

// Centred sets each line in the middle.
func (l *Label) Centred() *Label {
	l.style.Align = fyne.TextAlignCenter
	return l
}

// UpTo sets the most lines that the label takes.
func (l *Label) UpTo(lines int) *Label {
	l.most = lines
	return l
}

// Unbroken makes the label ask for the width of all its text.
func (l *Label) Unbroken() *Label {
	l.most, l.whole = 1, true
	return l
}

// Set changes the text. A label with none takes no room.
func (l *Label) Set(text string) {
	l.text, l.lines = text, nil
	SetVisible(l, text != "")
	l.Refresh()
}

// Blank returns the label hidden, until it is given a text.
func (l *Label) Blank() *Label {
	l.Hide()
	return l
}

func (l *Label) wrapped() []string {
	width := l.Size().Width
	if l.most == 1 || width <= 0 {
		return []string{l.text}
	}
	if l.lines == nil || width != l.wrappedAt {
		l.lines, l.wrappedAt = l.style.face().Wrap(l.text, width/l.style.Size), width
		if len(l.lines) > l.most {
			l.lines = l.lines[:l.most]
			l.lines[l.most-1] += " …"
		}
	}
	return l.lines
}

// CreateRenderer implements fyne.Widget.
func (l *Label) CreateRenderer() fyne.WidgetRenderer {
	return &Drawing{owner: l, least: l.least, draw: func(p *Pen, size fyne.Size) {
		height := l.style.lineHeight()
		for i, text := range l.wrapped() {
			p.Text(text, l.style, 0, float32(i)*height, size.Width, height)
		}
	}}
}

func (l *Label) least() fyne.Size {
	size := fyne.NewSize(l.style.Size, float32(len(l.wrapped()))*l.style.lineHeight())
	if l.whole {
		size.Width = l.style.Width(l.text)
	}
	return size
}

// Capitalised leaves alone a text that starts with a file's name or an address.
func Capitalised(text string) string {
	word, _, _ := strings.Cut(text, " ")
	first, size := utf8.DecodeRuneInString(text)
	if text == "" || strings.ContainsAny(strings.TrimSuffix(word, "."), "./\\@") {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Dotted joins the parts that are not empty.
func Dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}
