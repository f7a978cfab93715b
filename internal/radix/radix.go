// Package radix sorts hashes, each packed with a payload, in linear time.
package radix

import "slices"

// SortByHigh sorts values by their high 32 bits. The low 32 bits must already be in
// ascending order, as positions are, so that the result is sorted as a whole.
func SortByHigh[T ~uint64](values []T) {
	if len(values) < 128 {
		slices.Sort(values)
		return
	}
	var starts [4][256]int
	for _, v := range values {
		starts[0][byte(v>>32)]++
		starts[1][byte(v>>40)]++
		starts[2][byte(v>>48)]++
		starts[3][byte(v>>56)]++
	}
	from, to := values, make([]T, len(values))
	for pass := range starts {
		next, sum := &starts[pass], 0
		for digit, n := range next {
			next[digit], sum = sum, sum+n
		}
		shift := (32 + 8*pass) & 63
		for _, v := range from {
			digit := byte(v >> shift)
			to[next[digit]] = v
			next[digit]++
		}
		from, to = to, from
	}
}
