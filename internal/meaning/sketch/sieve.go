package sketch

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/peerdetect/peerdetect/internal/meaning/static"
)

// In a large collection few windows can still enter a ranking. They are first sifted by how many of
// the probe's heaviest axes they agree on, which takes five instructions an axis for 256 windows.
const (
	sieveAxes    = 64
	sliceWindows = 256
	weightBits   = 4
)

// A plane has one bit for each window of a slice.
type plane [sliceWindows / 64]uint64

// A slice has a plane for each axis with the windows that are positive on it, and then one for each
// with those that are negative.
type slice [2 * static.Width]plane

// A sieve is what a window must agree on. The assembly knows its layout.
type sieve struct {
	planes [sieveAxes]uint16 // where they start in a slice, in words of 64 bits
	// start is a count, each of its bits as all ones or all zeros. A window passes if its
	// agreements bring that to sieveAxes.
	start [6]uint32
}

// weights give the distance of single windows, as tables do that of many.
type weights struct {
	signs [WindowBytes / 8]uint64
	bits  [WindowBytes / 8][weightBits]uint64 // of each axis's weight
	heavy float64                             // the mean length of the sieve's axes, where 1 is the usual
}

// sieveOf takes a unit vector.
func sieveOf(v *static.Vector) (s sieve, w weights) {
	var axes [static.Width]uint32 // the upper bits of each one's length, and its number
	var owed float64              // rounding keeps the sum, on which a cosine depends
	for axis, value := range v {
		owed += math.Abs(float64(value)) * unitWeight
		weight := uint64(min(max(0, math.Round(owed)), 1<<weightBits-1))
		axes[axis], owed = math.Float32bits(value)<<1&^0xff|uint32(axis), owed-float64(weight)
		w.signs[axis/64] |= uint64(math.Float32bits(value)>>31) << (axis % 64)
		for bit := range weightBits {
			w.bits[axis/64][bit] |= weight >> bit & 1 << (axis % 64)
		}
	}
	slices.Sort(axes[:])
	for n, packed := range axes[static.Width-sieveAxes:] {
		axis := int(packed & 0xff)
		s.planes[n] = uint16((axis + static.Width*int(math.Float32bits(v[axis])>>31)) * len(plane{}))
		w.heavy += math.Abs(float64(v[axis])) * math.Sqrt(static.Width) / sieveAxes
	}
	return s, w
}

// agreements returns how many a window at some cosine has on average. Asking for those of a ranking's
// limit keeps two in three windows near that limit, 95% of those 0.05 to 0.1 above it, and 99% beyond.
func (w *weights) agreements(cosine float32) int {
	c := min(float64(cosine), 0.99)
	return int(math.Round(sieveAxes * (1 + math.Erf(w.heavy*c/math.Sqrt(2*(1-c*c)))) / 2))
}

func (s *sieve) ask(agreements int) {
	for bit := range s.start {
		s.start[bit] = -uint32((sieveAxes - agreements) >> bit & 1)
	}
}

func (w *weights) distance(window *[WindowBytes]byte) (sum int) {
	for i := range w.signs {
		differing, b := binary.LittleEndian.Uint64(window[8*i:])^w.signs[i], &w.bits[i]
		sum += bits.OnesCount64(differing&b[0]) + 2*bits.OnesCount64(differing&b[1]) + 4*bits.OnesCount64(differing&b[2]) + 8*bits.OnesCount64(differing&b[3])
	}
	return sum
}

// fill lays up to sliceWindows side by side. It takes 64 axes of 64 windows at a time, as a square of bits.
func (s *slice) fill(windows [][WindowBytes]byte) {
	for word := range len(plane{}) {
		some := windows[min(len(windows), 64*word):min(len(windows), 64*word+64)]
		present := uint64(math.MaxUint64) >> (64 - len(some))
		for first := 0; first < static.Width; first += 64 {
			var square [64]uint64
			for i := range some {
				square[i] = binary.LittleEndian.Uint64(some[i][first/8:])
			}
			mirror(&square)
			for i, negative := range &square {
				s[first+i][word], s[static.Width+first+i][word] = present&^negative, negative
			}
		}
	}
}

// siftPlain sets, for each sieve, the windows of a slice that pass it.
func siftPlain(passed []plane, sieves []sieve, s *slice) {
	// add takes three bits of one worth, and gives one of that worth and one of twice as much.
	add := func(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }
	for n := range sieves {
		for word := range passed[n] {
			var carries [sieveAxes]uint64
			for i, at := range &sieves[n].planes {
				carries[i] = s[int(at)/len(plane{})][word]
			}
			for bit, start := range &sieves[n].start {
				sum := uint64(int32(start))
				for i := range sieveAxes >> (bit + 1) {
					sum, carries[i] = add(sum, carries[2*i], carries[2*i+1])
				}
			}
			passed[n][word] = carries[0]
		}
	}
}
