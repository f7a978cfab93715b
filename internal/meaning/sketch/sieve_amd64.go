package sketch

import "golang.org/x/sys/cpu"

func sift(passed []plane, sieves []sieve, s *slice) {
	if cpu.X86.HasAVX2 {
		siftAVX2(&passed[:len(sieves)][0], sieves, s)
	} else {
		siftPlain(passed, sieves, s)
	}
}

//go:noescape
func siftAVX2(passed *plane, sieves []sieve, s *slice)
