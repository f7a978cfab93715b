// Package ink tells, without reading it, whether a picture shows prose. It costs a few
// milliseconds where OCR costs seconds.
package ink

import "image"

// A stroke is a row's unbroken stretch of ink.
type stroke struct{ left, right, blob int }

// tile is the side, in pixels, of the squares in which the paper is taken to have one tone.
const tile = 32

// A paper is the tone of the background in a tile, and how far from it ink is.
type paper struct{ tone, contrast int }

// paperIn takes the median tone for the paper, so ink may be darker or lighter, and the light
// may be uneven.
func paperIn(picture *image.Gray, area image.Rectangle) paper {
	const leastContrast, mostContrast = 28, 90
	var counts [256]int32
	all, darkest, lightest := int32(0), 255, 0
	for y := area.Min.Y; y < area.Max.Y; y += 2 {
		row := picture.Pix[picture.PixOffset(area.Min.X, y):][:area.Dx()]
		for x := y / 2 & 1; x < len(row); x += 2 {
			counts[row[x]]++
			all, darkest, lightest = all+1, min(darkest, int(row[x])), max(lightest, int(row[x]))
		}
	}
	tone := darkest
	for below := counts[tone]; 2*below < all; below += counts[tone] {
		tone++
	}
	return paper{tone, min(max(2*max(tone-darkest, lightest-tone)/5, leastContrast), mostContrast)}
}

// findBlobs returns the box around each connected patch of ink: in print, a letter, or a few
// that touch.
func findBlobs(picture *image.Gray) []image.Rectangle {
	var (
		found       blobs
		above, here []stroke
		bounds      = picture.Rect
		papers      = make([]paper, (bounds.Dx()+tile-1)/tile)
	)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		if (y-bounds.Min.Y)%tile == 0 {
			for i := range papers {
				x := bounds.Min.X + i*tile
				papers[i] = paperIn(picture, image.Rect(x, y, x+tile, y+tile).Intersect(bounds))
			}
		}
		above, here = here, strokesIn(picture.Pix[picture.PixOffset(bounds.Min.X, y):][:bounds.Dx()], papers, above[:0])
		first := 0
		for i := range here {
			s := &here[i]
			s.blob = -1
			for first < len(above) && above[first].right < s.left {
				first++
			}
			for j := first; j < len(above) && above[j].left <= s.right; j++ {
				s.blob = found.join(s.blob, above[j].blob)
			}
			s.blob = found.extend(s.blob, image.Rect(bounds.Min.X+s.left, y, bounds.Min.X+s.right, y+1))
		}
	}
	boxes := found.boxes[:0]
	for i, box := range found.boxes {
		if found.parents[i] == i {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

func strokesIn(row []uint8, papers []paper, strokes []stroke) []stroke {
	for i, p := range papers {
		darkest, span := p.tone-p.contrast, uint(2*p.contrast)
		for dx, level := range row[i*tile : min((i+1)*tile, len(row))] {
			if uint(int(level)-darkest) <= span {
				continue
			}
			if x, last := i*tile+dx, len(strokes)-1; last >= 0 && strokes[last].right == x {
				strokes[last].right++
			} else {
				strokes = append(strokes, stroke{left: x, right: x + 1})
			}
		}
	}
	return strokes
}

// blobs is a union-find forest, in which -1 is no blob yet. Only the boxes of roots are whole.
type blobs struct {
	parents []int
	boxes   []image.Rectangle
}

func (b *blobs) join(root, other int) int {
	for b.parents[other] != other {
		b.parents[other] = b.parents[b.parents[other]]
		other = b.parents[other]
	}
	if root >= 0 && root != other {
		b.parents[root], b.boxes[other] = other, b.boxes[other].Union(b.boxes[root])
	}
	return other
}

func (b *blobs) extend(root int, box image.Rectangle) int {
	if root < 0 {
		b.parents, b.boxes = append(b.parents, len(b.parents)), append(b.boxes, box)
		return len(b.parents) - 1
	}
	b.boxes[root] = b.boxes[root].Union(box)
	return root
}
