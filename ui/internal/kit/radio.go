package kit

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Radio is a choice with all its options in sight. The toolkit's own keeps Escape from a dialog.
type Radio struct {
	widget.BaseWidget
	Selected   string // an option's value; with any other, none is chosen
	Horizontal bool   // set before it is shown
	options    []Option
	changed    func(value string)
}

// NewRadio starts at the first option when value is none of them.
func NewRadio(options []Option, value string, changed func(value string)) *Radio {
	chosen := max(0, slices.IndexFunc(options, func(o Option) bool { return o.Value == value }))
	r := &Radio{Selected: options[chosen].Value, options: options, changed: changed}
	r.ExtendBaseWidget(r)
	return r
}

// CreateRenderer implements fyne.Widget.
func (r *Radio) CreateRenderer() fyne.WidgetRenderer {
	const side, dot = 20, 10
	buttons := make([]fyne.CanvasObject, len(r.options))
	for i, o := range r.options {
		mark := NewPicture(side, side, func(p *Pen, _ fyne.Size) {
			if p.Icon(theme.RadioButtonIcon(), ColorMuted, 0, 0, side); o.Value == r.Selected {
				p.Box((side-dot)/2, (side-dot)/2, dot, dot, theme.Color(ColorAccent), dot/2)
			}
		})
		buttons[i] = Row(0, NewTile(Inset(7, 6, Row(Near, mark, Line(o.Name).Unbroken())), func() { r.choose(o.Value) }))
	}
	if r.Horizontal {
		return widget.NewSimpleRenderer(Row(Near, buttons...))
	}
	return widget.NewSimpleRenderer(Column(0, buttons...))
}

func (r *Radio) choose(value string) {
	if value != r.Selected {
		r.Selected = value
		r.Refresh()
		r.changed(value)
	}
}
