package ui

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

type button struct{ widget.Button }

func newButton(text string, icon fyne.Resource, tapped func()) *button {
	b := &button{widget.Button{Text: text, Icon: icon, OnTapped: tapped}}
	b.ExtendBaseWidget(b)
	return b
}

// primary marks the one action that a screen leads to.
func (b *button) primary() *button {
	b.Importance = widget.HighImportance
	return b
}

func (b *button) quiet() *button {
	b.Importance = widget.LowImportance
	return b
}

func (b *button) enable(enabled bool) {
	if enabled {
		b.Enable()
	} else {
		b.Disable()
	}
}

// Tapped leaves out the toolkit's ripple, which redraws the window for a third of a second.
func (b *button) Tapped(*fyne.PointEvent) {
	if !b.Disabled() {
		b.OnTapped()
	}
}

func (b *button) TypedKey(key *fyne.KeyEvent) {
	if presses(key) {
		b.Tapped(nil)
	} else {
		passOn(b, key)
	}
}

// menuButton opens the items that it is given at that moment.
func menuButton(text string, items func() []*fyne.MenuItem) *button {
	b := newButton(text, theme.MenuDropDownIcon(), nil)
	b.IconPlacement = widget.ButtonIconTrailingText
	b.OnTapped = func() { showMenu(b, fyne.NewPos(0, b.Size().Height), items()) }
	return b
}

func showMenu(beside fyne.CanvasObject, at fyne.Position, items []*fyne.MenuItem) {
	if len(items) > 0 {
		widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", items...), canvasOf(beside), at, beside)
	}
}

type checkbox struct{ widget.Check }

func newCheckbox(text string, checked bool, changed func(bool)) *checkbox {
	c := &checkbox{widget.Check{Text: text, Checked: checked, OnChanged: changed}}
	c.ExtendBaseWidget(c)
	return c
}

// show changes the tick without taking it for the user's doing.
func (c *checkbox) show(checked bool) {
	c.Checked = checked
	c.Refresh()
}

func (c *checkbox) TypedKey(key *fyne.KeyEvent) { passOn(c, key) }

// explained puts objects under a checkbox, in line with its text.
func explained(c *checkbox, under ...fyne.CanvasObject) *fyne.Container {
	return column(0, row(0, c), row(0, wide(32, grow()), grow(column(near, under...))))
}

type entry struct{ widget.Entry }

func newEntry(placeholder, text string) *entry {
	e := &entry{widget.Entry{PlaceHolder: placeholder, Text: text, Wrapping: fyne.TextWrap(fyne.TextTruncateClip)}}
	e.ExtendBaseWidget(e)
	e.CursorColumn = len([]rune(text))
	return e
}

func newTextArea(placeholder, text string, rows int) *entry {
	e := newEntry(placeholder, text)
	e.MultiLine, e.Wrapping, e.CursorColumn = true, fyne.TextWrapWord, 0
	e.SetMinRowsVisible(rows)
	return e
}

func (e *entry) secret() *entry {
	e.Password = true
	return e
}

// AcceptsTab is false so that Tab leaves a text area as it leaves any other field.
func (e *entry) AcceptsTab() bool { return false }

func (e *entry) TypedKey(key *fyne.KeyEvent) {
	submits := (key.Name == fyne.KeyReturn || key.Name == fyne.KeyEnter) && !e.MultiLine && e.OnSubmitted == nil
	if key.Name == fyne.KeyEscape || submits {
		passOn(e, key)
	} else {
		e.Entry.TypedKey(key)
	}
}

func (e *entry) TypedShortcut(shortcut fyne.Shortcut) {
	e.Entry.TypedShortcut(shortcut)
	if _, custom := shortcut.(*desktop.CustomShortcut); custom {
		if c, ok := canvasOf(e).(fyne.Shortcutable); ok {
			c.TypedShortcut(shortcut)
		}
	}
}

// option is one of a choice's values, with its name for the user.
type option struct{ value, name string }

// newChoice is a drop-down list. It starts at the first option when value is none of them.
func newChoice(options []option, value string, changed func(value string)) fyne.CanvasObject {
	names, chosen := namesOf(options, value)
	choice := widget.NewSelect(names, nil)
	choice.Selected = chosen
	choice.OnChanged = func(string) { changed(options[choice.SelectedIndex()].value) }
	// The toolkit draws no edge, and the list would not show on a card.
	return container.NewStack(choice, newPicture(0, 0, func(p *pen, size fyne.Size) { p.outline(size, theme.ColorNameInputBorder, 6).StrokeWidth = 1 }))
}

// numberChoice is a drop-down list of the usual values of a number, and the one that it has.
func numberChoice(usual []int, value int, name func(int) string, changed func(int)) fyne.CanvasObject {
	values := slices.Compact(slices.Sorted(slices.Values(append(usual, value))))
	options := make([]option, len(values))
	for i, n := range values {
		options[i] = option{strconv.Itoa(n), name(n)}
	}
	return newChoice(options, strconv.Itoa(value), func(chosen string) {
		changed(values[slices.IndexFunc(options, func(o option) bool { return o.value == chosen })])
	})
}

// newRadio is newChoice with all the options in sight.
func newRadio(options []option, value string, changed func(value string)) *widget.RadioGroup {
	names, chosen := namesOf(options, value)
	radio := widget.NewRadioGroup(names, func(name string) { changed(options[slices.Index(names, name)].value) })
	radio.Selected, radio.Required = chosen, true
	return radio
}

// namesOf returns a distinct name for each option, since the toolkit tells them apart by it.
func namesOf(options []option, value string) (names []string, chosen string) {
	for _, o := range options {
		for slices.Contains(names, o.name) {
			o.name += " "
		}
		if names = append(names, o.name); chosen == "" || o.value == value {
			chosen = o.name
		}
	}
	return names, chosen
}

// field puts a name above a control, and any hints below it.
func field(name string, control fyne.CanvasObject, hints ...fyne.CanvasObject) *fyne.Container {
	named := newLabel(name, textStyle{size: 13, bold: true, color: colorText}, 1)
	return column(tight, append([]fyne.CanvasObject{named, control}, hints...)...)
}
