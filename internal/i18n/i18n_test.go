package i18n

import (
	"strings"
	"testing"
	"time"
)

func testTranslator() *Translator {
	return newTranslator(portuguese, func() map[string]string {
		return map[string]string{
			"Cancel":                          "Cancelar",
			"%s of %s":                        "%s de %s",
			"one file in %s":                  "um arquivo em %s",
			"%d files in %s":                  "%d arquivos em %s",
			"cannot read %s: %w":              "não foi possível ler %s: %w",
			"the file is empty":               "o arquivo está vazio",
			"%s is offline":                   "%s está desconectado",
			"%d of %d owners are offline":     "de %[2]d donos, %[1]d estão desconectados",
			"%q is locked; remove the lock":   "%q está bloqueado; remova o bloqueio",
			"over 90%% of the text is hidden": "mais de 90%% do texto está oculto",
		}
	})
}

func TestMessage(t *testing.T) {
	tr := testTranslator()
	for english, want := range map[string]string{
		"":                                              "",
		"the file is empty":                             "o arquivo está vazio",
		"cannot read a.pdf: the file is empty":          "não foi possível ler a.pdf: o arquivo está vazio",
		"cannot read Cancel: disk failure":              "não foi possível ler Cancel: disk failure",
		"cannot read 100%d.txt: EOF":                    "não foi possível ler 100%d.txt: EOF",
		"a.pdf: the file is empty":                      "a.pdf: o arquivo está vazio",
		"2 of 4 owners are offline":                     "de 4 donos, 2 estão desconectados",
		"Ana is offline; odd; Rui is offline":           "Ana está desconectado; odd; Rui está desconectado",
		`"a" is locked; remove the lock; Cancel`:        `"a" está bloqueado; remova o bloqueio; Cancelar`,
		"the file is empty\nAna is offline":             "o arquivo está vazio\nAna está desconectado",
		"over 90% of the text is hidden":                "mais de 90% do texto está oculto",
		`cannot read a: "a" is locked; remove the lock`: `não foi possível ler a: "a" está bloqueado; remova o bloqueio`,
		"out of memory":                                 "out of memory",
	} {
		if got := tr.Message(english); got != want {
			t.Errorf("Message(%q) = %q, want %q", english, got, want)
		}
	}
	nested := strings.Repeat("cannot read x: ", 1000)
	if got := strings.Count(tr.Message(nested), "possível"); got != maxDepth+1 {
		t.Errorf("followed %d wrapped errors, want %d", got, maxDepth+1)
	}
}

func TestFormatting(t *testing.T) {
	pt, en := testTranslator(), New("en")
	moment := time.Date(2026, 3, 9, 14, 5, 0, 0, time.UTC)
	for _, c := range [][2]string{
		{pt.T("Cancel"), "Cancelar"},
		{pt.T("No translation for %d", 3), "No translation for 3"},
		{pt.N("one file in %s", "%d files in %s", 1, "x"), "um arquivo em x"},
		{pt.N("one file in %s", "%d files in %s", 0, "x"), "0 arquivos em x"},
		{en.N("%d file", "%d files", 1), "1 file"},
		{en.Percent(0), "0%"}, {en.Percent(0.001), "<1%"}, {en.Percent(0.416), "42%"},
		{en.Percent(0.999), "99%"}, {en.Percent(1), "100%"},
		{en.Number(1234567), "1,234,567"}, {pt.Number(1234), "1.234"}, {pt.Number(-123), "-123"},
		{en.Date(moment), "9 Mar 2026"}, {pt.DateTime(moment), "09/03/2026 14:05"},
		{New("pt_PT").Language(), "pt-BR"}, {New("de").Language(), "en"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
