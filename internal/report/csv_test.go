package report

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCSV(t *testing.T) {
	for language, separator := range map[string]rune{"en": ',', "pt-BR": ';'} {
		data, marked := bytes.CutPrefix(written(t, CSV, harbours(), Options{Language: language}), []byte("\ufeff"))
		reader := csv.NewReader(bytes.NewReader(data))
		reader.Comma = separator
		rows, err := reader.ReadAll()
		if err != nil || !marked || len(rows) != 6 {
			t.Fatalf("%s: %d rows, byte-order mark %v, error %v", language, len(rows), marked, err)
		}
		var shares []string
		for _, row := range rows[1:] {
			shares = append(shares, row[2])
		}
		if want := []string{"", "65", "65", "0", ""}; !slices.Equal(shares, want) {
			t.Errorf("%s: the shares are %q, want %q", language, shares, want)
		}
		if want := []string{"155", "100", "15", partner}; !slices.Equal(rows[3][3:7], want) {
			t.Errorf("%s: got %q, want %q", language, rows[3][3:7], want)
		}
	}
}

func TestCSVKeepsNamesThatLookLikeNumbers(t *testing.T) {
	for text, want := range map[string]cell{
		"2023001234": `"2023001234"`, "00123": `"'00123"`, "3-4": `"'3-4"`, "1E5": `"'1E5"`, "202300123456789": `"'202300123456789"`,
		"Ana-Maria, 2": `"Ana-Maria, 2"`, `O "Zé"`: `"O ""Zé"""`,
	} {
		if got := textCell(text); got != want {
			t.Errorf("%q became %s, want %s", text, got, want)
		}
	}
}

// A spreadsheet of the other locale splits at the other separator, and ignores the quotes.
func TestNoCellIsAFormula(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		written := string(textCell(oneLine(rapid.StringOf(rapid.SampledFrom([]rune("=+-@,; \t\r\n\"a1\u200b"))).Draw(t, "text"))))
		for _, field := range strings.FieldsFunc(written, func(r rune) bool { return r == ',' || r == ';' }) {
			if strings.IndexAny(strings.TrimLeft(field, `" `), "=+-@") == 0 {
				t.Fatalf("%s holds a formula", written)
			}
		}
	})
}
