package sketch

import (
	"math"

	"github.com/peerdetect/peerdetect/internal/meaning/static"
)

// A query keeps how much each of its axes weighs, which tells a cosine better than the count of
// differing bits. The distance of a stored window is the weight of the axes whose signs differ.
// Vector instructions look that up for four axes of many windows at once (André, Kermarrec and
// Le Scouarnec, "Cache locality is not enough", 2015).
const (
	nibbles      = 2 * WindowBytes
	blockWindows = 128
	// unitWeight is what an axis of length 1 weighs. A cosine of 0.3 is then a distance of about 215.
	unitWeight = 48
)

// tables gives the distance for each value of each four bits of a window.
type tables [nibbles][16]uint8

// A block holds windows side by side, four bits in each byte.
type block [nibbles][blockWindows]uint8

// distances are those of a block's windows. They stop at 255.
type distances [blockWindows]uint8

// fill sets the tables for a unit vector, and returns the weight of all its axes.
func (t *tables) fill(v *static.Vector) (total float32) {
	for n := range t {
		var sums [16]float32
		negative := 0
		for axis, value := range v[4*n:][:4] {
			weight := float32(max(value, -value) * unitWeight)
			for differing := range 1 << axis {
				sums[differing|1<<axis] = sums[differing] + weight
			}
			negative |= int(math.Float32bits(value)>>31) << axis
			total += weight
		}
		for differing, sum := range sums {
			t[n][differing^negative] = uint8(sum + 0.5)
		}
	}
	return total
}

func (b *block) set(i int, window []byte) {
	for n, bits := range window[:WindowBytes] {
		b[2*n][i], b[2*n+1][i] = bits&15, bits>>4
	}
}

// scanPlain sets a block's distances, and reports whether any is at most limit.
func scanPlain(out *distances, t *tables, b *block, limit uint8) (near bool) {
	var sums [blockWindows]uint16
	for n := range b {
		for i, bits := range &b[n] {
			sums[i] += uint16(t[n][bits&15])
		}
	}
	for i, sum := range sums {
		out[i] = uint8(min(sum, math.MaxUint8))
		near = near || out[i] <= limit
	}
	return near
}
