package sketch

import (
	"encoding/binary"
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

// tables give the distance for each value of each four bits of a window.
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

// fill lays windows side by side. It takes eight bytes of eight windows at a time, as a square of bytes.
func (b *block) fill(windows *[blockWindows][WindowBytes]byte) {
	const low = 0x0f0f0f0f0f0f0f0f
	for i := 0; i < blockWindows; i += 8 {
		eight := (*[8][WindowBytes]byte)(windows[i:])
		for at := 0; at < WindowBytes; at += 8 {
			load := func(w int) uint64 { return binary.LittleEndian.Uint64(eight[w][at:]) }
			r0, r1, r2, r3, r4, r5, r6, r7 := mirrorBytes(load(0), load(1), load(2), load(3), load(4), load(5), load(6), load(7))
			rows := (*[16][blockWindows]uint8)(b[2*at:])
			for n, bytes := range &[8]uint64{r0, r1, r2, r3, r4, r5, r6, r7} {
				binary.LittleEndian.PutUint64(rows[2*n][i:], bytes&low)
				binary.LittleEndian.PutUint64(rows[2*n+1][i:], bytes>>4&low)
			}
		}
	}
}

// scanPlain sets a block's distances, and reports whether any is at most limit.
func scanPlain(out *distances, t *tables, b *block, limit uint8) (near bool) {
	var sums [blockWindows]uint16
	for n := range t {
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
