package library

import (
	"testing"

	"github.com/peerdetect/peerdetect/internal/i18n"
)

func TestDatesAreTypedAsTheLanguageWritesThem(t *testing.T) {
	const refused = "refused"
	padded := " 3.4.2025 "
	for language, cases := range map[string]map[string]string{
		"pt-BR": {"03/04/2025": "2025-04-03", padded: "2025-04-03", "2025-04-03": "2025-04-03", "": "", "31/02/2025": refused, "04/30/2025": refused, "3/4/25": refused, "?": refused},
		"en":    {"3 apr 2025": "2025-04-03", "April 3, 2025": "2025-04-03", "2025-04-03": "2025-04-03", "4/30/2025": "2025-04-30", "30/4/2025": "2025-04-30", "3/4/2025": refused},
	} {
		in := i18n.New(language)
		cases[writeDate(in, "1876-05-09")] = "1876-05-09"
		for typed, want := range cases {
			if got, ok := readDate(in, typed); ok == (want == refused) || ok && got != want {
				t.Errorf("%s: %q is read as %q, %t", language, typed, got, ok)
			}
		}
	}
}
