package pages

import (
	"math"
	"slices"

	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
)

// A Word is a range of bytes in a file's text, and where it stands on a page.
type Word struct {
	Start, End int
	Box        Box
}

// A Line is words that follow each other both on a page and in the text.
type Line struct {
	Word  // all of them together
	Words []Word
	Turns int // quarter turns clockwise from upright
}

// Around returns the box around the words that a range of the text touches. It is as tall as the
// line, and empty if there are none.
func (l Line) Around(start, end int) (box Box) {
	for _, w := range l.Words {
		if w.Start < end && start < w.End {
			box = box.Union(w.Box)
		}
	}
	switch {
	case box.Area() == 0:
	case l.Turns%2 == 0:
		box.Top, box.Bottom = l.Box.Top, l.Box.Bottom
	default:
		box.Left, box.Right = l.Box.Left, l.Box.Right
	}
	return box
}

// Moved returns the line with all its offsets raised.
func (l Line) Moved(by int) Line {
	words := make([]Word, len(l.Words))
	for i, w := range l.Words {
		words[i] = Word{w.Start + by, w.End + by, w.Box}
	}
	return Line{Word{l.Start + by, l.End + by, l.Box}, words, l.Turns}
}

// linesOf groups the words that have a span in the text.
func linesOf(words []pdfium.ShownWord, spans []stretch) (lines []Line) {
	skew := skewOf(words)
	for i, shown := range words {
		w := Word{spans[i].start, spans[i].end, shown.Box}
		if w.Start == w.End || !(w.Box.Area() > 0) {
			continue
		}
		if last := len(lines) - 1; last >= 0 && lines[last].Turns == shown.Turns && lines[last].takes(w, skew) {
			l := &lines[last]
			l.End, l.Box, l.Words = w.End, l.Box.Union(w.Box), append(l.Words, w)
		} else {
			lines = append(lines, Line{w, []Word{w}, shown.Turns})
		}
	}
	return lines
}

// skewOf returns by how much a page's level lines climb or fall, for each point of their length.
func skewOf(words []pdfium.ShownWord) float64 {
	var slopes []float64
	for i := 1; i < len(words); i++ {
		a, b := words[i-1].Box, words[i].Box
		if along := (b.Left + b.Right - a.Left - a.Right) / 2; along > 0 && b.Top < a.Bottom && a.Top < b.Bottom {
			slopes = append(slopes, (b.Bottom-a.Bottom)/along)
		}
	}
	if 2*len(slopes) <= len(words) || len(slopes) < 30 {
		return 0
	}
	slices.Sort(slopes)
	return math.Abs(slopes[len(slopes)/2])
}

// takes reports whether a word goes on with the line. A line of a skewed scan is cut where it has
// drifted, so that its boxes stay low.
func (l Line) takes(w Word, skew float64) bool {
	const mostBytesBetween, widestGap = 24, 4 // the gap is in heights of the line
	line, box := l.Box, w.Box
	if l.Turns%2 == 1 {
		line, box = Box{Left: line.Top, Top: line.Left, Right: line.Bottom, Bottom: line.Right}, Box{Left: box.Top, Top: box.Left, Right: box.Bottom, Bottom: box.Right}
	}
	tallest := box.Bottom - box.Top
	for _, other := range l.Words[max(0, len(l.Words)-20):] {
		tallest = max(tallest, [2]float64{other.Box.Bottom - other.Box.Top, other.Box.Right - other.Box.Left}[l.Turns%2])
	}
	both := line.Union(box)
	return w.Start >= l.Words[len(l.Words)-1].Start && w.Start <= l.End+mostBytesBetween &&
		both.Bottom-both.Top <= 1.45*tallest && skew*(both.Right-both.Left) <= tallest/5 &&
		max(box.Left-line.Right, line.Left-box.Right) <= widestGap*tallest
}

func wordsIn(lines []Line) (n int) {
	for _, l := range lines {
		n += len(l.Words)
	}
	return n
}
