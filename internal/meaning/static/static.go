// Package static gives a sentence a vector without running the encoder: the sum of its tokens'
// stored vectors, weighted by rarity, with the language taken out. That is several hundred times
// cheaper and less exact, so it only chooses what the encoder reads. Its results are the same, bit
// for bit, on every machine.
package static

import (
	_ "embed" // the axes
	"encoding/binary"
	"math"

	"github.com/peerdetect/peerdetect/internal/meaning/encoder"
	"github.com/peerdetect/peerdetect/internal/meaning/encoder/kernel"
)

const (
	// Version numbers the vectors. It must rise with any change to them: to the axes, the weights
	// or encoder.Format.
	Version = 1
	// Width is the length of a Vector.
	Width = 256
	// SumWidth is the length of a Sum.
	SumWidth = 2 * encoder.Width

	// A token as likely as this counts half as much as a rare one.
	halfWeight = 1e-4
)

// axes has Width rows of SumWidth numbers, each the upper half of a float32, little-endian. The
// program in the folder generate writes it, and credits its data.
//
//go:embed axes.bin
var axes []byte

// A Vector is a text's place among subjects, whatever its language. The vector of two sentences
// together is the sum of theirs.
type Vector [Width]float32

// Add adds another vector to v.
func (v *Vector) Add(other *Vector) {
	for i := range v {
		v[i] += other[i]
	}
}

// Dot returns the inner product, which for unit vectors is their cosine.
func (v *Vector) Dot(other *Vector) float32 {
	var a, b, c, d float32
	for i := 0; i < Width; i += 4 {
		a += float32(v[i] * other[i])
		b += float32(v[i+1] * other[i+1])
		c += float32(v[i+2] * other[i+2])
		d += float32(v[i+3] * other[i+3])
	}
	return (a + b) + (c + d)
}

// Normalize brings v to unit length, unless it is zero.
func (v *Vector) Normalize() {
	scale := 1 / max(float32(math.Sqrt(float64(v.Dot(v)))), 1e-12)
	for i := range v {
		v[i] *= scale
	}
}

// Weight returns how much a token counts: from 1 for a rare one to nearly 0 for an article.
func Weight(e *encoder.Encoder, t encoder.Token) float32 {
	return halfWeight / (halfWeight + e.Probability(t))
}

// A Sum is what a Vector is projected from: tokens as the encoder reads each alone, and then their
// rows of its input table.
type Sum [SumWidth]float32

// Add adds weight times a token to s.
func (s *Sum) Add(e *encoder.Encoder, t encoder.Token, weight float32) {
	e.AddAlone((*encoder.Vector)(s[:encoder.Width]), t, weight)
	e.AddInput((*encoder.Vector)(s[encoder.Width:]), t, weight)
}

// A Space makes vectors. Any number of goroutines may use it while its encoder is open.
type Space struct {
	encoder *encoder.Encoder
	kernels kernel.Set
	axes    kernel.Matrix
}

// New returns the space of a model. That takes a few milliseconds.
func New(e *encoder.Encoder) *Space {
	weights := make([]float32, Width*SumWidth)
	for i := range weights {
		weights[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(axes[2*i:])) << 16)
	}
	matrix := kernel.Matrix{Panels: make([]kernel.Panel, SumWidth/kernel.Block*Width/kernel.Lanes), Bias: make([]float32, Width)}
	matrix.Fill(weights, make([]float32, Width))
	return &Space{encoder: e, kernels: kernel.Best(), axes: matrix}
}

// Vectors returns each sentence's vector, which does not depend on the others. It grows with the
// sentence's rare words, and is zero if over a quarter of the tokens are of another script.
func (s *Space) Vectors(sentences [][]encoder.Token) []Vector {
	const batch = 4 * kernel.TileRows
	vectors := make([]Vector, len(sentences))
	var in [batch]kernel.Input
	var out [batch * Width]float32
	for first := 0; first < len(sentences); first += batch {
		n := min(batch, len(sentences)-first)
		for i, tokens := range sentences[first : first+n] {
			var sum Sum
			s.add(&sum, tokens)
			s.kernels.Quantize(&in[i], sum[:])
		}
		s.kernels.Linear(out[:], in[:(n+kernel.TileRows-1)/kernel.TileRows*kernel.TileRows], s.axes)
		for i := range n {
			vectors[first+i] = Vector(out[i*Width:])
		}
	}
	return vectors
}

func (s *Space) add(sum *Sum, tokens []encoder.Token) {
	// A token that counts less than this changes a sum by less than its rounding to 8 bits does.
	const negligible = 0.02
	unknown := 0
	for _, t := range tokens {
		if weight := Weight(s.encoder, t); weight >= negligible {
			sum.Add(s.encoder, t, weight)
		} else if !s.encoder.Known(t) {
			unknown++
		}
	}
	if 4*unknown > len(tokens) {
		*sum = Sum{}
	}
}
