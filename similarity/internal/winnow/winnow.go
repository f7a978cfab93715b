// Package winnow samples the runs of words of a text.
//
// Winnowing (Schleimer, Wilkerson and Aiken, 2003) hashes every shingle of a few words and
// keeps the smallest hash of each window of consecutive shingles. Two texts that share a
// whole window therefore keep the same hash from it. Shingles are made of folded words,
// unstemmed and with their stop words, so neither language nor rarity affects this.
package winnow

import (
	"math"
	"math/bits"
)

const (
	// ShingleWords is the length of a shingle.
	ShingleWords   = 6
	windowShingles = 12

	// CertainWords is the length of a verbatim run that is always retrieved.
	CertainWords = 30
	// CertainWindows is the number of whole windows in such a run. That is more than one shingle
	// can win, so a stock phrase or a collision of hashes is not enough.
	CertainWindows = CertainWords - ShingleWords - windowShingles + 2
)

// Hashes returns the hash of every run of n words.
func Hashes[H ~uint32](forms []uint32, n int) []H {
	if n == 0 || len(forms) < n {
		return nil
	}
	const base = 0x100000001b3
	var sum uint64
	oldest := uint64(1) // the factor of the word that leaves the run
	for _, form := range forms[:n-1] {
		sum, oldest = sum*base+uint64(form), oldest*base
	}
	hashes := make([]H, len(forms)-n+1)
	for i := range hashes {
		sum = sum*base + uint64(forms[i+n-1])
		hashes[i] = Mix[H](sum)
		sum -= oldest * uint64(forms[i])
	}
	return hashes
}

// Each visits each kept shingle in order, with the number of consecutive windows that it
// won. A text too short for a shingle or a window counts as one.
func Each[H ~uint32](forms []uint32, visit func(f H, word, windows int)) {
	hashes := Hashes[H](forms, min(ShingleWords, len(forms)))
	width := min(windowShingles, len(hashes))
	for window := 0; width > 0 && window+width <= len(hashes); {
		// The last of the smallest, found without branches, which would all be mispredicted.
		packed := uint64(math.MaxUint64)
		for i, hash := range hashes[window : window+width] {
			packed = min(packed, uint64(hash)<<32|uint64(width-1-i))
		}
		least := window + width - 1 - int(uint32(packed))
		next := window + 1
		for next <= least && next+width <= len(hashes) && hashes[next+width-1] > hashes[least] {
			next++
		}
		// The smallest hashes crowd near zero; mixing again spreads them over the index.
		visit(Mix[H](uint64(hashes[least])), least, next-window)
		window = next
	}
}

// Mix reduces x to a hash of 32 bits.
func Mix[H ~uint32](x uint64) H {
	high, low := bits.Mul64(x^goldenRatio, 0xd6e8feb86659fd93)
	return H((high ^ low) * goldenRatio >> 32)
}

// goldenRatio is 2⁶⁴/φ, the multiplier of Fibonacci hashing.
const goldenRatio = 0x9e3779b97f4a7c15
