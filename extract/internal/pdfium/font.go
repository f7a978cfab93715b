package pdfium

import (
	"math"
	"strings"
	"unicode"
)

// A font says which letter each of its glyphs stands for, and nothing makes that true. What
// follows compares the two by measures that PDFium has at hand, without drawing anything.

// A Font is one of a document's fonts. Its address is the same on every page.
type Font struct {
	// Swapped reports that its small letters do not have the holes that they should.
	Swapped bool

	keeper uint64 // a text object that keeps it loaded
	tried  [26]bool
}

// font returns the Font of a handle. PDFium drops a font with the last page that uses it, and
// parses it again for the next, unless some object holds on to it.
func (p *Page) font(handle uint64) *Font {
	const maxKept = 200
	d := p.document
	if f := d.fonts[handle]; f != nil {
		return f
	}
	if p.passing[handle] == nil {
		p.passing[handle] = &Font{}
	}
	f := p.passing[handle]
	if len(d.fonts) < maxKept {
		if f.keeper = p.call("FPDFPageObj_CreateTextObj", d.handle, handle, uint64(math.Float32bits(1))); f.keeper != 0 {
			d.fonts[handle] = f
		}
	}
	return f
}

// A Fit says how the glyph of one letter of a run compares with that letter.
type Fit uint8

// The kinds of Fit.
const (
	Untested Fit = iota // the run has no letter whose shape is known
	Fits
	TooLarge // it rises or hangs where the letter does not
	TooSmall // it does not where the letter does
)

// fit tests the first letter from the middle of a run whose height is the same in most typefaces.
func (t *textPage) fit(run Run, first, last int) Fit {
	// In sizes of the type. Small letters reach 0.4 to 0.56, and tall ones 0.57 to 0.8.
	const shortAtMost, tallAtLeast, hangs = 0.62, 0.55, 0.1
	if !run.Upright || run.Invisible || run.Size <= 0 || run.turns != t.turns {
		return Untested
	}
	for n, count := 0, last-first+1; n < count; n++ {
		i := first + (count/2+n)%count
		r := t.chars[i].r
		if r >= 0x2E80 && unicode.In(r, unicode.Han, unicode.Hangul) {
			if box := t.advanceBox(i); box.Right-box.Left < 0.7*run.Size {
				return TooSmall
			}
			return Fits
		}
		short, hanging := strings.ContainsRune("acemnorsuvwx", r), strings.ContainsRune("gpqy", r)
		if !short && !hanging && !strings.ContainsRune("bdhkABCDEFGHIKLMNOPRSTUVWXYZ0268", r) {
			continue
		}
		t.testHoles(run.Style, r)
		box := t.glyphBox(i)
		rise, drop := (run.Baseline-box.Top)/run.Size, (box.Bottom-run.Baseline)/run.Size
		measured := run.Size >= smallestNominal // else the size is not the true one
		switch {
		case !measured && (drop > rise/5) == hanging:
			return Fits
		case !measured && hanging:
			return TooSmall
		case !measured, !hanging && drop > hangs, (short || hanging && drop < hangs) && rise > shortAtMost:
			return TooLarge
		case hanging && drop < hangs, !short && !hanging && rise < tallAtLeast:
			return TooSmall
		}
		return Fits
	}
	return Untested
}

// testHoles tells apart the letters that are alike in size, once for each font: the hole of an
// e is high, that of an o is in the middle, that of an a is not high, and the others have none.
func (t *textPage) testHoles(s *Style, letter rune) {
	if !strings.ContainsRune("aeocmnrsu", letter) || s.Font.tried[letter-'a'] {
		return
	}
	s.Font.tried[letter-'a'] = true
	contours := t.contours(s.font, letter)
	if len(contours) != 2 {
		s.Font.Swapped = s.Font.Swapped || letter == 'o' && len(contours) == 1
		return
	}
	outer, hole := contours[0], contours[1]
	if hole.Area() > outer.Area() {
		outer, hole = hole, outer
	}
	if hole.Left <= outer.Left || hole.Right >= outer.Right || hole.Top <= outer.Top || hole.Bottom >= outer.Bottom {
		return // two strokes that overlap
	}
	level := ((hole.Top+hole.Bottom)/2 - outer.Top) / (outer.Bottom - outer.Top) // 0 at the foot
	high, low := level > 0.6, level < 0.4
	if right := letter == 'e' && high || letter == 'a' && !high || letter == 'o' && !high && !low; !right {
		s.Font.Swapped = true
	}
}

// contours returns the box of each closed line in the glyph that a font has for a letter, with y upward.
func (t *textPage) contours(font uint64, letter rune) (boxes []Rect) {
	const moveTo, maxSegments = 2, 400
	path := t.call("FPDFFont_GetGlyphPath", font, uint64(letter), uint64(math.Float32bits(1)))
	count := t.callInt("FPDFGlyphPath_CountGlyphSegments", path)
	if count > maxSegments {
		return nil
	}
	for i := range count {
		segment := t.call("FPDFGlyphPath_GetGlyphPathSegment", path, uint64(i))
		t.call("FPDFPathSegment_GetPoint", segment, t.out, t.out+4)
		point := Rect{t.outFloat(0), t.outFloat(1), t.outFloat(0), t.outFloat(1)}
		if len(boxes) == 0 || t.call("FPDFPathSegment_GetType", segment) == moveTo {
			boxes = append(boxes, point)
		}
		last := &boxes[len(boxes)-1]
		*last = Rect{min(last.Left, point.Left), min(last.Top, point.Top), max(last.Right, point.Right), max(last.Bottom, point.Bottom)}
	}
	return boxes
}
