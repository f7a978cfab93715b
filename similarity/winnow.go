package similarity

import (
	"math"
	"math/bits"
)

// Winnowing (Schleimer, Wilkerson and Aiken, 2003) hashes every shingle of a few words and
// keeps the smallest hash of each window of consecutive shingles. Two texts that share a
// whole window therefore keep the same hash from it. Shingles are made of folded words,
// unstemmed and with their stop words, so neither language nor rarity affects this.
const (
	shingleWords   = 6
	windowShingles = 12

	// certainWords is the length of a verbatim run that is always retrieved, and
	// certainWindows the number of whole windows in it. That is more than one shingle can
	// win, so a stock phrase or a collision of hashes is not enough.
	certainWords   = 30
	certainWindows = certainWords - shingleWords - windowShingles + 2
)

// shingleHashes returns the hash of every run of n words.
func shingleHashes(forms []uint32, n int) []Feature {
	if n == 0 || len(forms) < n {
		return nil
	}
	const base = 0x100000001b3
	var sum uint64
	oldest := uint64(1) // the factor of the word that leaves the run
	for _, form := range forms[:n-1] {
		sum, oldest = sum*base+uint64(form), oldest*base
	}
	hashes := make([]Feature, len(forms)-n+1)
	for i := range hashes {
		sum = sum*base + uint64(forms[i+n-1])
		hashes[i] = mixFeature(sum)
		sum -= oldest * uint64(forms[i])
	}
	return hashes
}

// winnow visits each kept shingle in order, with the number of consecutive windows that it
// won. A text too short for a shingle or a window counts as one.
func winnow(forms []uint32, visit func(f Feature, word, windows int)) {
	hashes := shingleHashes(forms, min(shingleWords, len(forms)))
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
		visit(mixFeature(uint64(hashes[least])), least, next-window)
		window = next
	}
}

// windowsForCertainty returns how many consecutive windows of t a document must share to be
// retrieved whatever the other evidence. A shorter text must share all it has.
func windowsForCertainty(t *Text) int32 {
	return int32(max(1, certainWindows-max(0, certainWords-t.Len())))
}

func mixFeature(x uint64) Feature {
	high, low := bits.Mul64(x^goldenRatio, 0xd6e8feb86659fd93)
	return Feature((high ^ low) * goldenRatio >> 32)
}
