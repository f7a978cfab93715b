package sketch

import "golang.org/x/sys/cpu"

func scan(out *distances, t *tables, b *block, limit uint8) bool {
	if cpu.X86.HasAVX2 {
		return scanAVX2(out, t, b, limit)
	}
	return scanPlain(out, t, b, limit)
}

//go:noescape
func scanAVX2(out *distances, t *tables, b *block, limit uint8) bool
