package ink

import (
	"cmp"
	"image"
	"slices"
)

// Prose is the running text that a picture seems to show.
type Prose struct {
	Box image.Rectangle
	// Height is that of its tall letters, in pixels.
	Height int
	// Words is about how many it has.
	Words int
	// Share is how much of the picture's writing it is, up to 1.
	Share float64
}

// Lengths are in heights of a tall letter. The limits were tuned on the pictures in real theses.
const (
	wordLength    = 3  // at the least, with its space
	shortestLine  = 15 // that of a newspaper's column
	smallestPrint = 4  // in pixels
	largestPrint  = 90
)

// FindProse looks for paragraphs, upright or on their side: long lines of words, one under
// another, that start and end at about the same place. Labels, code, tables and menus have none,
// or few beside their other writing.
func FindProse(picture *image.Gray) (Prose, bool) {
	boxes := findBlobs(picture)
	if prose, found := proseAmong(boxes, picture.Rect); found {
		return prose, true
	}
	for i, box := range boxes {
		boxes[i] = transpose(box)
	}
	prose, found := proseAmong(boxes, transpose(picture.Rect))
	prose.Box = transpose(prose.Box)
	return prose, found && prose.IsPlain() // the columns of a table also look like lines
}

// IsPlain reports that the picture shows some paragraphs and little else, or one and nothing else.
func (p Prose) IsPlain() bool {
	return p.Words >= 100 && p.Share > 0.85 || p.Words >= 45 && p.Share > 0.97
}

// HasWriting reports whether a picture has lines of words in any arrangement, by hand or in print.
func HasWriting(picture *image.Gray) bool {
	const leastWords = 30
	words := 0
	for _, l := range chainLines(findBlobs(picture), picture.Rect) {
		if l.isWorded() && 2*l.length() > shortestLine {
			words += l.gaps + 1
		}
	}
	return words >= leastWords
}

func transpose(r image.Rectangle) image.Rectangle {
	return image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X)
}

// A line is a chain of blobs from left to right. It may slope, as in a scan.
type line struct {
	box         image.Rectangle
	start       int // the middle row of its first blob
	height      int // of its tallest blob
	heights     int // of all its blobs together
	blobs, gaps int
	inProse     bool
	full        bool // it ends about where the line above does
}

func (l *line) length() float64 { return float64(l.box.Dx()) / float64(l.height) }

// reaches reports whether a blob is no further on than the widest space in justified text.
func (l *line) reaches(box image.Rectangle) bool {
	return 4*(box.Min.X-l.box.Max.X) <= 7*max(l.height, box.Dy())
}

// isWorded reports whether a line has the spaces that words would give it.
func (l *line) isWorded() bool {
	each := l.length() / float64(l.gaps+1)
	return l.gaps >= 2 && each > 0.9 && each < 8
}

func chainLines(boxes []image.Rectangle, bounds image.Rectangle) (lines []*line) {
	slices.SortFunc(boxes, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
	latest := make([]*line, bounds.Dy()) // the line that last had ink in each row
	for _, box := range boxes {
		height, middle := box.Dy(), (box.Min.Y+box.Max.Y)/2
		if height < smallestPrint-1 || height > largestPrint || box.Dx() > 15*height {
			continue
		}
		l := latest[middle-bounds.Min.Y]
		if above := latest[box.Min.Y-bounds.Min.Y]; above != nil && 2*height <= above.height && above.reaches(box) {
			l = above // a comma hangs from its line
		}
		switch {
		case l == nil || !l.reaches(box) || 2*height > 5*l.height:
			l = &line{box: box, start: middle}
			lines = append(lines, l)
		case 3*height < l.height || l != latest[middle-bounds.Min.Y]: // a comma or an accent
			l.box.Max.X = max(l.box.Max.X, box.Max.X)
			continue
		case 14*(box.Min.X-l.box.Max.X)*l.blobs >= 5*l.heights:
			l.gaps++
		}
		l.box, l.height, l.heights, l.blobs = l.box.Union(box), max(l.height, height), l.heights+height, l.blobs+1
		for y := box.Min.Y; y < box.Max.Y; y++ {
			latest[y-bounds.Min.Y] = l
		}
	}
	return slices.DeleteFunc(lines, func(l *line) bool { return l.blobs < 3 || l.height < smallestPrint || l.length() < 2 })
}

// markParagraphs marks each long line that is followed by one as long, and the line that ends
// such a paragraph.
func markParagraphs(lines []*line) {
	const reach = 60 // lines, which bounds the work on a noisy picture
	slices.SortFunc(lines, func(a, b *line) int { return cmp.Compare(a.start, b.start) })
	for i, l := range lines {
		if l.length() < shortestLine || !l.isWorded() {
			continue
		}
		for _, next := range lines[i+1 : min(i+reach, len(lines))] {
			height := max(l.height, next.height)
			if next.start-l.start > 4*height {
				break
			}
			if 2*(next.start-l.start) < height || next.box.Min.X > l.box.Max.X || next.box.Max.X < l.box.Min.X {
				continue
			}
			slack := min(max(6*height, l.box.Dx()/7), l.box.Dx()/4)
			alike := 3*min(l.height, next.height) > 2*height-3 && distance(l.box.Min.X, next.box.Min.X) <= 8*height
			next.full = alike && next.isWorded() && distance(l.box.Max.X, next.box.Max.X) <= slack
			// A paragraph of two lines has one that is of many words.
			ends := next.box.Max.X < l.box.Max.X && next.box.Min.X < l.box.Min.X+height && (l.full || l.length() > 2*shortestLine && l.gaps >= 8)
			if next.full || alike && ends {
				l.inProse, next.inProse = true, true
			}
			break
		}
	}
}

func distance(a, b int) int { return max(a-b, b-a) }

func proseAmong(boxes []image.Rectangle, bounds image.Rectangle) (prose Prose, found bool) {
	lines := chainLines(boxes, bounds)
	markParagraphs(lines)
	var all, inProse float64
	var heights []int
	words := 0
	for _, l := range lines {
		if all += l.length(); l.inProse {
			inProse, heights, prose.Box = inProse+l.length(), append(heights, l.height), prose.Box.Union(l.box)
			words += l.gaps + 1
		}
	}
	if len(heights) == 0 {
		return prose, false
	}
	slices.Sort(heights)
	prose.Height, prose.Words = heights[len(heights)/2], min(words, int(inProse/wordLength))
	// The less prose there is, the more of the picture's writing it must be.
	prose.Share = inProse / all
	// A few lines of code or of a log have fewer, longer words than a paragraph.
	paragraph := prose.Words >= 25 && prose.Share > 0.85 && words >= 5*len(heights) && inProse < 5.5*float64(words)
	return prose, paragraph || prose.Words >= 70 && prose.Share > 0.7 || prose.Words >= 200 && prose.Share > 0.5
}
