package reading

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/typeset"
)

// stripBand is the height of the least that the strip shows, so that no passage is too short to see.
const stripBand = 3

// newStrip returns the strip that shows where a document's passages lie, and the frame on it
// around what is in sight. A click on the strip goes there.
func (d *document) newStrip() (*kit.Tile, *kit.Picture) {
	strip := kit.NewTile(kit.NewPicture(stripWidth, 0, func(p *kit.Pen, size fyne.Size) {
		p.Box(0, 0, size.Width, size.Height, theme.Color(theme.ColorNameBackground), 0)
		bands := d.set.bands(int(size.Height / stripBand))
		for from, to := 0, 0; from < len(bands); from = to {
			for to < len(bands) && bands[to] == bands[from] {
				to++
			}
			if bands[from] != nil {
				p.Box(3, float32(from)*stripBand, size.Width-6, float32(to-from)*stripBand, bands[from], 0)
			}
		}
	}), nil)
	strip.OnTapped = func(at *fyne.PointEvent) {
		if at != nil {
			d.rows.ScrollTo(at.Position.Y/strip.Size().Height*float32(d.rows.Count)*documentRow - d.rows.Size().Height/2)
		} else {
			d.rows.ScrollTo(d.rows.Offset.Y + d.rows.Size().Height - documentRow)
		}
	}
	return strip, kit.NewPicture(0, 0, func(p *kit.Pen, size fyne.Size) {
		if whole := float32(d.rows.Count) * documentRow; whole > size.Height {
			frame := p.Box(0, d.rows.Offset.Y/whole*(size.Height-4), size.Width, max(6, size.Height/whole*size.Height), color.Transparent, 0)
			frame.StrokeColor, frame.StrokeWidth = theme.Color(kit.ColorMuted), 1
		}
	})
}

// bands divides the text into so many stretches, and gives each the colour of a passage in it, or nil.
func (t *setText) bands(count int) []color.Color {
	bands := make([]color.Color, count)
	lines := max(len(t.lines), count*stripBand/documentRow, 1) // a short text fills only its own height
	for _, showing := range t.showing {
		m := t.marks[showing.Top]
		from, to := typeset.LineAt(t.lines, showing.Start), typeset.LineAt(t.lines, showing.End-1)+1
		for band := from * count / lines; band < min(count, (to*count+lines-1)/lines); band++ {
			if bands[band] == nil || m.counts {
				bands[band] = m.ink()
			}
		}
	}
	return bands
}
