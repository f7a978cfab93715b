//go:build !amd64 && !arm64

package kernel

const inputZero = 0

// Sets lists the versions that this processor has, slowest first.
func Sets() []Set { return []Set{Plain} }

const noVectors = "kernel: this processor has only the plain version"

func (Set) tile(*float32, int, *[TileRows]Input, *Panel, int, *float32) { panic(noVectors) }
func quantize(*Input, *float32, int, *[4]float32)                       { panic(noVectors) }
func product(*float32, int, *float32, int, int, *float32, int, int)     { panic(noVectors) }
func softmax(*float32, int, *[5]float32)                                { panic(noVectors) }
func gelu(*float32, int, *[10]float32)                                  { panic(noVectors) }
func addScaled(*float32, *int8, int, float32)                           { panic(noVectors) }
func addMoments(*float32, *float32, int, *moments)                      { panic(noVectors) }
func rescale(*float32, *float32, *float32, int, float32, float32)       { panic(noVectors) }
