package kernel

import "golang.org/x/sys/cpu"

const inputZero = unsignedZero

// Sets lists the versions that this processor has, slowest first.
func Sets() []Set {
	if cpu.X86.HasAVX2 {
		return []Set{Plain, AVX2}
	}
	return []Set{Plain}
}

func (Set) tile(out *float32, stride int, rows *[TileRows]Input, panels *Panel, blocks int, bias *float32) {
	tile(out, stride, rows, panels, blocks, bias)
}

//go:noescape
func tile(out *float32, stride int, rows *[TileRows]Input, panels *Panel, blocks int, bias *float32)
