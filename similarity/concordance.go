package similarity

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// baseRate is the assumed rate of a word that a text uses once, and maxSurprise its -ln.
	baseRate    = 1.0 / 2981
	maxSurprise = 8
	// priorWords is added to a text's length, so that a short text does not make its
	// words look common, or a match in it look unlikely.
	priorWords = 500
)

// concordance lists where each stem of a text occurs.
type concordance struct {
	shift     int
	slots     []int32 // an open-addressed table of indexes into entries, plus one
	marks     []uint8 // for each slot, a bit for each stem that belongs there
	entries   []stemEntry
	surprises []float32 // of each word
	places    []int32   // word numbers, grouped by stem and rising within each
}

type stemEntry struct {
	stem   uint32
	places extent
	// surprise is -ln of the chance that a word of an honest text on the same subject is
	// this one. A word that the text keeps using belongs to its subject, and says little.
	surprise float32
}

// concordance builds t's concordance on first use.
func (t *Text) concordance() *concordance {
	t.concordanceOnce.Do(func() { t.stemPlaces = newConcordance(t.stems) })
	return t.stemPlaces
}

func newConcordance(stems []uint32) *concordance {
	content := 0
	for _, stem := range stems {
		if stem != 0 {
			content++
		}
	}
	size := bits.Len(uint(content + content/4))
	c := &concordance{
		shift:     32 - size,
		slots:     make([]int32, 1<<size),
		marks:     make([]uint8, 1<<size),
		entries:   make([]stemEntry, 0, min(content*2/3, 4096)),
		surprises: make([]float32, len(stems)),
		places:    make([]int32, content),
	}
	for _, stem := range stems {
		if stem == 0 {
			continue
		}
		slot := c.slot(stem)
		if *slot == 0 {
			c.entries = append(c.entries, stemEntry{stem: stem})
			*slot = int32(len(c.entries))
			c.marks[stem>>c.shift] |= 1 << (stem & 7)
		}
		c.entries[*slot-1].places.end++
	}
	next := int32(0)
	for i := range c.entries {
		count := c.entries[i].places.end
		c.entries[i].places = extent{next, next}
		c.entries[i].surprise = surprise(int(count), len(stems))
		next += count
	}
	for i, stem := range stems {
		if stem != 0 {
			entry := c.find(stem)
			c.places[entry.places.end] = int32(i)
			entry.places.end++
			c.surprises[i] = entry.surprise
		}
	}
	return c
}

// surprise estimates a stem's rate from its other occurrences in a text of the given length.
func surprise(count, words int) float32 {
	if count == 1 {
		return maxSurprise
	}
	return float32(-math.Log(baseRate + float64(count-1)/float64(words+priorWords)))
}

func (c *concordance) slot(stem uint32) *int32 {
	i := int(stem >> c.shift)
	for c.slots[i] != 0 && c.entries[c.slots[i]-1].stem != stem {
		i = (i + 1) & (len(c.slots) - 1)
	}
	return &c.slots[i]
}

// find returns nil for a stem that the text does not have.
func (c *concordance) find(stem uint32) *stemEntry {
	if n := *c.slot(stem); n != 0 {
		return &c.entries[n-1]
	}
	return nil
}

func (c *concordance) placesOf(e *stemEntry) []int32 { return c.places[e.places.start:e.places.end] }

// placesIn returns the places of e inside a range of words. A nil e has none.
func (c *concordance) placesIn(e *stemEntry, words extent) []int32 {
	if e == nil {
		return nil
	}
	places := c.placesOf(e)
	from, _ := slices.BinarySearch(places, words.start)
	to, _ := slices.BinarySearch(places, words.end)
	return places[from:to]
}
