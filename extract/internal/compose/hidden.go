package compose

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// TinySize is in points, and below what anyone can read; the labels of a shrunken figure
	// are mostly larger.
	TinySize = 2.5
	// Faint is the greatest difference in a colour channel, of 255, that the eye misses in text.
	Faint = 20

	// minHidden is the weight of about three words. Honest documents hide less: a spacer, a
	// heading that the norm wants unseen, a label under a shape.
	minHidden      = 15
	hiddenReach    = 400
	maxHiddenFlags = 200
	maxHiddenText  = 2000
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
	Vanished    bool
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

// WriteAs adds text that has a given look.
func (b *Builder) WriteAs(text string, l Look) {
	tiny := l.Size > 0 && l.Size < TinySize
	switch {
	case l.Vanished || tiny:
		b.Hide(text)
		if strings.ContainsAny(text, " \t\n") {
			b.Separate(WordGap)
		}
	case text != "" && l.Color.Resembles(l.Fill.Over(Grey(255))):
		// A white letter takes room, so the reader sees a space.
		b.Hide(text)
		b.Separate(WordGap)
	default:
		b.Write(text)
	}
}

// hiddenText is a stretch of a document in which text was hidden.
type hiddenText struct {
	offset, page int
	last         int // the offset of its latest piece
	text         []byte
}

// Hide records text that a reader cannot see, at the present place.
func (b *Builder) Hide(text string) {
	n, offset := len(b.hidden), len(b.text)
	if n == 0 || offset-b.hidden[n-1].last > hiddenReach || b.hidden[n-1].page != len(b.pages) {
		if strings.TrimSpace(text) == "" {
			return
		}
		b.hidden = append(b.hidden, hiddenText{offset: offset, page: len(b.pages), last: offset})
	}
	h := &b.hidden[len(b.hidden)-1]
	if len(h.text) <= maxHiddenText {
		if offset > h.last {
			h.text = append(h.text, ' ')
		}
		h.text = append(h.text, text...)
	}
	h.last = offset
}

// missingPicture is what Word writes, very small, in the frame of a picture that it cannot find.
var missingPicture = regexp.MustCompile(`(?i)^(the (linked )?(image|picture)|a (parte de )?imagem|não é possível (exibir|apresentar)|não foi possível exibir).{0,80}(displayed|not found|exibida|encontrada|imagem)`)

func hiddenWeight(text string) (weight int) {
	if len(text) < hiddenReach && missingPicture.MatchString(text) {
		return 0
	}
	for word := range strings.FieldsSeq(text) {
		switch {
		case strings.ContainsAny(word, `"“”«»`):
			weight += 8 // a white pair passes copied text off as a quotation
		case strings.ContainsFunc(word, unicode.IsLetter):
			weight += 5 + len(word)/8
		case HasWords(word):
			weight++
		}
	}
	return weight
}

func (b *Builder) hiddenFlags() []Flag {
	var flags []Flag
	weight := 0
	for _, h := range b.hidden {
		text := strings.Join(strings.Fields(strings.ToValidUTF8(string(h.text), "")), " ")
		before := weight
		if weight += hiddenWeight(text); weight > before && len(flags) < maxHiddenFlags {
			page := min(max(h.page, 1), len(b.pages))
			offset := min(h.offset, len(b.text))
			for offset < len(b.text) && !utf8.RuneStart(b.text[offset]) {
				offset++
			}
			if page > 0 {
				offset = max(offset, b.pages[page-1])
			}
			flags = append(flags, Flag{Kind: HiddenText, Page: page, Offset: offset, Text: Excerpt(text, maxHiddenText)})
		}
	}
	if weight < minHidden {
		return nil
	}
	return flags
}
