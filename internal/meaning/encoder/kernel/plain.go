package kernel

import "math"

// The tables that follow are variables only so that assembly can address them.

// exp2Terms are the least exponent, then the cubic nearest to 2^x on ±½ (within 0.008%), from
// its highest term.
var exp2Terms = [5]float32{-60, 0.055173638, 0.24261690, 0.69326123, 0.99992776}

// geluTerms give the normal distribution as ½ + x·P(x²) on ±3.75, where it reaches 0 and 1. They
// are the two ends, ½, then P from its highest term. GELU is then within 0.0004.
var geluTerms = [10]float32{
	-3.75, 3.75, 0.5,
	3.4142886e-08, -2.1301634e-06, 5.7607551e-05, -0.00089941245, 0.0091496683, -0.065326774, 0.39837301,
}

// nearest rounds as the vector instructions do, halves to even, for magnitudes under 2^22.
func nearest(x float32) float32 {
	const noFraction = 3 << 22
	return float32(x+noFraction) - noFraction
}

func polynomial(terms []float32, x float32) float32 {
	sum := terms[0]
	for _, term := range terms[1:] {
		sum = float32(sum*x) + term
	}
	return sum
}

func plainProduct(out []float32, outStride int, a Strided, b []float32, bStride, depth int) {
	for i := range ProductRows {
		var sums [Lanes]float32
		for k := range depth {
			factor := a.Values[i*a.Row+k*a.Column]
			for j, value := range (*[Lanes]float32)(b[k*bStride:]) {
				sums[j] += float32(factor * value)
			}
		}
		copy(out[i*outStride:], sums[:])
	}
}

func plainSoftmax(x []float32) {
	for column := range Lanes {
		top, sum := x[column], float32(0)
		for i := column; i < len(x); i += Lanes {
			top = max(top, x[i])
		}
		for i := column; i < len(x); i += Lanes {
			exponent := max(x[i]-top, exp2Terms[0])
			whole := nearest(exponent)
			bits := math.Float32bits(polynomial(exp2Terms[1:], exponent-whole))
			x[i] = math.Float32frombits(bits + uint32(int32(whole)<<23))
			sum += x[i]
		}
		share := 1 / sum
		for i := column; i < len(x); i += Lanes {
			x[i] *= share
		}
	}
}

func plainGELU(x []float32) {
	for i, value := range x {
		value = max(value, geluTerms[0])
		held := min(value, geluTerms[1])
		x[i] = (float32(polynomial(geluTerms[3:], held*held)*held) + geluTerms[2]) * value
	}
}

func plainAddScaled(sum []float32, row []int8, weight float32) {
	for i, value := range row {
		sum[i] += float32(float32(value) * weight)
	}
}

// moments are a row's sum and sum of squares, kept apart by lane.
type moments struct{ sums, squares [Lanes]float32 }

// standard returns the mean of n values, and the inverse of their standard deviation.
func (m *moments) standard(n int) (mean, factor float32) {
	const epsilon = 1e-12 // the model's
	var sum, squares float32
	for i := range Lanes {
		sum += m.sums[i]
		squares += m.squares[i]
	}
	mean = sum / float32(n)
	variance := max(squares/float32(n)-float32(mean*mean), epsilon)
	return mean, 1 / float32(math.Sqrt(float64(variance)))
}

func plainAddMoments(x, y []float32, m *moments) {
	for i := range x {
		x[i] += y[i]
		m.sums[i%Lanes] += x[i]
		m.squares[i%Lanes] += float32(x[i] * x[i])
	}
}

func plainRescale(x, gain, bias []float32, mean, factor float32) {
	for i := range x {
		x[i] = float32((x[i]-mean)*factor*gain[i]) + bias[i]
	}
}
