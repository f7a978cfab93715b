package kit

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// The toolkit gives every key to the focused widget alone. The controls here pass on those
// that they do not use, so that a screen's keys work wherever the focus is.

func canvasOf(object fyne.CanvasObject) fyne.Canvas {
	return fyne.CurrentApp().Driver().CanvasForObject(object)
}

func passOn(from fyne.CanvasObject, key *fyne.KeyEvent) {
	if c := canvasOf(from); c != nil {
		c.OnTypedKey()(key)
	}
}

func presses(key *fyne.KeyEvent) bool {
	return key.Name == fyne.KeySpace || key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter
}

// Button is pressed with Space or Enter, and passes other keys on.
type Button struct{ widget.Button }

// NewButton takes a text, an icon or both.
func NewButton(text string, icon fyne.Resource, tapped func()) *Button {
	b := &Button{widget.Button{Text: text, Icon: icon, OnTapped: tapped}}
	b.ExtendBaseWidget(b)
	return b
}

// Primary marks the one action that a screen leads to.
func (b *Button) Primary() *Button {
	b.Importance = widget.HighImportance
	return b
}

// Quiet takes the button's ground away.
func (b *Button) Quiet() *Button {
	b.Importance = widget.LowImportance
	return b
}

// EnableIf enables or disables the button.
func (b *Button) EnableIf(enabled bool) {
	if enabled {
		b.Enable()
	} else {
		b.Disable()
	}
}

// Tapped leaves out the toolkit's ripple, which redraws the window for a third of a second.
func (b *Button) Tapped(*fyne.PointEvent) {
	if !b.Disabled() {
		b.OnTapped()
	}
}

// TypedKey implements fyne.Focusable.
func (b *Button) TypedKey(key *fyne.KeyEvent) {
	if presses(key) {
		b.Tapped(nil)
	} else {
		passOn(b, key)
	}
}

// MenuButton opens the items that it is given at that moment.
func MenuButton(text string, items func() []*fyne.MenuItem) *Button {
	b := NewButton(text, theme.MenuDropDownIcon(), nil)
	b.IconPlacement = widget.ButtonIconTrailingText
	b.OnTapped = func() { showMenu(b, fyne.NewPos(0, b.Size().Height), items()) }
	return b
}

func showMenu(beside fyne.CanvasObject, at fyne.Position, items []*fyne.MenuItem) {
	if len(items) > 0 {
		widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", items...), canvasOf(beside), at, beside)
	}
}

// Checkbox passes on the keys that it does not use.
type Checkbox struct{ widget.Check }

// NewCheckbox calls changed, which may be nil, when the user ticks or clears it.
func NewCheckbox(text string, checked bool, changed func(bool)) *Checkbox {
	c := &Checkbox{widget.Check{Text: text, Checked: checked, OnChanged: changed}}
	c.ExtendBaseWidget(c)
	return c
}

// SetQuietly changes the tick without taking it for the user's doing.
func (c *Checkbox) SetQuietly(checked bool) {
	c.Checked = checked
	c.Refresh()
}

// TypedKey implements fyne.Focusable.
func (c *Checkbox) TypedKey(key *fyne.KeyEvent) { passOn(c, key) }

// Explained puts objects under a checkbox, in line with its text.
func Explained(c *Checkbox, under ...fyne.CanvasObject) *fyne.Container {
	return Column(0, Row(0, c), Row(0, Wide(32, Grow()), Grow(Column(Near, under...))))
}

// Entry is a field to type in. It passes on Escape, Enter and the window's shortcuts.
type Entry struct{ widget.Entry }

// NewEntry makes a field of one line.
func NewEntry(placeholder, text string) *Entry {
	e := &Entry{widget.Entry{PlaceHolder: placeholder, Text: text, Wrapping: fyne.TextWrap(fyne.TextTruncateClip)}}
	e.ExtendBaseWidget(e)
	e.CursorColumn = len([]rune(text))
	return e
}

// NewTextArea makes a field of several lines.
func NewTextArea(placeholder, text string, rows int) *Entry {
	e := NewEntry(placeholder, text)
	e.MultiLine, e.Wrapping, e.CursorColumn = true, fyne.TextWrapWord, 0
	e.SetMinRowsVisible(rows)
	return e
}

// Secret hides what is typed.
func (e *Entry) Secret() *Entry {
	e.Password = true
	return e
}

// AcceptsTab is false so that Tab leaves a text area as it leaves any other field.
func (e *Entry) AcceptsTab() bool { return false }

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	submits := (key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter) && !e.MultiLine && e.OnSubmitted == nil
	if key.Name == fyne.KeyEscape || submits {
		passOn(e, key)
	} else {
		e.Entry.TypedKey(key)
	}
}

// TypedShortcut implements fyne.Shortcutable.
func (e *Entry) TypedShortcut(shortcut fyne.Shortcut) {
	e.Entry.TypedShortcut(shortcut)
	if _, custom := shortcut.(*desktop.CustomShortcut); custom {
		if c, ok := canvasOf(e).(fyne.Shortcutable); ok {
			c.TypedShortcut(shortcut)
		}
	}
}

// Option is one of a choice's values, with its name for the user.
type Option struct{ Value, Name string }

// NewChoice is a drop-down list. It starts at the first option when value is none of them.
func NewChoice(options []Option, value string, changed func(value string)) fyne.CanvasObject {
	names, chosen := namesOf(options, value)
	choice := widget.NewSelect(names, nil)
	choice.Selected = chosen
	choice.OnChanged = func(string) { changed(options[choice.SelectedIndex()].Value) }
	// The toolkit draws no edge, and the list would not show on a card.
	return container.NewStack(choice, NewPicture(0, 0, func(p *Pen, size fyne.Size) { p.outline(size, theme.ColorNameInputBorder, 6).StrokeWidth = 1 }))
}

// NumberChoice is a drop-down list of the usual values of a number, and the one that it has.
func NumberChoice(usual []int, value int, name func(int) string, changed func(int)) fyne.CanvasObject {
	values := slices.Compact(slices.Sorted(slices.Values(append(usual, value))))
	options := make([]Option, len(values))
	for i, n := range values {
		options[i] = Option{Value: strconv.Itoa(n), Name: name(n)}
	}
	return NewChoice(options, strconv.Itoa(value), func(chosen string) {
		changed(values[slices.IndexFunc(options, func(o Option) bool { return o.Value == chosen })])
	})
}

// namesOf returns a distinct name for each option, since the toolkit tells them apart by it.
func namesOf(options []Option, value string) (names []string, chosen string) {
	for _, o := range options {
		for slices.Contains(names, o.Name) {
			o.Name += " "
		}
		if names = append(names, o.Name); chosen == "" || o.Value == value {
			chosen = o.Name
		}
	}
	return names, chosen
}

// Field puts a name above a control, and any hints below it.
func Field(name string, control fyne.CanvasObject, hints ...fyne.CanvasObject) *fyne.Container {
	named := NewLabel(name, TextStyle{Size: 13, Bold: true, Color: ColorText}, 1)
	return Column(Tight, append([]fyne.CanvasObject{named, control}, hints...)...)
}
