package ui

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/config"
)

const noticeTime = 12 * time.Second

// notify says, at the foot of the window and for a while, that something went well.
func (w *window) notify(text string, actions ...fyne.CanvasObject) {
	dismiss := func() { fill(w.notices) }
	parts := slices.Concat([]fyne.CanvasObject{icon(theme.ConfirmIcon(), colorGood, 20), grow(paragraph(text).upTo(2))},
		actions, []fyne.CanvasObject{newButton("", theme.CancelIcon(), dismiss).quiet()})
	notice := on(colorCard, 0, inset(tight, 20, row(near, parts...)))
	fill(w.notices, rule(), notice)
	ctx := w.ctx
	time.AfterFunc(noticeTime, func() {
		do(ctx, func() {
			if slices.Contains(w.notices.Objects, fyne.CanvasObject(notice)) {
				dismiss()
			}
		})
	})
}

// fail shows an error, unless it is that the user stopped the work.
func (w *window) fail(err error) {
	if !errors.Is(err, context.Canceled) {
		w.tell(w.T("That could not be done"), paragraph(w.explain(err)))
	}
}

func (w *window) explain(err error) string {
	var wrapper interface{ Unwrap() []error }
	if errors.Is(err, config.ErrBadSetting) && errors.As(err, &wrapper) {
		causes := wrapper.Unwrap()
		err = causes[len(causes)-1] // the setting's key means nothing to whoever filled in a field
	}
	return w.sentence(err.Error())
}

// sentence translates what the back end said, and gives it a capital and a full stop.
func (w *window) sentence(english string) string {
	text := capitalised(w.Message(english))
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".!?") {
		return text
	}
	return text + "."
}

// capitalised leaves alone a text that starts with a file's name or an address.
func capitalised(text string) string {
	word, _, _ := strings.Cut(text, " ")
	first, size := utf8.DecodeRuneInString(text)
	if text == "" || strings.ContainsAny(strings.TrimSuffix(word, "."), "./\\@") {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// dotted joins the parts that are not empty.
func dotted(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// roughly writes a time to wait with no more precision than a forecast has.
func (w *window) roughly(d time.Duration) string {
	switch {
	case d < 45*time.Second:
		return w.T("about %d seconds", 5*(int(d.Seconds())/5+1))
	case d < 90*time.Minute:
		return w.N("about a minute", "about %d minutes", int(d.Round(time.Minute).Minutes()))
	}
	return w.T("about %d hours", int(d.Round(time.Hour).Hours()))
}
