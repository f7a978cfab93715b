package compose

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// HasWords reports whether a text has a letter or a digit.
func HasWords(text string) bool {
	return strings.ContainsFunc(text, IsAlphanumeric)
}

// IsAlphanumeric reports whether r is a letter or a digit.
func IsAlphanumeric(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

// Excerpt returns at most size bytes of text, cut between characters.
func Excerpt(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size] + "…"
}

// PageNumber matches a text that is only a page's number, such as "Page 2 of 9".
var PageNumber = regexp.MustCompile(`(?i)^[-–—\[(| ]*((p[aá]g(ina|e)?|p|folha|fl)\.? ?)?(\d{1,4}|[ivx]{1,6})( ?(/|de|of) ?\d{1,4})?[-–—\])| ]*$`)
