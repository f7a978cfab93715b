package person

import "testing"

func TestTitled(t *testing.T) {
	for want, labels := range map[bool][]string{
		true:  {"ana souza", "Ana Souza (2)", "ana_souza_tcc", "AnaSouza", "Ana Souza - Redação 1", "Rios - Ana Souza", "20231234 Ana Souza"},
		false: {"", "Ana", "Ana Souza Lima", "Ana Souza-Lima", "Mariana Souza", "Carta a Ana Souza", "Ana Souza - resenha por Bruno Lima"},
	} {
		for _, label := range labels {
			if Titled(label, "Ana Souza") != want {
				t.Errorf("%q: want %t", label, want)
			}
		}
	}
	if !Titled("ana", "Ana") || Titled("Ana - Redação", "Ana") {
		t.Error("one name alone must be the whole label")
	}
}
