package report

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/result"
)

// CodePoints turns byte offsets into code points. For each text that it has met it remembers
// the count at every stride bytes.
type CodePoints map[string][]int

const stride = 256

// Before returns the number of code points before a byte offset, or 0 for a nil text.
func (cp CodePoints) Before(text *result.Text, offset int) int {
	if text == nil {
		return 0
	}
	offset = min(offset, len(text.Content))
	counts := cp[text.ID]
	if counts == nil {
		counts = []int{0}
	}
	for at := (len(counts) - 1) * stride; at+stride <= offset; at += stride {
		counts = append(counts, counts[len(counts)-1]+runeStarts(text.Content[at:at+stride]))
	}
	cp[text.ID] = counts
	return counts[offset/stride] + runeStarts(text.Content[offset/stride*stride:offset])
}

func runeStarts(s string) int {
	n := 0
	for ; len(s) >= 8; s = s[8:] {
		eight := binary.LittleEndian.Uint64([]byte(s[:8]))
		n += 8 - bits.OnesCount64(eight&^(eight<<1)&0x8080808080808080) // the others start with the bits 10
	}
	for i := range len(s) {
		if utf8.RuneStart(s[i]) {
			n++
		}
	}
	return n
}
