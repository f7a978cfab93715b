package kernel

import "math"

// Nearly all of the encoder's time goes to multiplying 8-bit inputs by 8-bit weights. Vector
// instructions do that twice as fast when they may add the products in 16 bits, so both sides
// are scaled such that no such sum can overflow.
//
// A row is cut into blocks, each with its own scale. A block has two halves: the values at 0 and
// 1 of every four places, and those at 2 and 3. Each half is summed in one 16-bit lane. By
// Cauchy-Schwarz that sum is at most the inputs' length times the weights' length, and those are
// held to inputLength and weightLength.
const (
	// Block is how many values share a scale. A matrix's width is a multiple of it.
	Block = 192
	// TileRows is how many rows Linear takes at once.
	TileRows = 6

	maxBlocks    = 8
	weightLength = 181
	inputLength  = math.MaxInt16 / weightLength
	// Rounding can lengthen a half by ½·√(Block/2).
	inputRoom = inputLength - 5
	// AVX2 multiplies unsigned inputs, so on amd64 they are stored with this added.
	unsignedZero = 128
)

// inputSteps turn a block's length and its largest value into steps, and give the least step.
var inputSteps = [4]float32{1.0 / inputRoom, 1.0 / math.MaxInt8, 1e-12, 1}

// An Input is a row in 8 bits.
type Input struct {
	values [maxBlocks][Block]uint8
	steps  [Lanes]float32 // what 1 is worth in each block; the spare ones fill the cache line
}

// A Panel is one block of the weights of 16 outputs, as it is stored.
type Panel struct {
	// Starts cancel unsignedZero in each output's two halves. A sum may wrap around on its way.
	Starts  [Lanes][2]int16
	Weights [Block / 4][Lanes][4]int8
	Steps   [Lanes]float32
}

// A Matrix is a linear layer. It has the panels of its first 16 outputs, then of the next 16.
type Matrix struct {
	Panels []Panel
	Bias   []float32
}

// Fill sets a matrix from a row of weights for each of its outputs.
func (m Matrix) Fill(weights, bias []float32) {
	copy(m.Bias, bias)
	blocks := len(weights) / len(bias) / Block
	for output := range bias {
		for block := range blocks {
			m.Panels[output/Lanes*blocks+block].fill(output%Lanes, weights[(output*blocks+block)*Block:][:Block])
		}
	}
}

func (p *Panel) fill(lane int, weights []float32) {
	// Rounding decides whether the limits hold, so the step starts a little small and grows.
	length, _ := extent(weights)
	for step := max(length/(weightLength+1), inputSteps[2]); !p.tryStep(lane, weights, step); {
		step *= 1.005
	}
}

func (p *Panel) tryStep(lane int, weights []float32, step float32) bool {
	var sums, squares [2]int
	for i := 0; i < Block; i += 2 {
		a, b := int(nearest(weights[i]/step)), int(nearest(weights[i+1]/step))
		// AVX2 adds two products, with saturation, before anything may wrap around.
		if max(a, -a, b, -b, a+b, -a-b) > math.MaxInt8 {
			return false
		}
		p.Weights[i/4][lane][i%4], p.Weights[i/4][lane][i%4+1] = int8(a), int8(b)
		sums[i/2%2] += a + b
		squares[i/2%2] += a*a + b*b
	}
	p.Starts[lane] = [2]int16{int16(-unsignedZero * sums[0]), int16(-unsignedZero * sums[1])}
	p.Steps[lane] = step
	return max(squares[0], squares[1]) <= weightLength*weightLength
}

// extent returns the length of a block's longer half, and its largest magnitude.
func extent(x []float32) (length, largest float32) {
	var squares [Lanes]float32
	for i, value := range x {
		squares[i%Lanes] += float32(value * value)
		largest = max(largest, value, -value)
	}
	var places [4]float32
	for i := range places {
		places[i] = (squares[i] + squares[i+8]) + (squares[i+4] + squares[i+12])
	}
	return float32(math.Sqrt(float64(max(places[0]+places[1], places[2]+places[3])))), largest
}

// Quantize sets in to the row x.
func (s Set) Quantize(in *Input, x []float32) {
	blocks := len(x) / Block
	_ = in.values[blocks-1]
	if s != Plain {
		quantize(in, &x[0], blocks, &inputSteps)
		return
	}
	for block := range blocks {
		values := x[block*Block:][:Block]
		length, largest := extent(values)
		in.steps[block] = max(length*inputSteps[0], largest*inputSteps[1], inputSteps[2])
		factor := 1 / in.steps[block]
		for i, value := range values {
			in.values[block][i] = uint8(int(nearest(float32(value*factor))) + inputZero)
		}
	}
}

// Linear sets a row of out for each input. The inputs are a multiple of TileRows, and a row's
// result does not depend on the others.
func (s Set) Linear(out []float32, in []Input, m Matrix) {
	outputs := len(m.Bias)
	blocks := len(m.Panels) * Lanes / outputs
	_, _ = out[len(in)*outputs-1], in[0].values[blocks-1]
	for column := 0; column < outputs; column += Lanes {
		panels, bias := m.Panels[column/Lanes*blocks:][:blocks], m.Bias[column:][:Lanes]
		for row := 0; row < len(in); row += TileRows {
			rows, corner := (*[TileRows]Input)(in[row:]), out[row*outputs+column:]
			if s == Plain {
				plainTile(corner, outputs, rows, panels, bias)
			} else {
				s.tile(&corner[0], outputs, rows, &panels[0], blocks, &bias[0])
			}
		}
	}
}

func plainTile(out []float32, stride int, rows *[TileRows]Input, panels []Panel, bias []float32) {
	for row := range rows {
		results := out[row*stride:][:Lanes]
		copy(results, bias)
		for block := range panels {
			panel, values := &panels[block], &rows[row].values[block]
			var sums [Lanes]int32
			for i := range panel.Weights {
				a, b := int32(int8(values[4*i]-inputZero)), int32(int8(values[4*i+1]-inputZero))
				c, d := int32(int8(values[4*i+2]-inputZero)), int32(int8(values[4*i+3]-inputZero))
				for lane := range sums {
					w := &panel.Weights[i][lane]
					sums[lane] += a*int32(w[0]) + b*int32(w[1]) + c*int32(w[2]) + d*int32(w[3])
				}
			}
			for lane, sum := range sums {
				results[lane] += float32(float32(sum) * panel.Steps[lane] * rows[row].steps[block])
			}
		}
	}
}
