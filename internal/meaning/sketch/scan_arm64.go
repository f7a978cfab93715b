package sketch

//go:noescape
func scan(out *distances, t *tables, b *block, limit uint8) bool
