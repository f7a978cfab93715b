package kernel

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

const inputZero = 0

// Sets lists the versions that this processor has, slowest first.
func Sets() []Set {
	if cpu.ARM64.HasASIMDDP {
		return []Set{Plain, NEON, NEONDot}
	}
	return []Set{Plain, NEON}
}

func (s Set) tile(out *float32, stride int, rows *[TileRows]Input, panels *Panel, blocks int, bias *float32) {
	if s == NEONDot {
		dotTile(out, stride, rows, panels, blocks, bias)
		return
	}
	const half = TileRows / 2
	halfTile(out, stride, &rows[0], panels, blocks, bias)
	halfTile((*float32)(unsafe.Add(unsafe.Pointer(out), 4*half*stride)), stride, &rows[half], panels, blocks, bias)
}

//go:noescape
func dotTile(out *float32, stride int, rows *[TileRows]Input, panels *Panel, blocks int, bias *float32)

// halfTile takes three rows, because without dot products each needs twice the registers.
//
//go:noescape
func halfTile(out *float32, stride int, rows *Input, panels *Panel, blocks int, bias *float32)
