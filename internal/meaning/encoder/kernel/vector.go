//go:build amd64 || arm64

package kernel

// These are in assembly. Each does what its plain twin does, and trusts its caller's bounds.
// A count is of 16 values, and for gelu of 32.

//go:noescape
func quantize(in *Input, x *float32, blocks int, steps *[4]float32)

//go:noescape
func product(out *float32, outStride int, a *float32, aRow, aColumn int, b *float32, bStride, depth int)

//go:noescape
func softmax(x *float32, count int, terms *[5]float32)

//go:noescape
func gelu(x *float32, count int, terms *[10]float32)

//go:noescape
func addScaled(sum *float32, row *int8, count int, weight float32)

//go:noescape
func addMoments(x, y *float32, count int, m *moments)

//go:noescape
func rescale(x, gain, bias *float32, count int, mean, factor float32)
