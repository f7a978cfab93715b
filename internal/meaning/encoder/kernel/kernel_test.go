package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func random(r *rand.Rand, n int, spread float64) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(r.NormFloat64() * spread)
	}
	return values
}

// compare holds the plain version to the exact values, and every other to the plain one's bits.
func compare(t *testing.T, exact []float64, tolerance float64, run func(Set) []float32) {
	t.Helper()
	plain := run(Plain)
	for i, want := range exact {
		if !(math.Abs(float64(plain[i])-want) <= tolerance) {
			t.Fatalf("value %d is %v, want %v", i, plain[i], want)
		}
	}
	for _, set := range Sets()[1:] {
		for i, got := range run(set) {
			if math.Float32bits(got) != math.Float32bits(plain[i]) {
				t.Fatalf("%v: value %d is %v, and %v in plain Go", set, i, got, plain[i])
			}
		}
	}
}

func matrix(weights, bias []float32) Matrix {
	m := Matrix{Panels: make([]Panel, len(weights)/Block/Lanes), Bias: make([]float32, len(bias))}
	m.Fill(weights, bias)
	return m
}

func compareLinear(t *testing.T, x, weights, bias []float32, tolerance float64) {
	t.Helper()
	width := len(weights) / len(bias)
	var exact []float64
	for row := range slices.Chunk(x, width) {
		for output, start := range bias {
			sum := float64(start)
			for i, value := range row {
				sum += float64(value) * float64(weights[output*width+i])
			}
			exact = append(exact, sum)
		}
	}
	m := matrix(weights, bias)
	compare(t, exact, tolerance, func(s Set) []float32 {
		in, out := make([]Input, len(x)/width), make([]float32, len(exact))
		for i := range in {
			s.Quantize(&in[i], x[i*width:][:width])
		}
		s.Linear(out, in, m)
		return out
	})
}

func TestLinear(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, width := range []int{Block, 384, 1536} {
		x := random(r, 2*TileRows*width, 1)
		clear(x[:width])
		compareLinear(t, x, random(r, 48*width, 1/math.Sqrt(float64(width))), random(r, 48, 1), 0.12)
	}
}

// The sums are largest when the inputs are parallel to the weights, and a pair of products is
// when two neighbours hold all the weight.
func TestLinearNeverOverflows(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for used := range Block + 1 {
		weights := make([]float32, Lanes*Block)
		for i := range weights {
			if i%Block < used {
				weights[i] = []float32{1, -1, float32(i%2*2 - 1), r.Float32(), -r.Float32(), float32(i % 2)}[i/Block%TileRows]
			}
		}
		compareLinear(t, weights[:TileRows*Block], weights, make([]float32, Lanes), 0.06*float64(used))
	}
}

func TestProduct(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	const outStride, bStride = 20, 33
	for _, depth := range []int{1, 7, 32} {
		values, b := random(r, 600, 1), random(r, depth*bStride, 1)
		for _, a := range []Strided{{values, 40, 1}, {values, 1, Lanes}} {
			exact := make([]float64, ProductRows*outStride)
			for i := range ProductRows * Lanes {
				for k := range depth {
					exact[i/Lanes*outStride+i%Lanes] += float64(values[i/Lanes*a.Row+k*a.Column] * b[k*bStride+i%Lanes])
				}
			}
			compare(t, exact, 1e-4, func(s Set) []float32 {
				out := make([]float32, len(exact))
				s.Product(out, outStride, a, b, bStride, depth)
				return out
			})
		}
	}
}

func TestSoftmax(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for _, rows := range []int{1, 3, 128} {
		for _, spread := range []float64{1, 200} {
			x := random(r, rows*Lanes, spread)
			exact := make([]float64, len(x))
			for i := range x {
				for j := i % Lanes; j < len(x); j += Lanes {
					exact[i] += math.Exp2(float64(x[j]) - float64(x[i]))
				}
				exact[i] = 1 / exact[i]
			}
			compare(t, exact, 1e-4, func(s Set) []float32 {
				out := slices.Clone(x)
				s.Softmax(out)
				return out
			})
		}
	}
}

func TestGELU(t *testing.T) {
	x := append(random(rand.New(rand.NewPCG(5, 5)), 4092, 3), 0, -500, 60, -3.75)
	var exact []float64
	for _, value := range x {
		exact = append(exact, float64(value)*(1+math.Erf(float64(value)/math.Sqrt2))/2)
	}
	compare(t, exact, 5e-4, func(s Set) []float32 {
		out := slices.Clone(x)
		s.GELU(out)
		return out
	})
}

func TestAddScaled(t *testing.T) {
	sum := random(rand.New(rand.NewPCG(6, 6)), 256, 1)
	row, exact := make([]int8, len(sum)), make([]float64, len(sum))
	for i := range row {
		row[i] = int8(i)
		exact[i] = float64(sum[i]) + 0.3*float64(row[i])
	}
	compare(t, exact, 1e-4, func(s Set) []float32 {
		out := slices.Clone(sum)
		s.AddScaled(out, row, 0.3)
		return out
	})
}

func TestAddAndNormalize(t *testing.T) {
	const n = 384
	r := rand.New(rand.NewPCG(7, 7))
	x, y, gain, bias := random(r, n, 3), random(r, n, 1), random(r, n, 1), random(r, n, 1)
	var mean, variance float64
	for i := range x {
		mean += float64(x[i]+y[i]) / n
	}
	for i := range x {
		variance += math.Pow(float64(x[i]+y[i])-mean, 2) / n
	}
	exact := make([]float64, n)
	for i := range x {
		exact[i] = (float64(x[i]+y[i])-mean)/math.Sqrt(variance)*float64(gain[i]) + float64(bias[i])
	}
	compare(t, exact, 1e-4, func(s Set) []float32 {
		out := slices.Clone(x)
		s.AddAndNormalize(out, y, gain, bias)
		return out
	})
}
