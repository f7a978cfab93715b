// Package i18n shows the program's text in English or Brazilian Portuguese.
//
// A view's own text is keyed by its English format, which it gives to T or N as a literal. What
// the back end has to say comes as data, and goes through Message. A user's words go through
// neither, except as arguments.
package i18n

import (
	"strings"
	"sync"
	"time"

	"github.com/jeandeaual/go-locale"
	textmessage "golang.org/x/text/message"

	"github.com/peerdetect/peerdetect/internal/message"
)

// A Translator writes text in one language. It is safe for concurrent use, and reads its
// catalogue only when first asked for a translation.
type Translator struct {
	language message.Language
	printer  func() *textmessage.Printer
}

// New returns a Translator for "en" or "pt-BR", or for the system's language when given
// "". Any Portuguese locale selects "pt-BR", and any other English.
func New(language string) *Translator {
	if language == "" {
		language, _ = locale.GetLocale() // a system that names none gets English
	}
	t := &Translator{language: message.English}
	if strings.HasPrefix(strings.ToLower(language), "pt") {
		t.language = message.Portuguese
	}
	t.printer = sync.OnceValue(func() *textmessage.Printer { return newPrinter(t.language) })
	return t
}

// Language returns "en" or "pt-BR".
func (t *Translator) Language() string { return string(t.language) }

// Message returns a message of the back end as a sentence, or "" for nil.
func (t *Translator) Message(m *message.Message) string { return m.In(t.language) }

// T translates a format and fills it in as fmt.Sprintf does, with numbers as the language writes them.
func (t *Translator) T(format string, args ...any) string {
	return t.printer().Sprintf(format, args...)
}

// N is T for a sentence that depends on a count. The format's first argument is n, and
// args follow it: N("%d file in %s", "%d files in %s", n, folder). A format with no verb
// to spare, such as "one file in %s", is given args alone.
func (t *Translator) N(one, many string, n int, args ...any) string {
	format := many
	if n == 1 {
		format = one
	}
	if strings.Count(strings.ReplaceAll(format, "%%", ""), "%") > len(args) {
		args = append([]any{n}, args...)
	}
	return t.printer().Sprintf(format, args...)
}

// Number writes a count with the language's thousands separator.
func (t *Translator) Number(n int) string { return t.printer().Sprint(n) }

// Date writes the day of a moment, in the moment's own time zone.
func (t *Translator) Date(moment time.Time) string {
	if t.language == message.Portuguese {
		return moment.Format("02/01/2006")
	}
	return moment.Format("2 Jan 2006")
}

// DateTime writes the day and the time of day.
func (t *Translator) DateTime(moment time.Time) string {
	return t.Date(moment) + moment.Format(" 15:04")
}
