package radix

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortByHigh(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int{0, 1, 127, 128, 5000} {
		values := make([]uint64, n)
		for i := range values {
			values[i] = uint64(random.Uint32()&0x83018107)<<32 | uint64(i)
		}
		want := slices.Sorted(slices.Values(values))
		if SortByHigh(values); !slices.Equal(values, want) {
			t.Errorf("%d values are out of order", n)
		}
	}
}
