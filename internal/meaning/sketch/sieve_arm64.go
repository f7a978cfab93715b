package sketch

//go:noescape
func sift(passed []plane, sieves []sieve, s *slice)
