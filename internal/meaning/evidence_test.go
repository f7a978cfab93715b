package meaning

import (
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

const (
	first    = "The drought destroyed the corn harvest, and the farmers sold their cattle before winter. "
	second   = "Wells dried up in the villages, so trucks brought water from the coast twice a week. "
	third    = "Many young people left for the factories of the capital, and the school closed for lack of pupils."
	primeira = "A seca destruiu a colheita de milho, e os agricultores venderam o gado antes do inverno. "
	segunda  = "Os poços secaram nas aldeias, e caminhões traziam água do litoral duas vezes por semana. "
	terceira = "Muitos jovens partiram para as fábricas da capital, e a escola fechou por falta de alunos."
)

func TestATranslationIsFoundToItsEnds(t *testing.T) {
	m := New(testkit.Model(t))
	parse := func(text string) *Text { return m.Parse(text, similarity.NewLexicon().Parse(text)) }
	for name, c := range map[string]struct{ own, copied, source string }{
		"under a heading":   {"Minha viagem de férias\n", primeira + segunda + terceira, first + second + third},
		"around a signpost": {"", primeira + "Este capítulo conta como a seca mudou a vida no sertão. " + terceira, first + "This chapter tells how the drought changed life in the backlands. " + third},
	} {
		lead := Screen(parse(c.own+c.copied), parse(c.source), nil, nil)
		if err := m.Align(t.Context(), []*Lead{lead}, nil); err != nil {
			t.Fatal(err)
		}
		if found, want := lead.Passages(), (similarity.Span{Start: len(c.own), End: len(c.own + c.copied)}); len(found) != 1 || found[0].Suspect != want {
			t.Errorf("%s: got %v, want %v", name, found, want)
		}
	}
}
