package credit

import (
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/result"
)

func TestLawsAndSpanishFormsCreditAQuotation(t *testing.T) {
	const quote = "“every owner keeps the trees and the springs of the land”"
	for around, want := range map[string]result.Credit{
		"Assim dispõe o art. 12 da Lei nº 9.999/2002:\n\n@":        result.CreditQuotedCited,
		"O artigo 217 da Constituição Federal estabelece: @.":      result.CreditQuotedCited,
		"O Código Civil, em seu art. 5º, inc. II, diz que @.":      result.CreditQuotedCited,
		"Diz a Súmula Vinculante nº 11 do STF: @.":                 result.CreditQuotedCited,
		"Sabe-se que @ (CLT, art. 3º, grifo nosso).":               result.CreditQuotedCited,
		"Según el artículo 14 de la Ley de Montes, @.":             result.CreditQuotedCited,
		"Under Article 8 of the Convention, @.":                    result.CreditQuotedCited,
		"Under 42 U.S.C. § 1983, @.":                               result.CreditQuotedCited,
		"@, says section 5 of the Old Orchards Act 1998.":          result.CreditQuotedCited,
		"Para Ruiz y colaboradores (2019), @.":                     result.CreditQuotedCited,
		"Se sabe que @ (Ruiz y Soto, s.f.).":                       result.CreditQuotedCited,
		"Se sabe que @ (Ruiz y Soto 23).":                          result.CreditQuotedCited,
		"Se sabe que @ (Cuadro 3).":                                result.CreditQuoted,
		"A lei diz que @.":                                         result.CreditQuoted,
		"In section 5 we say that @.":                              result.CreditQuoted,
		"Li o artigo 3 ontem. A Constituição é longa e alguém @.":  result.CreditQuoted,
		"Vale o art. 5º da CF. Choveu muito. Depois ele disse: @.": result.CreditQuoted,
	} {
		text, start := strings.Replace(around, "@", quote, 1), strings.Index(around, "@")
		if got := Find(text, nil).Split(text, Span{Start: start, End: start + len(quote)}); len(got) != 1 || got[0].Credit != want {
			t.Errorf("%q: got %v, want %v", around, got, want)
		}
	}
}

func TestReadsAsStatute(t *testing.T) {
	for text, want := range map[string]bool{
		"Art. 12. Todo aquele que herdar um pomar conserva as suas árvores.":                true,
		"§ 2º O pomar sem dono passa ao município.":                                         true,
		"É dever do dono cuidar do pomar, observados: I - o plantio; II - a poda.":          true,
		"Artículo 4. Toda huerta tendrá un pozo.":                                           true,
		"An owner shall keep the trees named in subsection (2).":                            true,
		"O Art. 12 da Lei nº 9.999 mudou a vida de quem herda um pomar.":                    false,
		"Article 8 of the Convention has been read widely.":                                 false,
		"The system shall log in users: a) by password; b) by token. It shall be fast.":     false,
		"Art. 1º Todo pomar tem dono. " + strings.Repeat("Eu penso que isso é justo. ", 40): false,
		"§ 2 - Método: aqui se conta como o pomar foi medido.":                              false,
		"": false,
	} {
		if got := ReadsAsStatute(text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
