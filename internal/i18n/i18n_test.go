package i18n

import (
	"testing"
	"time"
)

func TestFormatting(t *testing.T) {
	pt, en := New("pt-BR"), New("en")
	moment := time.Date(2026, 3, 9, 14, 5, 0, 0, time.UTC)
	for _, c := range [][2]string{
		{pt.T("Cancel"), "Cancelar"},
		{pt.T("No translation for %d", 3), "No translation for 3"},
		{pt.N("one file in %s", "%d files in %s", 1, "x"), "one file in x"},
		{pt.N("one file in %s", "%d files in %s", 2000, "x"), "2.000 files in x"},
		{en.N("%d file", "%d files", 1), "1 file"},
		{en.Number(1234567), "1,234,567"}, {pt.Number(1234), "1.234"}, {pt.Number(-123), "-123"},
		{en.Date(moment), "9 Mar 2026"}, {pt.DateTime(moment), "09/03/2026 14:05"},
		{New("pt_PT").Language(), "pt-BR"}, {New("de").Language(), "en"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
