package pdf

import (
	"strings"
	"unicode"

	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
)

// All lengths in the PDF are points.
const (
	leading      = 1.42 // a row's height as a share of its font's size
	smallScale   = 0.84
	badgePadding = 3
)

// A row is one printed line.
type row struct {
	pieces       []piece
	width        float64
	size, height float64
}

// A piece is the part of a row that has one run and one face.
type piece struct {
	*doc.Run
	text           string
	face           *face
	x, width, size float64
}

type letter struct {
	r     rune
	run   *doc.Run
	face  *face
	width float64
}

func sizeOf(r *doc.Run, size float64) float64 {
	if r.Tone == doc.Small || r.Tone == doc.Badge {
		return size * smallScale
	}
	return size
}

// wrap breaks a line into rows, after spaces where it can and inside a word where it must.
func (f *fonts) wrap(l doc.Line, size, width float64) []row {
	var rows []row
	var pending []letter
	filled, lastSpace := 0.0, -1
	for i := range l {
		r := &l[i]
		for at, c := range r.Text {
			if c == '\n' {
				rows = append(rows, rowOf(pending, size))
				pending, filled, lastSpace = pending[:0], 0, -1
				continue
			}
			if c == ' ' && len(pending) == 0 {
				continue
			}
			next := letter{run: r}
			next.face, next.r = f.pick(c, r.Tone == doc.Strong || r.Tone == doc.Warning || r.Tone == doc.Badge)
			if next.width = next.face.advance(next.r) * sizeOf(r, size); r.Tone == doc.Badge && at == 0 {
				next.width += 3 * badgePadding
			}
			if c == ' ' {
				lastSpace = len(pending)
			} else if filled+next.width > width && len(pending) > 0 && !unicode.IsMark(c) {
				end := len(pending)
				if lastSpace >= 0 {
					end = lastSpace + 1
				}
				rows = append(rows, rowOf(pending[:end], size))
				pending, filled, lastSpace = append(pending[:0], pending[end:]...), 0, -1
				for _, kept := range pending {
					filled += kept.width
				}
			}
			pending, filled = append(pending, next), filled+next.width
		}
	}
	if len(pending) > 0 {
		rows = append(rows, rowOf(pending, size))
	}
	return rows
}

func rowOf(letters []letter, size float64) row {
	for len(letters) > 0 && letters[len(letters)-1].r == ' ' {
		letters = letters[:len(letters)-1]
	}
	r := row{size: size, height: size * leading}
	if len(letters) == 0 {
		r.height /= 2
	}
	for len(letters) > 0 {
		p := piece{Run: letters[0].run, face: letters[0].face, x: r.width, size: sizeOf(letters[0].run, size)}
		var text strings.Builder
		for ; len(letters) > 0 && letters[0].run == p.Run && letters[0].face == p.face; letters = letters[1:] {
			text.WriteRune(letters[0].r)
			p.width += letters[0].width
		}
		p.text = text.String()
		r.pieces, r.width = append(r.pieces, p), r.width+p.width
	}
	return r
}

func heightOf(rows []row) float64 {
	height := 0.0
	for _, r := range rows {
		height += r.height
	}
	return height
}
