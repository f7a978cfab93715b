package static_test

import (
	"testing"

	"github.com/peerdetect/peerdetect/internal/meaning/encoder"
	"github.com/peerdetect/peerdetect/internal/meaning/static"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

func unitVectors(t *testing.T, sentences ...string) []static.Vector {
	t.Helper()
	e := testkit.Model(t)
	var tokens [][]encoder.Token
	for _, sentence := range sentences {
		tokens = append(tokens, e.Tokenizer().Append(nil, sentence))
	}
	vectors := static.New(e).Vectors(tokens)
	for i := range vectors {
		vectors[i].Normalize()
	}
	return vectors
}

func TestTranslationsAreNearAndALanguageIsNot(t *testing.T) {
	const subjects = 2
	vectors := unitVectors(t,
		"A seca destruiu a colheita de milho e os agricultores venderam o gado.",
		"O tribunal anulou a eleição depois de ouvir três testemunhas.",
		"The drought destroyed the corn harvest and the farmers sold their cattle.",
		"The court annulled the election after hearing three witnesses.",
		"La sequía destruyó la cosecha de maíz y los agricultores vendieron el ganado.",
		"El tribunal anuló la elección después de escuchar a tres testigos.")
	for i := range vectors {
		for j := range i {
			cosine := vectors[i].Dot(&vectors[j])
			if same := i%subjects == j%subjects; same && cosine < 0.45 || !same && cosine > 0.2 {
				t.Errorf("sentences %d and %d have a cosine of %.2f", j, i, cosine)
			}
		}
	}
}

func TestVectorsAddUpAndIgnoreTheirBatch(t *testing.T) {
	e := testkit.Model(t)
	space, tokenizer := static.New(e), e.Tokenizer()
	first, second := "O rio secou em agosto.", "Prices rose in the following winter."
	vectors := space.Vectors([][]encoder.Token{tokenizer.Append(nil, first), tokenizer.Append(nil, second), tokenizer.Append(nil, first+" "+second)})
	if space.Vectors([][]encoder.Token{tokenizer.Append(nil, second)})[0] != vectors[1] {
		t.Error("a sentence alone has another vector")
	}
	vectors[0].Add(&vectors[1])
	vectors[0].Normalize()
	vectors[2].Normalize()
	if cosine := vectors[0].Dot(&vectors[2]); cosine < 0.995 {
		t.Errorf("the sum has a cosine of %.4f to the whole", cosine)
	}
}

func TestAnotherScriptHasNoVector(t *testing.T) {
	for i, vector := range unitVectors(t, "Река высохла в августе 2020 года.", "") {
		if vector != (static.Vector{}) {
			t.Errorf("sentence %d has a vector", i)
		}
	}
}
