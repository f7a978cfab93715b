// Package i18n shows the program's text in English or Brazilian Portuguese.
//
// The English format is the key of its translation. Views call T and N with a literal
// format. The back end stays in English, since its sentences are stored and sent to other
// peers, and a view passes them through Message.
package i18n

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jeandeaual/go-locale"
)

const (
	english    = "en"
	portuguese = "pt-BR"
)

// A Translator writes text in one language. It is safe for concurrent use, and reads its
// catalogue only when first asked for a translation.
type Translator struct {
	language  string
	catalogue func() map[string]string
	patterns  func() []pattern
}

// New returns a Translator for "en" or "pt-BR", or for the system's language when given
// "". Any Portuguese locale selects "pt-BR", and any other English.
func New(language string) *Translator {
	if language == "" {
		language, _ = locale.GetLocale() // a system that names none gets English
	}
	if strings.HasPrefix(strings.ToLower(language), "pt") {
		return newTranslator(portuguese, func() map[string]string { return loadCatalogue(portuguese) })
	}
	return newTranslator(english, func() map[string]string { return nil })
}

func newTranslator(language string, load func() map[string]string) *Translator {
	t := &Translator{language: language, catalogue: sync.OnceValue(load)}
	t.patterns = sync.OnceValue(func() []pattern { return patternsOf(t.catalogue()) })
	return t
}

// Language returns "en" or "pt-BR".
func (t *Translator) Language() string { return t.language }

// T translates a format and fills it in as fmt.Sprintf does.
func (t *Translator) T(format string, args ...any) string {
	return fmt.Sprintf(t.lookUp(format), args...)
}

// N is T for a sentence that depends on a count. The format's first argument is n, and
// args follow it: N("%d file in %s", "%d files in %s", n, folder). A format with no verb
// to spare, such as "one file in %s", is given args alone.
func (t *Translator) N(one, many string, n int, args ...any) string {
	format := many
	if n == 1 {
		format = one
	}
	if len(parseFormat(format).verbs) > len(args) {
		args = append([]any{n}, args...)
	}
	return fmt.Sprintf(t.lookUp(format), args...)
}

func (t *Translator) lookUp(format string) string {
	if translated, ok := t.catalogue()[format]; ok {
		return translated
	}
	return format
}

// Percent writes a share from 0 to 1 as a whole percentage. Rounding never turns
// something into "0%", nor a part into "100%".
func (t *Translator) Percent(share float64) string {
	percent := int(math.Round(100 * share))
	switch {
	case percent == 0 && share > 0:
		return "<1%"
	case percent == 100 && share < 1:
		return "99%"
	}
	return strconv.Itoa(percent) + "%"
}

// Number writes a count with the language's thousands separator.
func (t *Translator) Number(n int) string {
	separator := ","
	if t.language == portuguese {
		separator = "."
	}
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + separator + digits[i:]
	}
	return digits
}

// Date writes the day of a moment, in the moment's own time zone.
func (t *Translator) Date(moment time.Time) string {
	if t.language == portuguese {
		return moment.Format("02/01/2006")
	}
	return moment.Format("2 Jan 2006")
}

// DateTime writes the day and the time of day.
func (t *Translator) DateTime(moment time.Time) string {
	return t.Date(moment) + moment.Format(" 15:04")
}

// English is fmt.Sprintf. It marks a back-end sentence that is not an error as one that
// Message must be able to translate.
func English(format string, args ...any) string {
	return fmt.Sprintf(format, args...)
}
