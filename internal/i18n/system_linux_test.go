package i18n

import "testing"

func TestSystemLanguage(t *testing.T) {
	t.Setenv("LANGUAGE", "")
	for setting, want := range map[string]string{"pt_BR.UTF-8": "pt-BR", "en_GB.UTF-8": "en", "C": "en"} {
		t.Setenv("LC_ALL", setting)
		if got := New("").Language(); got != want {
			t.Errorf("with LC_ALL=%s the language is %s, want %s", setting, got, want)
		}
	}
}
