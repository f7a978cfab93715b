package kit

import (
	"image"
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Drawing renders a widget that draws itself anew whenever its size, data or theme changes.
type Drawing struct {
	owner   fyne.Widget
	least   func() fyne.Size
	draw    func(*Pen, fyne.Size)
	objects []fyne.CanvasObject
}

// NewDrawing is what such a widget's CreateRenderer returns.
func NewDrawing(owner fyne.Widget, least fyne.Size, draw func(*Pen, fyne.Size)) *Drawing {
	return &Drawing{owner: owner, least: func() fyne.Size { return least }, draw: draw}
}

// Destroy implements fyne.WidgetRenderer.
func (d *Drawing) Destroy() {}

// MinSize implements fyne.WidgetRenderer.
func (d *Drawing) MinSize() fyne.Size { return d.least() }

// Objects implements fyne.WidgetRenderer.
func (d *Drawing) Objects() []fyne.CanvasObject { return d.objects }

// Refresh implements fyne.WidgetRenderer.
func (d *Drawing) Refresh() { d.Layout(d.owner.Size()) }

// Layout implements fyne.WidgetRenderer.
func (d *Drawing) Layout(size fyne.Size) {
	p := Pen{old: d.objects}
	if size.Width > 0 && size.Height > 0 {
		d.draw(&p, size)
	}
	d.objects = p.objects
	canvas.Refresh(d.owner)
}

// Pen collects the shapes of one drawing. It takes over those of the last where it can, since
// the toolkit keeps a forgotten shape's memory for a minute.
type Pen struct{ old, objects []fyne.CanvasObject }

func nextShape[T any, P interface {
	*T
	fyne.CanvasObject
}](p *Pen) P {
	var shape P
	if i := len(p.objects); i < len(p.old) {
		shape, _ = p.old[i].(P)
	}
	if shape == nil {
		shape = new(T)
	}
	p.objects = append(p.objects, shape)
	return shape
}

// Box draws a filled rectangle.
func (p *Pen) Box(x, y, width, height float32, fill color.Color, radius float32) *canvas.Rectangle {
	box := nextShape[canvas.Rectangle](p)
	box.FillColor, box.CornerRadius, box.StrokeColor, box.StrokeWidth = fill, radius, nil, 0
	place(box, x, y, width, height)
	return box
}

func (p *Pen) outline(size fyne.Size, stroke fyne.ThemeColorName, radius float32) *canvas.Rectangle {
	box := p.Box(0, 0, size.Width, size.Height, color.Transparent, radius)
	box.StrokeColor, box.StrokeWidth = theme.Color(stroke), 2
	return box
}

// Line draws a straight line.
func (p *Pen) Line(from, to fyne.Position, width float32, stroke color.Color) {
	line := nextShape[canvas.Line](p)
	line.Position1, line.Position2, line.StrokeWidth, line.StrokeColor = from, to, width, stroke
}

// Text writes one line in a box, with an ellipsis where it does not fit.
// The toolkit takes a tenth of a second over a page, so it gets only what needs shaping or another
// font. The rest is a picture, which follows its hidden text.
func (p *Pen) Text(s string, style TextStyle, x, y, width, height float32) {
	face, ink := style.face(), theme.Color(style.Color)
	s = face.Fit(s, (width+1)/style.Size)
	text := nextShape[canvas.Text](p)
	text.Text, text.Color, text.TextSize, text.TextStyle.Bold, text.Alignment = s, ink, style.Size, style.Bold, style.Align
	if text.Hidden = face.Simple(s); !text.Hidden {
		place(text, x, y, width, height)
		return
	}
	used, tall := style.Width(s), style.lineHeight()
	drawn := nextShape[canvas.Raster](p)
	drawn.ScaleMode, drawn.Generator = canvas.ImageScalePixels, func(w, h int) image.Image {
		return face.Draw(s, style.Size*float32(w)/(used+1), ink, w, h)
	}
	place(drawn, x+(width-used)*float32(style.Align)/2, y+(height-tall)/2, used+1, tall)
}

// Icon draws an icon in one of the theme's colours.
func (p *Pen) Icon(resource fyne.Resource, tint fyne.ThemeColorName, x, y, side float32) {
	icon := nextShape[canvas.Image](p)
	place(icon, x, y, side, side)
	// The name tells the toolkit's cache of drawn icons which colour this is.
	tinted := theme.NewColoredResource(resource, tint)
	if icon.Resource == nil || icon.Resource.Name() != tinted.Name() {
		icon.Resource = tinted
		icon.Refresh()
	}
}

// Picture is a widget that is only looked at.
type Picture struct {
	widget.BaseWidget
	least fyne.Size
	draw  func(*Pen, fyne.Size)
}

// NewPicture takes the least size that the picture needs.
func NewPicture(width, height float32, draw func(*Pen, fyne.Size)) *Picture {
	p := &Picture{least: fyne.NewSize(width, height), draw: draw}
	p.ExtendBaseWidget(p)
	return p
}

// CreateRenderer implements fyne.Widget.
func (p *Picture) CreateRenderer() fyne.WidgetRenderer { return NewDrawing(p, p.least, p.draw) }

// Icon is an icon in one of the theme's colours.
func Icon(resource fyne.Resource, tint fyne.ThemeColorName, side float32) *Picture {
	return NewPicture(side, side, func(p *Pen, size fyne.Size) {
		p.Icon(resource, tint, (size.Width-side)/2, (size.Height-side)/2, side)
	})
}

// Rule is a thin line between things.
func Rule() *Picture {
	return NewPicture(1, 1, func(p *Pen, size fyne.Size) { p.Box(0, 0, size.Width, size.Height, theme.Color(ColorLine), 0) })
}

// On puts content on a coloured ground.
func On(ground fyne.ThemeColorName, radius float32, content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(NewPicture(0, 0, func(p *Pen, size fyne.Size) {
		p.Box(0, 0, size.Width, size.Height, theme.Color(ground), radius)
	}), content)
}

// SheetOf puts content on a card, up to its edges.
func SheetOf(content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(NewPicture(0, 0, func(p *Pen, size fyne.Size) {
		sheet := p.Box(0, 0, size.Width, size.Height, theme.Color(ColorCard), 0)
		sheet.StrokeColor, sheet.StrokeWidth = theme.Color(ColorLine), 1
	}), Inset(1, 1, content))
}

// Card stacks objects on a card.
func Card(objects ...fyne.CanvasObject) *fyne.Container {
	return SheetOf(Inset(Apart, Apart, Column(Near, objects...)))
}

// Warning is a banner for what the professor must not miss.
func Warning(text string, actions ...fyne.CanvasObject) *fyne.Container {
	parts := append([]fyne.CanvasObject{Icon(theme.WarningIcon(), ColorWarning, 20), Grow(Paragraph(text))}, actions...)
	return On(ColorCaution, 6, Inset(6, 12, Row(Near, parts...)))
}

// Meter is a thin bar that shows a share. Unlike the toolkit's, it never moves by itself.
type Meter struct {
	*Picture
	share float64
}

// NewMeter starts empty.
func NewMeter() *Meter {
	m := new(Meter)
	m.Picture = NewPicture(40, 6, func(p *Pen, size fyne.Size) { p.bar(0, 0, size.Width, m.share, ColorAccent) })
	return m
}

// Set takes a share from 0 to 1.
func (m *Meter) Set(share float64) {
	m.share = share
	m.Refresh()
}

func (p *Pen) bar(x, y, width float32, share float64, tint fyne.ThemeColorName) {
	p.Box(x, y, width, 6, theme.Color(ColorLine), 3)
	if share > 0 {
		p.Box(x, y, max(6, width*float32(min(share, 1))), 6, theme.Color(tint), 3)
	}
}

// Quotation sets the start of someone else's text apart from the window's own.
func Quotation(text string) fyne.CanvasObject {
	const mostBytes = 1000
	words := strings.Fields(strings.ToValidUTF8(text[:min(len(text), mostBytes)], ""))
	return On(theme.ColorNameBackground, 6, Inset(Near, 12, Paragraph(strings.Join(words, " ")).UpTo(4)))
}

// Dashes is one picture, since a shape for each dash would make a page slow to draw.
func (p *Pen) Dashes(x, y, width float32, dash int, ink color.Color) {
	pattern := image.NewNRGBA(image.Rect(0, 0, max(1, int(width)), 1))
	for i := range int(width) {
		if i%(dash+3) < dash {
			pattern.Set(i, 0, ink)
		}
	}
	line := nextShape[canvas.Raster](p)
	line.Generator, line.ScaleMode = func(int, int) image.Image { return pattern }, canvas.ImageScalePixels
	place(line, x, y, float32(int(width)), 2)
}
