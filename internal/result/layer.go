package result

// Showing is a stretch of text in which one highlight is on top.
type Showing struct {
	Span
	Top   int  // the index of that highlight
	First bool // no earlier piece shows the same highlight
}

// Layer lays highlights over a text of some length, earlier ones above later ones, and returns
// what shows, in order.
func Layer(highlights []Span, length int) []Showing {
	top := make([]int32, length) // index + 1
	for i, span := range highlights {
		for at := span.Start; at < span.End; at++ {
			if above := top[at]; above != 0 {
				at = highlights[above-1].End - 1
			} else {
				top[at] = int32(i + 1)
			}
		}
	}
	var pieces []Showing
	seen := make([]bool, len(highlights))
	for at, owner := range top {
		switch {
		case owner == 0:
		case at > 0 && top[at-1] == owner:
			pieces[len(pieces)-1].End++
		default:
			pieces = append(pieces, Showing{Span: Span{Start: at, End: at + 1}, Top: int(owner - 1), First: !seen[owner-1]})
			seen[owner-1] = true
		}
	}
	return pieces
}
