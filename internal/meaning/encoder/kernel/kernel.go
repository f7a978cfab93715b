// Package kernel holds the encoder's arithmetic: in plain Go, and with the vector instructions of
// amd64 and arm64.
//
// Every version gives the same bits, so that peers on different machines agree. For that they add
// in the same order and never fuse a multiplication with an addition. In Go, an explicit
// float32(a*b) is what forbids the compiler to fuse.
package kernel

// A Set chooses among the versions of the kernels.
type Set uint8

// The versions. A processor has the plain one and those that Sets lists.
const (
	Plain Set = iota
	AVX2
	NEON
	NEONDot // NEON with the dot product instructions
)

// Best returns the fastest version that this processor has.
func Best() Set {
	sets := Sets()
	return sets[len(sets)-1]
}

func (s Set) String() string { return [...]string{"plain", "avx2", "neon", "neon-dot"}[s] }

// Lanes is how many columns the kernels take at once. Every length is a multiple of it.
const Lanes = 16

// ProductRows is how many rows Product takes at once.
const ProductRows = 4

// Strided is a matrix whose element (i, j) is Values[i*Row+j*Column].
type Strided struct {
	Values      []float32
	Row, Column int
}

// Product sets 4 rows of 16 columns of out to a times b, where a has 4 rows and b has depth rows.
// A stride is the distance from one row to the next.
func (s Set) Product(out []float32, outStride int, a Strided, b []float32, bStride, depth int) {
	_ = out[(ProductRows-1)*outStride+Lanes-1]
	_ = a.Values[(ProductRows-1)*a.Row+(depth-1)*a.Column]
	_ = b[(depth-1)*bStride+Lanes-1]
	if s == Plain {
		plainProduct(out, outStride, a, b, bStride, depth)
		return
	}
	product(&out[0], outStride, &a.Values[0], a.Row, a.Column, &b[0], bStride, depth)
}

// Softmax takes rows of 16 scores, and turns each column into shares that are proportional to
// 2^score and add up to 1.
func (s Set) Softmax(x []float32) {
	_ = x[Lanes-1]
	if s == Plain {
		plainSoftmax(x)
		return
	}
	softmax(&x[0], len(x)/Lanes, &exp2Terms)
}

// GELU applies the activation function in place. The length is a multiple of 32.
func (s Set) GELU(x []float32) {
	_ = x[2*Lanes-1]
	if s == Plain {
		plainGELU(x)
		return
	}
	gelu(&x[0], len(x)/(2*Lanes), &geluTerms)
}

// AddScaled adds weight times row to sum.
func (s Set) AddScaled(sum []float32, row []int8, weight float32) {
	_, _ = sum[len(row)-1], row[Lanes-1]
	if s == Plain {
		plainAddScaled(sum, row, weight)
		return
	}
	addScaled(&sum[0], &row[0], len(row)/Lanes, weight)
}

// AddAndNormalize sets x to the layer normalization of x+y.
func (s Set) AddAndNormalize(x, y, gain, bias []float32) {
	_, _, _, _ = x[Lanes-1], y[len(x)-1], gain[len(x)-1], bias[len(x)-1]
	var sums moments
	if s == Plain {
		plainAddMoments(x, y, &sums)
		mean, factor := sums.standard(len(x))
		plainRescale(x, gain, bias, mean, factor)
		return
	}
	addMoments(&x[0], &y[0], len(x)/Lanes, &sums)
	mean, factor := sums.standard(len(x))
	rescale(&x[0], &gain[0], &bias[0], len(x)/Lanes, mean, factor)
}
