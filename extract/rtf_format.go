package extract

import (
	"cmp"
	"strings"

	"golang.org/x/text/encoding"
)

// twips is how many of Word's units of length make a point.
const twips = 20

// An rtfFormat is the formatting of characters and paragraphs. RTF spells it all out at each
// use, so styles matter only for their names.
type rtfFormat struct {
	look
	highlight, shade, paper paint
	font                    int
	deleted                 bool

	left, first          int // indents, in twips
	quote, list, inTable bool
}

// rtfTables holds what a file defines for its whole text.
type rtfTables struct {
	page        encoding.Encoding
	defaultFont int
	fonts       map[int]encoding.Encoding
	colors      []paint
	quoteStyles map[int]bool
	cells       paint // patterned once a table has a shaded cell

	entry int   // the font or style being defined
	mixed paint // the colour being defined
}

// define takes a word of the file's heading.
func (d *rtfTables) define(t rtfToken, place rtfPlace) {
	switch t.word {
	case "ansicpg":
		d.page = cmp.Or(codePage(t.number), d.page)
	case "mac":
		d.page = codePage(10000)
	case "deff":
		d.defaultFont = t.number
	case "f", "s":
		if place == rtfFonts || place == rtfStyles && t.word == "s" {
			d.entry = t.number
		}
	case "fcharset":
		d.fonts[d.entry] = charsetPage(t.number)
	case "red":
		d.mixed.kind, d.mixed.r = solid, t.number
	case "green":
		d.mixed.g = t.number
	case "blue":
		d.mixed.b = t.number
	}
}

// name takes text of the file's heading.
func (d *rtfTables) name(text string, place rtfPlace) {
	switch place {
	case rtfColors:
		for range strings.Count(text, ";") {
			d.colors, d.mixed = append(d.colors, d.mixed), paint{}
		}
	case rtfStyles:
		if d.quoteStyles[d.entry] = d.quoteStyles[d.entry] || d.entry > 0 && quoteStyle.MatchString(text); strings.Contains(text, ";") {
			d.entry = 0
		}
	}
}

func (d *rtfTables) colorAt(index int) paint {
	if index <= 0 || index >= len(d.colors) {
		return paint{}
	}
	return d.colors[index]
}

func (r *rtfReader) format(t rtfToken) {
	switch t.word {
	case "uc":
		r.fallback = max(t.number, 0)
	case "plain", "deff":
		r.look, r.highlight, r.font, r.deleted = look{}, paint{}, r.defaultFont, false
	case "f":
		r.font = t.number
	case "fs":
		r.size = float64(t.number) / 2
	case "cf":
		r.color = r.colorAt(t.number)
	case "cb", "chcbpat":
		r.fill = r.colorAt(t.number)
	case "highlight":
		r.highlight = r.colorAt(t.number)
	case "v":
		r.vanished = t.number != 0
	case "deleted":
		r.deleted = t.number != 0
	case "pard":
		r.shade, r.left, r.first, r.quote, r.list, r.inTable = paint{}, 0, 0, false, false, false
	case "cbpat":
		r.shade = r.colorAt(t.number)
	case "li":
		r.left = t.number
	case "fi":
		r.first = t.number
	case "s":
		r.quote = r.quoteStyles[t.number]
	case "ls", "outlinelevel":
		r.list = t.word == "ls" || t.number < 9
	case "intbl":
		r.inTable = true
	case "clcbpat", "clshdng", "trcbpat":
		if t.word == "clshdng" && t.number > 0 || t.word != "clshdng" && !r.colorAt(t.number).over(grey(255)).resembles(grey(255)) {
			r.cells = paint{kind: patterned}
		}
	case "shpfblwtxt":
		if t.number != 0 {
			r.art.float()
		}
	}
}
