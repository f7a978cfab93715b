package encoder

import "github.com/peerdetect/peerdetect/internal/meaning/encoder/kernel"

const (
	headWidth  = 32
	innerWidth = 4 * Width
	// A batch's rows are its sentences' tokens, end to end, with no padding between them.
	batchRows = 4 * chunkRows
	// A chunk is as many rows as stay in the processor's cache while a matrix streams past.
	chunkRows = 8 * kernel.TileRows
	// The kernels take whole tiles, so they read and write a little past the last row.
	spareRows = kernel.ProductRows
	// A row's query, key and value lie side by side.
	queryAt, keyAt, valueAt, projectedWidth = 0, Width, 2 * Width, 3 * Width
)

// A batch is the memory in which one core takes a few sentences through the layers.
type batch struct {
	state     [batchRows * Width]float32
	projected [(batchRows + spareRows) * projectedWidth]float32
	attended  [(batchRows + spareRows) * Width]float32
	inputs    [chunkRows]kernel.Input
	inner     [chunkRows * innerWidth]float32
	change    [chunkRows * Width]float32
	queries   [headWidth * kernel.Lanes]float32
	shares    [positions * kernel.Lanes]float32
	*Encoder
}

func rowsOf(sentence []Token) int { return min(len(sentence), MaxTokens) + 2 }

func (b *batch) run(sentences [][]Token, take func(int, *Vector)) {
	rows := 0
	for _, sentence := range sentences {
		b.embed(rows, sentence)
		rows += rowsOf(sentence)
	}
	whole := (rows + kernel.TileRows - 1) / kernel.TileRows * kernel.TileRows
	clear(b.state[rows*Width : whole*Width])

	for i := range b.layers {
		layer := &b.layers[i]
		for row := 0; row < whole; row += chunkRows {
			b.linear(b.projected[row*projectedWidth:], b.state[row*Width:], Width, min(chunkRows, whole-row), layer.project)
		}
		row := 0
		for _, sentence := range sentences {
			b.attend(row, rowsOf(sentence))
			row += rowsOf(sentence)
		}
		for row := 0; row < whole; row += chunkRows {
			b.feedForward(layer, row, min(chunkRows, whole-row))
		}
	}

	state := b.state[:]
	for i, sentence := range sentences {
		var mean Vector
		for range rowsOf(sentence) {
			for j, value := range (*Vector)(state) {
				mean[j] += value
			}
			state = state[Width:]
		}
		for j := range mean {
			mean[j] /= float32(rowsOf(sentence))
		}
		take(i, &mean)
	}
}

func (b *batch) embed(first int, sentence []Token) {
	last := rowsOf(sentence) - 1
	for position := range last + 1 {
		token := startToken
		if position == last {
			token = endToken
		} else if position > 0 {
			token = sentence[position-1]
		}
		row := (*Vector)(b.state[(first+position)*Width:])
		clear(row[:])
		b.AddInput(row, token, 1)
		b.kernels.AddAndNormalize(row[:], b.places[position][:], b.embedded.gain[:], b.embedded.bias[:])
	}
}

func (b *batch) linear(out, x []float32, width, rows int, m kernel.Matrix) {
	for i := range rows {
		b.kernels.Quantize(&b.inputs[i], x[i*width:][:width])
	}
	b.kernels.Linear(out, b.inputs[:rows], m)
}

// attend mixes one sentence's values. Scores have a row for each key and a column for each of 16
// queries, so a softmax runs down the lanes and needs no mask. What spills past the sentence's
// last row is overwritten by the next sentence.
func (b *batch) attend(first, rows int) {
	const lanes, tile = kernel.Lanes, kernel.ProductRows
	for head := 0; head < Width; head += headWidth {
		projected := b.projected[first*projectedWidth+head:]
		for query := 0; query < rows; query += lanes {
			queries := min(lanes, rows-query)
			for lane := range queries {
				for i, value := range (*[headWidth]float32)(projected[(query+lane)*projectedWidth+queryAt:]) {
					b.queries[i*lanes+lane%lanes] = value
				}
			}
			for key := 0; key < rows; key += tile {
				keys := kernel.Strided{Values: projected[key*projectedWidth+keyAt:], Row: projectedWidth, Column: 1}
				b.kernels.Product(b.shares[key*lanes:], lanes, keys, b.queries[:], lanes, headWidth)
			}
			b.kernels.Softmax(b.shares[:rows*lanes])
			for lane := 0; lane < queries; lane += tile {
				shares := kernel.Strided{Values: b.shares[lane:], Row: 1, Column: lanes}
				out := b.attended[(first+query+lane)*Width+head:]
				for i := 0; i < headWidth; i += lanes {
					b.kernels.Product(out[i:], Width, shares, projected[valueAt+i:], projectedWidth, rows)
				}
			}
		}
	}
}

// feedForward is all of a layer that follows attention, where rows no longer meet.
func (b *batch) feedForward(l *layer, first, rows int) {
	state := b.state[first*Width:][:rows*Width]
	b.linear(b.change[:], b.attended[first*Width:], Width, rows, l.merge)
	b.addChange(state, l.merged)
	b.linear(b.inner[:], state, Width, rows, l.widen)
	b.kernels.GELU(b.inner[:rows*innerWidth])
	b.linear(b.change[:], b.inner[:], innerWidth, rows, l.narrow)
	b.addChange(state, l.narrowed)
}

func (b *batch) addChange(state []float32, n *norm) {
	for at := 0; at < len(state); at += Width {
		b.kernels.AddAndNormalize(state[at:at+Width], b.change[at:], n.gain[:], n.bias[:])
	}
}
