package meaning

import (
	"math"

	"github.com/peerdetect/peerdetect/internal/meaning/encoder/kernel"
)

// A vector has unit length. It is held in 8 bits, as it is stored, so that a result does not depend
// on whether it was just encoded.
type vector struct {
	values []int8
	scale  float32
}

func quantized(values []float32) vector {
	var greatest float32
	for _, x := range values {
		greatest = max(greatest, x, -x)
	}
	rounded, factor := make([]int8, len(values)), math.MaxInt8/float64(max(greatest, 1e-9))
	for i, x := range values {
		rounded[i] = int8(math.RoundToEven(float64(x) * factor))
	}
	return vectorOf(rounded)
}

func vectorOf(values []int8) vector {
	squares := 0
	for _, x := range values {
		squares += int(x) * int(x)
	}
	return vector{values, float32(1 / math.Sqrt(float64(max(squares, 1))))}
}

// A table has a number for each pair of a row and a column.
type table struct {
	values []float32
	stride int
}

func (t table) at(row, column int) float32 { return t.values[row*t.stride+column] }

// columns are a few vectors, laid out to be compared with many.
type columns struct {
	across        []float32 // a panel for each kernel.Lanes of them
	width, stride int
}

func columnsOf(vectors []vector) columns {
	width, stride := len(vectors[0].values), roundUp(len(vectors), kernel.Lanes)
	across := make([]float32, stride*width)
	for j, column := range vectors {
		panel := across[j/kernel.Lanes*kernel.Lanes*width+j%kernel.Lanes:]
		for k, x := range column.values {
			panel[k*kernel.Lanes] = float32(x) * column.scale
		}
	}
	return columns{across, width, stride}
}

// cosines compares each of rows with each column.
func (c columns) cosines(rows []vector) table {
	set, across, width, stride := kernel.Best(), c.across, c.width, c.stride
	t := table{make([]float32, roundUp(len(rows), kernel.ProductRows)*stride), stride}
	down := make([]float32, kernel.ProductRows*width)
	for i := 0; i < len(rows); i += kernel.ProductRows {
		clear(down)
		for r, row := range rows[i:min(len(rows), i+kernel.ProductRows)] {
			set.AddScaled(down[r*width:][:width], row.values, row.scale)
		}
		for j := 0; j < stride; j += kernel.Lanes {
			set.Product(t.values[i*stride+j:], stride, kernel.Strided{Values: down, Row: width, Column: 1}, across[j*width:], kernel.Lanes, width)
		}
	}
	return t
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// nearest holds the greatest cosines that a sentence has with those of another text, falling.
type nearest struct {
	cosines [6]float32
	places  [6]int
	n       int
}

func (n *nearest) add(cosine float32, place int) {
	last := len(n.cosines) - 1
	if n.n > last && cosine <= n.cosines[last] {
		return
	}
	i := min(n.n, last)
	for ; i > 0 && n.cosines[i-1] < cosine; i-- {
		n.cosines[i], n.places[i] = n.cosines[i-1], n.places[i-1]
	}
	n.cosines[i], n.places[i], n.n = cosine, place, min(n.n, last)+1
}

// background is what the sentence scores for being on the other text's subject: the mean of its
// third to sixth nearest, since the first two may be its original. A text that is too short to say
// is taken to give the usual.
func (n *nearest) background(usual float32) (sum float32) {
	for i := 2; i < len(n.cosines); i++ {
		if i < n.n {
			sum += n.cosines[i]
		} else {
			sum += usual
		}
	}
	return sum / float32(len(n.cosines)-2)
}
