package extract

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// tinySize, in points, is below what anyone can read; the labels of a shrunken figure
	// are mostly larger.
	tinySize = 2.5
	// faint is the greatest difference in a colour channel, of 255, that the eye misses in text.
	faint = 20

	// minHidden is the weight of about three words. Honest documents hide less: a spacer, a
	// heading that the norm wants unseen, a label under a shape.
	minHidden      = 15
	hiddenReach    = 400
	maxHiddenFlags = 200
	maxHiddenText  = 2000
)

// A paint is the colour of text, or of what lies behind it.
type paint struct {
	kind    paintKind
	r, g, b int
}

type paintKind int

const (
	unpainted paintKind = iota // for text, automatic; behind text, whatever is further behind
	solid
	patterned // a picture, a gradient, or a colour that the parser cannot work out
)

// hexPaint reads a colour written as RRGGBB, with or without a #.
func hexPaint(text string) paint {
	text = strings.TrimPrefix(text, "#")
	v, err := strconv.ParseUint(text, 16, 32)
	if err != nil || len(text) != 6 {
		return paint{}
	}
	return paint{solid, int(v >> 16), int(v >> 8 & 255), int(v & 255)}
}

func grey(level int) paint { return paint{solid, level, level, level} }

// over returns the paint that shows when p is laid over another.
func (p paint) over(under paint) paint {
	if p.kind == unpainted {
		return under
	}
	return p
}

func (p paint) resembles(q paint) bool {
	return p.kind == solid && q.kind == solid && max(p.r-q.r, q.r-p.r, p.g-q.g, q.g-p.g, p.b-q.b, q.b-p.b) <= faint
}

// A look is as much of the formatting of text as decides whether it can be seen.
type look struct {
	color, fill paint
	size        float64 // in points; 0 if not given
	vanished    bool
}

// A backdrop says how far a picture or shape that floats on the page may lie behind the text,
// since the file does not say where on the page the text falls.
type backdrop struct {
	text  *builder
	until int
}

func (a *backdrop) float() { a.until = len(a.text.text) + maxPageSize/4 }

// behind returns the look of text, given what may float behind it.
func (a *backdrop) behind(l look) look {
	if len(a.text.text) < a.until {
		l.fill = l.fill.over(paint{kind: patterned})
	}
	return l
}

// writeAs adds text that has a given look.
func (b *builder) writeAs(text string, l look) {
	tiny := l.size > 0 && l.size < tinySize
	switch {
	case l.vanished || tiny:
		b.hide(text)
		if strings.ContainsAny(text, " \t\n") {
			b.separate(wordGap)
		}
	case text != "" && l.color.resembles(l.fill.over(grey(255))):
		// A white letter takes room, so the reader sees a space.
		b.hide(text)
		b.separate(wordGap)
	default:
		b.write(text)
	}
}

// hiddenText is a stretch of a document in which text was hidden.
type hiddenText struct {
	offset, page int
	last         int // the offset of its latest piece
	text         []byte
}

// hide records text that a reader cannot see, at the present place.
func (b *builder) hide(text string) {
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
		case hasWords(word):
			weight++
		}
	}
	return weight
}

func (b *builder) hiddenFlags() []Flag {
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
			flags = append(flags, Flag{Kind: HiddenText, Page: page, Offset: offset, Text: excerpt(text, maxHiddenText)})
		}
	}
	if weight < minHidden {
		return nil
	}
	return flags
}
