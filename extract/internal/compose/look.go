package compose

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Paint is the colour of text, or of what lies behind it.
type Paint struct {
	Kind    PaintKind
	R, G, B int
}

// A PaintKind says whether a Paint's colour is known.
type PaintKind int

// The kinds of Paint.
const (
	Unpainted PaintKind = iota // for text, automatic; behind text, whatever is further behind
	Solid
	Patterned // a picture, a gradient, or a colour that the parser cannot work out
	Clear     // for text, drawn in nothing, though it takes room
)

// HexPaint reads a colour written as RRGGBB, with or without a #.
func HexPaint(text string) Paint {
	text = strings.TrimPrefix(text, "#")
	v, err := strconv.ParseUint(text, 16, 32)
	if err != nil || len(text) != 6 {
		return Paint{}
	}
	return Paint{Solid, int(v >> 16), int(v >> 8 & 255), int(v & 255)}
}

// RGB returns a solid colour whose channels go up to 255.
func RGB(r, g, b int) Paint { return Paint{Solid, r, g, b} }

// Grey returns a solid grey, from 0 for black to 255 for white.
func Grey(level int) Paint { return Paint{Solid, level, level, level} }

// WithOpacity returns the paint of text whose opacity is from 0 to 1.
func (p Paint) WithOpacity(opacity float64) Paint {
	if opacity*255 <= Faint {
		return Paint{Kind: Clear}
	}
	return p
}

// Over returns the paint that shows when p is laid over another.
func (p Paint) Over(under Paint) Paint {
	if p.Kind == Unpainted {
		return under
	}
	return p
}

// Resembles reports whether text in one paint is lost on the other.
func (p Paint) Resembles(q Paint) bool {
	return p.Kind == Solid && q.Kind == Solid && max(p.R-q.R, q.R-p.R, p.G-q.G, q.G-p.G, p.B-q.B, q.B-p.B) <= Faint
}

// A Look is as much of the formatting of text as decides whether it can be seen.
type Look struct {
	Color, Fill Paint
	Size        float64 // in points; 0 if not given
	Scale       float64 // of the letters' width, where 1 is normal; 0 if not given
	Spacing     float64 // added after each letter, in points
	Vanished    bool    // neither seen nor taking room
}

// A Backdrop says how far a picture or shape that floats on the page may lie behind the text,
// since the file does not say where on the page the text falls.
type Backdrop struct {
	text  *Builder
	until int
}

// NewBackdrop returns the backdrop of a text over which nothing floats yet.
func NewBackdrop(text *Builder) Backdrop { return Backdrop{text: text} }

// Float records a picture or shape that is anchored at the end of the text.
func (a *Backdrop) Float() { a.until = len(a.text.text) + MaxPageSize/4 }

// Behind returns the look of text, given what may float behind it.
func (a *Backdrop) Behind(l Look) Look {
	if len(a.text.text) < a.until {
		l.Fill = l.Fill.Over(Paint{Kind: Patterned})
	}
	return l
}

// Widths, in points. A letter is about half as wide as its size, and a space a quarter.
const (
	usualSize = 12
	// minLetter is that of a letter of TinySize.
	minLetter = TinySize / 2
	// minGap is the least that parts two words to the eye.
	minGap = 1.5
)

// width returns the room that a character takes, given its share of the type's size.
func (l Look) width(share float64) float64 {
	return cmp.Or(l.Size, usualSize)*cmp.Or(l.Scale, 1)*share + l.Spacing
}

func (l Look) isTiny() bool {
	const squeezed = 0.2
	return l.Size > 0 && l.Size < TinySize || l.Scale > 0 && l.Scale <= squeezed || l.width(0.5) < minLetter
}

// WriteAs adds text that has a given look.
func (b *Builder) WriteAs(text string, l Look) {
	spaced, blank := strings.ContainsAny(text, " \t\n\u00a0"), strings.TrimSpace(text) == ""
	switch {
	case text == "":
	case l.Vanished || l.isTiny():
		b.Hide(text)
		if !l.Vanished && l.Spacing >= minGap {
			b.Separate(WordGap)
		} else if spaced {
			b.separateThinly(hairSpace)
		}
	case l.Color.Kind == Clear || l.Color.Resembles(l.Fill.Over(Grey(255))) || b.isWhiteMark(text, l):
		// A white letter takes room, so the reader sees a space, unless it is small too.
		if b.Hide(text); utf8.RuneCountInString(text) == 1 && l.width(0.25) < minGap {
			b.separateThinly(hairSpace)
		} else {
			b.Separate(WordGap)
		}
	case blank && l.width(0.25) < minGap && 2*l.width(0.25) < b.shown.width(0.25):
		b.separateThinly(hairSpace)
	case !spaced && b.isWedge(l):
		start := len(b.text)
		if b.Write(text); !blank && b.pending == NoGap {
			b.wedges = append(b.wedges, Span{start, len(b.text)})
		}
	default:
		if b.Write(text); !blank {
			b.shown = l
		}
	}
}

// isWhiteMark reports whether text on a background that is not known is a white quotation mark
// after dark letters. Whatever that background is, it hardly shows both.
func (b *Builder) isWhiteMark(text string, l Look) bool {
	white := Grey(255)
	return l.Fill.Kind == Patterned && l.Color.Resembles(white) && !b.shown.Color.Resembles(white) && b.shown.Color.Kind != Patterned &&
		strings.TrimSpace(text) != "" && strings.Trim(text, ` "'“”‘’«»„`) == ""
}

// isWedge reports whether text on a background that is not known comes white hard upon dark
// letters, or black upon white ones. Whatever that background is, it hardly shows both.
func (b *Builder) isWedge(l Look) bool {
	if l.Fill.Kind != Patterned || b.pending != NoGap || len(b.text) <= b.paragraph {
		return false
	}
	white := Grey(255)
	if b.shown.Color.Resembles(white) {
		return l.Color.Over(Grey(0)).Resembles(Grey(0))
	}
	return l.Color.Resembles(white) && b.shown.Color.Kind != Patterned
}

// hideWedges takes the wedges of the open paragraph for spaces, if they are too many and too short
// to be a word or two that were coloured in part.
func (b *Builder) hideWedges() {
	const minWedges, maxMeanSize = 3, 3
	wedges, size := b.wedges, 0
	if b.wedges = nil; len(wedges) < minWedges || 8*len(wedges) < bytes.Count(b.text[b.paragraph:], []byte(" ")) {
		return
	}
	var spaces edits
	for _, w := range wedges {
		size += w.End - w.Start
		spaces.add(Span{w.Start - b.paragraph, w.End - b.paragraph}, " ")
	}
	if size > maxMeanSize*len(wedges) {
		return
	}
	move := func(offset int) int { return b.paragraph + spaces.move(offset-b.paragraph) }
	for i := len(b.pages) - 1; i >= 0 && b.pages[i] > b.paragraph; i-- {
		b.pages[i] = move(b.pages[i])
	}
	for i := len(b.flags) - 1; i >= 0 && b.flags[i].Offset > b.paragraph; i-- {
		b.flags[i].Offset = move(b.flags[i].Offset)
	}
	for _, w := range wedges {
		b.hideAt(move(w.Start), string(b.text[w.Start:w.End]))
	}
	b.text = append(b.text[:b.paragraph], spaces.apply(string(b.text[b.paragraph:]))...)
}
