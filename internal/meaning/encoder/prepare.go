package encoder

import (
	"context"
	"encoding/json"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/meaning/encoder/kernel"
)

// Prepare makes the compact form from the published tokenizer.json and model.safetensors, which
// the caller has verified. Most of its time goes to the tokens' static vectors, of which it tells
// progress from any goroutine.
func Prepare(ctx context.Context, tokenizer io.Reader, weights io.ReaderAt, progress func(done, total int)) ([]byte, error) {
	var published publishedTokenizer
	if err := json.NewDecoder(tokenizer).Decode(&published); err != nil {
		return nil, err
	}
	from, err := openTensors(weights)
	if err != nil {
		return nil, err
	}
	all := published.Model.Vocabulary
	v, kept := choose(all)
	h := header{
		Magic: [len(magic)]byte([]byte(magic)), Format: Format, Layers: uint32(from.layers()),
		Tokens: uint32(len(all)), Rows: uint32(len(kept)), Pieces: uint32(len(v.pieces)),
		Spellings: uint32(len(v.spellings)), Rules: uint32(len(published.Normalizer.Rules)),
	}
	_, size := carve(h, nil)
	data := make([]byte, size)
	e := &Encoder{kernels: kernel.Best()}
	e.tables, _ = carve(h, data)

	*e.header = h
	copy(e.rules, published.Normalizer.Rules)
	copy(e.pieces, v.pieces)
	copy(e.spellings, v.spellings)
	e.fillLayers(from)
	alone := make([][]Token, len(kept))
	for i, token := range kept {
		row := &e.rows[i]
		e.rowOf[token], alone[i] = uint32(i), kept[i:i+1]
		row.probability = float32(math.Exp(all[token].score))
		row.inputStep = shorten(&row.input, from.read("embeddings.word_embeddings.weight", int(token)*Width, Width))
	}
	if from.err != nil {
		return nil, from.err
	}

	var done atomic.Int64
	err = e.means(ctx, alone,
		func(i int, mean *Vector) { e.rows[i].aloneStep = shorten(&e.rows[i].alone, mean[:]) },
		func(n int) { progress(int(done.Add(int64(n))), len(alone)) })
	if err != nil {
		return nil, err
	}
	e.header.Checksum = crc32.ChecksumIEEE(data[checkedFrom:])
	return data, nil
}

// choose returns the pieces that the tokenizer keeps, and the tokens that keep their vectors. The
// published table of 250,000 tokens is four fifths of the model, and mostly of other languages.
// The rules name code points, because Unicode's categories change with Go's version.
func choose(all []publishedPiece) (v vocabulary, kept []Token) {
	kept = []Token{unknownRow: Unknown, startToken, endToken}
	var spelled []Token
	for token, p := range all {
		// A mark such as <s> has no score. In a user's text it is only text.
		if p.score == 0 || strings.ContainsFunc(p.spelling, otherScript) {
			continue
		}
		spelled = append(spelled, Token(token))
		if !strings.ContainsFunc(p.spelling, otherLanguage) || utf8.RuneCountInString(strings.TrimPrefix(p.spelling, wordStart)) == 1 {
			kept = append(kept, Token(token))
		}
	}
	slices.SortFunc(spelled, func(a, b Token) int { return strings.Compare(all[a].spelling, all[b].spelling) })
	for _, token := range spelled {
		p := all[token]
		v.pieces = append(v.pieces, piece{uint32(len(v.spellings)<<8 | len(p.spelling)), token, float32(p.score)})
		v.spellings = append(v.spellings, p.spelling...)
	}
	return v, kept
}

// otherScript is true of all but Latin, Greek (for formulas), signs, emoji, and the private
// characters that stand for bullets in Word's fonts.
func otherScript(c rune) bool {
	return c >= 0x400 && c < 0x1e00 || c >= 0x2c00 && c < 0xe000 || c >= 0xf900 && c < 0xfe00
}

func otherLanguage(c rune) bool {
	return c >= 0xc0 && (c < 0x2000 || c >= 0x2c00) && !strings.ContainsRune("áàâãçéêíóôõúüñÁÀÂÃÇÉÊÍÓÔÕÚÜÑ×÷", c)
}

func (t *tables) fillLayers(from *tensors) {
	kind := from.read("embeddings.token_type_embeddings.weight", 0, Width)
	for i, value := range from.read("embeddings.position_embeddings.weight", 0, positions*Width) {
		t.places[i/Width][i%Width] = value + kind[i%Width]
	}
	*t.embedded = from.norm("embeddings")
	for n, l := range t.layers {
		name := layerName(n)
		var weights, bias []float32
		for _, part := range []string{"query", "key", "value"} {
			w, b := from.linear(name+"attention.self."+part, Width, Width)
			weights, bias = append(weights, w...), append(bias, b...)
		}
		// The queries carry attention's 1/√32, and the change to the softmax's base of 2.
		for _, queries := range [][]float32{weights[:Width*Width], bias[:Width]} {
			for i := range queries {
				queries[i] *= math.Log2E / (4 * math.Sqrt2)
			}
		}
		l.project.Fill(weights, bias)
		l.merge.Fill(from.linear(name+"attention.output.dense", Width, Width))
		l.widen.Fill(from.linear(name+"intermediate.dense", Width, innerWidth))
		l.narrow.Fill(from.linear(name+"output.dense", innerWidth, Width))
		*l.merged, *l.narrowed = from.norm(name+"attention.output"), from.norm(name+"output")
	}
}

// shorten writes a vector in 8 bits, and returns what 1 is worth.
func shorten(short *[Width]int8, values []float32) float32 {
	largest := float32(1e-12)
	for _, value := range values {
		largest = max(largest, value, -value)
	}
	step := largest / math.MaxInt8
	for i, value := range values {
		short[i] = int8(math.RoundToEven(float64(value / step)))
	}
	return step
}
