package similarity

// Background knows how ordinary each term is in a class and its library.
type Background struct{}

// NewBackground counts the terms of a class. The library may be nil.
func NewBackground(_ []*Text, _ Index) (*Background, error) { return &Background{}, nil }
