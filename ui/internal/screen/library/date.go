package library

import (
	"strings"
	"time"
	"unicode"

	"github.com/peerdetect/peerdetect/internal/i18n"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// writeDate writes a stored date, which may be empty, as the language does.
func writeDate(t *i18n.Translator, stored string) string {
	day, err := time.Parse(time.DateOnly, stored)
	if err != nil {
		return stored
	}
	return t.Date(day)
}

// readDate undoes writeDate, and takes other usual spellings. English speakers disagree on whether
// 3/4/2025 is in March, so in English a date that can be read both ways is refused.
func readDate(t *i18n.Translator, typed string) (stored string, ok bool) {
	if strings.TrimSpace(typed) == "" {
		return "", true
	}
	parts := strings.FieldsFunc(typed, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	layouts := []string{"2006 1 2", "2 1 2006"}
	if t.Language() == string(message.English) {
		if len(parts) > 1 && strings.ContainsFunc(parts[0], unicode.IsLetter) {
			parts[0], parts[1] = parts[1], parts[0]
		}
		layouts = append(layouts, "1 2 2006", "2 Jan 2006", "2 January 2006")
	}
	for _, layout := range layouts {
		if day, err := time.Parse(layout, strings.Join(parts, " ")); err == nil {
			if ok && stored != day.Format(time.DateOnly) {
				return "", false
			}
			stored, ok = day.Format(time.DateOnly), true
		}
	}
	return stored, ok
}

func exampleDate(w *shell.Window) string { return writeDate(w.Translator, "2025-03-31") }

// typedDate reads a dialog's date, or says in the dialog how to write it.
func typedDate(w *shell.Window, d *shell.Dialog, field *kit.Entry) (stored string, ok bool) {
	if stored, ok = readDate(w.Translator, field.Text); !ok {
		d.Problem.Set(w.T("That date is not clear. Write it like this: %s.", exampleDate(w)))
	}
	return stored, ok
}
