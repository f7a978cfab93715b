//go:build !amd64 && !arm64

package sketch

func sift(passed []plane, sieves []sieve, s *slice) { siftPlain(passed, sieves, s) }
