package viewer

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

const (
	stripWidth = 14
	// stripBand is the height of the least that the strip shows, so that no passage is too short to see.
	stripBand = 3
)

// strip shows where a document's passages lie. A click on it goes there.
type strip struct {
	object fyne.CanvasObject
	frame  *kit.Picture // around what is in sight
}

func newStrip(v *Viewer) *strip {
	tile := kit.NewTile(kit.NewPicture(stripWidth, 0, func(p *kit.Pen, size fyne.Size) {
		p.Box(0, 0, size.Width, size.Height, theme.Color(theme.ColorNameBackground), 0)
		bands := v.bands(int(size.Height / stripBand))
		for from, to := 0, 0; from < len(bands); from = to {
			for to < len(bands) && bands[to] == bands[from] {
				to++
			}
			if bands[from] != nil {
				p.Box(3, float32(from)*stripBand, size.Width-6, float32(to-from)*stripBand, bands[from], 0)
			}
		}
	}), nil)
	tile.OnTapped = func(at *fyne.PointEvent) {
		if scroller := v.shown.scroller(); at != nil {
			v.shown.scrollTo(at.Position.Y/tile.Size().Height*scroller.Content.MinSize().Height - scroller.Size().Height/2)
		} else {
			v.Typed(&fyne.KeyEvent{Name: fyne.KeyPageDown})
		}
	}
	frame := kit.NewPicture(0, 0, func(p *kit.Pen, size fyne.Size) {
		scroller := v.shown.scroller()
		if whole := scroller.Content.MinSize().Height; whole > size.Height {
			frame := p.Box(0, scroller.Offset.Y/whole*(size.Height-4), size.Width, max(6, size.Height/whole*size.Height), color.Transparent, 0)
			frame.StrokeColor, frame.StrokeWidth = theme.Color(kit.ColorMuted), 1
		}
	})
	return &strip{kit.Wide(stripWidth, container.NewStack(tile, frame)), frame}
}

// bands divides the view into so many stretches, and gives each the colour of a passage in it, or nil.
func (v *Viewer) bands(count int) []color.Color {
	bands, dark := make([]color.Color, count), kit.DarkTheme()
	for _, showing := range v.set.showing {
		m := v.set.Marks[showing.Top]
		from, to := v.shown.depthOf(showing.Start), v.shown.depthOf(showing.End-1)
		for band := int(from * float32(count)); from >= 0 && band < min(count, int(max(from, to)*float32(count))+1); band++ {
			if bands[band] == nil || m.Counts {
				bands[band] = m.inkOn(dark)
			}
		}
	}
	return bands
}
