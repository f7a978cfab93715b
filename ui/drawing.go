package ui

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

// drawing renders a widget that draws itself anew whenever its size, data or theme changes.
type drawing struct {
	owner   fyne.Widget
	least   func() fyne.Size
	draw    func(*pen, fyne.Size)
	objects []fyne.CanvasObject
}

func newDrawing(owner fyne.Widget, least fyne.Size, draw func(*pen, fyne.Size)) *drawing {
	return &drawing{owner: owner, least: func() fyne.Size { return least }, draw: draw}
}

func (d *drawing) Destroy()                     {}
func (d *drawing) MinSize() fyne.Size           { return d.least() }
func (d *drawing) Objects() []fyne.CanvasObject { return d.objects }
func (d *drawing) Refresh()                     { d.Layout(d.owner.Size()) }

func (d *drawing) Layout(size fyne.Size) {
	p := pen{old: d.objects}
	if size.Width > 0 && size.Height > 0 {
		d.draw(&p, size)
	}
	d.objects = p.objects
	canvas.Refresh(d.owner)
}

// pen collects the shapes of one drawing. It takes over those of the last where it can, since
// the toolkit keeps a forgotten shape's memory for a minute.
type pen struct{ old, objects []fyne.CanvasObject }

func nextShape[T any, P interface {
	*T
	fyne.CanvasObject
}](p *pen) P {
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

func (p *pen) box(x, y, width, height float32, fill color.Color, radius float32) *canvas.Rectangle {
	box := nextShape[canvas.Rectangle](p)
	box.FillColor, box.CornerRadius, box.StrokeColor, box.StrokeWidth = fill, radius, nil, 0
	place(box, x, y, width, height)
	return box
}

func (p *pen) outline(size fyne.Size, stroke fyne.ThemeColorName, radius float32) *canvas.Rectangle {
	box := p.box(0, 0, size.Width, size.Height, color.Transparent, radius)
	box.StrokeColor, box.StrokeWidth = theme.Color(stroke), 2
	return box
}

func (p *pen) line(from, to fyne.Position, width float32, stroke color.Color) {
	line := nextShape[canvas.Line](p)
	line.Position1, line.Position2, line.StrokeWidth, line.StrokeColor = from, to, width, stroke
}

// text writes one line in a box, with an ellipsis where it does not fit.
// The toolkit takes a tenth of a second over a page, so it gets only what needs shaping or another
// font. The rest is a picture, which follows its hidden text.
func (p *pen) text(s string, style textStyle, x, y, width, height float32) {
	face, ink := style.face(), theme.Color(style.color)
	s = face.Fit(s, (width+1)/style.size)
	text := nextShape[canvas.Text](p)
	text.Text, text.Color, text.TextSize, text.TextStyle.Bold, text.Alignment = s, ink, style.size, style.bold, style.align
	if text.Hidden = face.Simple(s); !text.Hidden {
		place(text, x, y, width, height)
		return
	}
	used, tall := style.width(s), style.lineHeight()
	drawn := nextShape[canvas.Raster](p)
	drawn.ScaleMode, drawn.Generator = canvas.ImageScalePixels, func(w, h int) image.Image {
		return face.Draw(s, style.size*float32(w)/(used+1), ink, w, h)
	}
	place(drawn, x+(width-used)*float32(style.align)/2, y+(height-tall)/2, used+1, tall)
}

func (p *pen) icon(resource fyne.Resource, tint fyne.ThemeColorName, x, y, side float32) {
	icon := nextShape[canvas.Image](p)
	place(icon, x, y, side, side)
	// The name tells the toolkit's cache of drawn icons which colour this is.
	tinted := theme.NewColoredResource(resource, tint)
	if icon.Resource == nil || icon.Resource.Name() != tinted.Name() {
		icon.Resource = tinted
		icon.Refresh()
	}
}

// picture is a widget that is only looked at.
type picture struct {
	widget.BaseWidget
	least fyne.Size
	draw  func(*pen, fyne.Size)
}

func newPicture(width, height float32, draw func(*pen, fyne.Size)) *picture {
	p := &picture{least: fyne.NewSize(width, height), draw: draw}
	p.ExtendBaseWidget(p)
	return p
}

func (p *picture) CreateRenderer() fyne.WidgetRenderer { return newDrawing(p, p.least, p.draw) }

func icon(resource fyne.Resource, tint fyne.ThemeColorName, side float32) *picture {
	return newPicture(side, side, func(p *pen, size fyne.Size) {
		p.icon(resource, tint, (size.Width-side)/2, (size.Height-side)/2, side)
	})
}

func rule() *picture {
	return newPicture(1, 1, func(p *pen, size fyne.Size) { p.box(0, 0, size.Width, size.Height, theme.Color(colorLine), 0) })
}

// on puts content on a coloured ground.
func on(ground fyne.ThemeColorName, radius float32, content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(newPicture(0, 0, func(p *pen, size fyne.Size) {
		p.box(0, 0, size.Width, size.Height, theme.Color(ground), radius)
	}), content)
}

// sheetOf puts content on a card, up to its edges.
func sheetOf(content fyne.CanvasObject) *fyne.Container {
	return container.NewStack(newPicture(0, 0, func(p *pen, size fyne.Size) {
		sheet := p.box(0, 0, size.Width, size.Height, theme.Color(colorCard), 0)
		sheet.StrokeColor, sheet.StrokeWidth = theme.Color(colorLine), 1
	}), inset(1, 1, content))
}

// card stacks objects on a card.
func card(objects ...fyne.CanvasObject) *fyne.Container {
	return sheetOf(inset(apart, apart, column(near, objects...)))
}

// warning is a banner for what the professor must not miss.
func warning(text string, actions ...fyne.CanvasObject) *fyne.Container {
	parts := append([]fyne.CanvasObject{icon(theme.WarningIcon(), colorWarning, 20), grow(paragraph(text))}, actions...)
	return on(colorCaution, 6, inset(6, 12, row(near, parts...)))
}

// meter is a thin bar that shows a share. Unlike the toolkit's, it never moves by itself.
type meter struct {
	*picture
	share float64
}

func newMeter() *meter {
	m := new(meter)
	m.picture = newPicture(40, 6, func(p *pen, size fyne.Size) { p.bar(0, 0, size.Width, m.share, colorAccent) })
	return m
}

func (m *meter) set(share float64) {
	m.share = share
	m.Refresh()
}

func (p *pen) bar(x, y, width float32, share float64, tint fyne.ThemeColorName) {
	p.box(x, y, width, 6, theme.Color(colorLine), 3)
	if share > 0 {
		p.box(x, y, max(6, width*float32(min(share, 1))), 6, theme.Color(tint), 3)
	}
}

// quotation sets the start of someone else's text apart from the window's own.
func quotation(text string) fyne.CanvasObject {
	const mostBytes = 1000
	words := strings.Fields(strings.ToValidUTF8(text[:min(len(text), mostBytes)], ""))
	return on(theme.ColorNameBackground, 6, inset(near, 12, paragraph(strings.Join(words, " ")).upTo(4)))
}
