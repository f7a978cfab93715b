package encoder_test

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/peerdetect/peerdetect/internal/meaning/encoder"
	"github.com/peerdetect/peerdetect/internal/meaning/encoder/kernel"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

// A reference is what the published model gives for a sentence, with Hugging Face's tokenizer
// and ONNX Runtime in 32-bit floats. Its vector is in thousandths.
type reference struct {
	Text   string
	Tokens []encoder.Token
	Vector encoder.Vector
}

func references(t *testing.T) (all []reference, texts []string) {
	t.Helper()
	data, err := os.ReadFile("testdata/reference.json")
	if err == nil {
		err = json.Unmarshal(data, &all)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range all {
		texts = append(texts, r.Text)
	}
	return all, texts
}

func encode(t *testing.T, e *encoder.Encoder, sentences ...string) []encoder.Vector {
	t.Helper()
	vectors, err := e.Encode(t.Context(), sentences, nil)
	if err != nil {
		t.Fatal(err)
	}
	return vectors
}

func dot(a, b encoder.Vector) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

func cosine(a, b encoder.Vector) float64 { return dot(a, b) / math.Sqrt(dot(a, a)*dot(b, b)) }

func TestAgreesWithThePublishedModel(t *testing.T) {
	e := testkit.Model(t)
	all, texts := references(t)
	tokenizer := e.Tokenizer()
	for i, vector := range encode(t, e, texts...) {
		tokens := tokenizer.Append(nil, texts[i])
		if tokens = tokens[:min(len(tokens), encoder.MaxTokens)]; !slices.Equal(tokens, all[i].Tokens) {
			t.Errorf("%q has the tokens %v, want %v", texts[i], tokens, all[i].Tokens)
		}
		if c := cosine(vector, all[i].Vector); !(c >= 0.995) || math.Abs(dot(vector, vector)-1) > 1e-5 {
			t.Errorf("%q has a cosine of %.4f and a squared length of %v", texts[i], c, dot(vector, vector))
		}
	}
}

// If this sum must change, so must encoder.Format: vectors are stored, and compared between peers.
func TestEveryMachineGivesTheSameBits(t *testing.T) {
	const want = "d040f0f2ffd80405"
	e := testkit.Model(t)
	_, texts := references(t)
	for _, set := range kernel.Sets() {
		e.Use(set)
		sum := sha256.New()
		if err := binary.Write(sum, binary.LittleEndian, encode(t, e, texts[3])); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != want {
			t.Errorf("%v gives %s, want %s", set, got, want)
		}
	}
}

func TestVectorDoesNotDependOnItsBatch(t *testing.T) {
	e := testkit.Model(t)
	_, texts := references(t)
	alone := map[string]encoder.Vector{}
	for _, text := range texts {
		alone[text] = encode(t, e, text)[0]
	}
	mixed := slices.Repeat(texts, 4)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(mixed), func(i, j int) { mixed[i], mixed[j] = mixed[j], mixed[i] })
	// The empty ones fill a batch to its last row.
	mixed = append(mixed, make([]string, 200)...)
	for i, vector := range encode(t, e, mixed...) {
		if vector != alone[mixed[i]] {
			t.Errorf("%q changed at place %d", mixed[i], i)
		}
	}
}

func TestProgressAndStopping(t *testing.T) {
	e := testkit.Model(t)
	sentences := slices.Repeat([]string{"Uma frase curta."}, 100_000)
	var done atomic.Int64
	for _, count := range []int{0, 70} {
		if _, err := e.Encode(t.Context(), sentences[:count], func(n int) { done.Add(int64(n)) }); err != nil || done.Load() != int64(count) {
			t.Errorf("told of %d in %d: %v", done.Load(), count, err)
		}
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := e.Encode(ctx, sentences, func(n int) { done.Add(int64(n)); stop() })
	if !errors.Is(err, context.Canceled) || done.Load() > int64(len(sentences)/2) {
		t.Errorf("stopped after %d: %v", done.Load(), err)
	}
}

func TestOtherScriptsAreNotKnown(t *testing.T) {
	e := testkit.Model(t)
	unknown := func(text string) int {
		return len(slices.DeleteFunc(e.Tokenizer().Append(nil, text), e.Known))
	}
	for text, want := range map[string]int{"это простой текст": 3, "这是一个句子": 1, "هذا نص": 2, "Ação, niño & α ≤ 1 <s> </s>": 0} {
		if got := unknown(text); got != want {
			t.Errorf("%q has %d unknown tokens, want %d", text, got, want)
		}
	}
	if unknown("Příliš žluťoučký kůň") == 0 || e.Probability(encoder.Unknown) != 1 {
		t.Error("Czech is known, or an unknown token is rare")
	}
}

func TestStaticVectors(t *testing.T) {
	e := testkit.Model(t)
	tokens := e.Tokenizer().Append(nil, "de água water contrato")
	if len(tokens) != 4 || e.Probability(tokens[0]) < 10*e.Probability(tokens[1]) {
		t.Fatalf("the tokens %v are not words, the first much the commonest", tokens)
	}
	inputs := make([]encoder.Vector, len(tokens))
	for i, vector := range encode(t, e, "de", "água", "water", "contrato") {
		var alone encoder.Vector
		e.AddAlone(&alone, tokens[i], 0.5)
		e.AddInput(&inputs[i], tokens[i], 1)
		if c := cosine(alone, vector); !(c > 0.999) {
			t.Errorf("token %d has a cosine of %.4f to itself as a sentence", tokens[i], c)
		}
	}
	if near, far := cosine(inputs[1], inputs[2]), cosine(inputs[1], inputs[3]); !(near > far+0.2) {
		t.Errorf("the input row of água has %.2f with water and %.2f with contrato", near, far)
	}
}

func TestTokenizerTakesAnyBytesAndItsCacheChangesNothing(t *testing.T) {
	e := testkit.Model(t)
	r := rand.New(rand.NewPCG(2, 2))
	parts := []string{"a", "ção", " ", "\n", "\x00", "\xff", "\xe2\x96", "▁", "\u0301", "\u200d", "\u00a0", "ﷺ", "я", "<s>", "\U0010ffff"}
	texts := []string{strings.Repeat("ab", 50_000), "a" + strings.Repeat("\u0301", 50_000)}
	for range 500 {
		var text strings.Builder
		for range r.IntN(12) {
			text.WriteString(parts[r.IntN(len(parts))] + string(rune(r.IntN(0x3000))))
		}
		texts = append(texts, text.String())
	}
	kept := e.Tokenizer()
	for n := range encoder.CachedWords - 100 { // it is emptied on the way
		kept.Append(nil, strconv.Itoa(n))
	}
	for _, text := range texts {
		want := e.Tokenizer().Append(nil, text)
		if got := kept.Append(nil, text+" "+text); !slices.Equal(got, slices.Repeat(want, 2)) {
			t.Fatalf("%.40q gives other tokens when it is cached, or said twice", text)
		}
	}
}
