package engine

// network is the engine's way to the home's peer. Its zero value is ready.
type network struct{}

func (*network) close() error { return nil }
