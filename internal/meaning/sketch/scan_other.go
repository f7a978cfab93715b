//go:build !amd64 && !arm64

package sketch

func scan(out *distances, t *tables, b *block, limit uint8) bool { return scanPlain(out, t, b, limit) }
