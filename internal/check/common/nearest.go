package common

import (
	"cmp"
	"maps"
	"slices"

	"github.com/peerdetect/peerdetect/similarity"
)

// Nearest returns for each text a few others that between them have most of what it shares. Only
// the first holders of a run are looked at, so text that all have does not make every pair.
func Nearest(texts []*similarity.Text) [][]int {
	const most = 2
	first := map[uint64][2]int32{} // 1 + the places of the first two holders
	for i, t := range texts {
		eachRun(t, 0, t.Len(), func(_ int, run uint64) {
			switch holders := first[run]; {
			case holders[0] == 0:
				first[run] = [2]int32{int32(i + 1)}
			case holders[1] == 0 && holders[0] != int32(i+1):
				first[run] = [2]int32{holders[0], int32(i + 1)}
			}
		})
	}
	nearest := make([][]int, len(texts))
	for i, t := range texts {
		runs := map[int]int{}
		eachRun(t, 0, t.Len(), func(_ int, run uint64) {
			for _, holder := range first[run] {
				if other := int(holder) - 1; other >= 0 && other != i {
					runs[other]++
					break
				}
			}
		})
		others := slices.SortedFunc(maps.Keys(runs), func(a, b int) int { return cmp.Or(runs[b]-runs[a], a-b) })
		nearest[i] = others[:min(len(others), most)]
	}
	return nearest
}
