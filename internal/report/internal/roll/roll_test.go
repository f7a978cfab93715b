package roll

import (
	"slices"
	"testing"
)

func TestRoll(t *testing.T) {
	r := New("name")
	r.Add("Ana Lima", "", true)
	for _, name := range []string{"Rosa de Lima", "costapedro", "MarioRuiz_TCC_final_20231234", "Ana McDonald", "Eva"} {
		r.Add(name, "", false)
	}
	for text, want := range map[string]string{
		"Ana Lima and Rosa de Lima":               "Ana Lima and _",
		"LIMA, Rosa; see rosa lima":               "_; see _",
		"a rosa é de Rosa":                        "a rosa é de _",
		"Pedro Álvares da Costa wrote":            "_ wrote",
		"Mário Ruiz, matrícula 20231234, TCC":     "_, matrícula _, TCC",
		"see rosalima or ruiz_mario.pdf":          "see _ or _.pdf",
		"Ana MCDONALD, then McDon-\nald":          "_, then _",
		"mail m.r77@example.org now":              "mail _ now",
		"e ele quer que se va embora. E Va, não?": "e ele quer que se va embora. E Va, não?",
	} {
		got := text
		for _, m := range slices.Backward(r.Find(text, true)) {
			got = got[:m.Start] + "_" + got[m.End:]
		}
		if got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
