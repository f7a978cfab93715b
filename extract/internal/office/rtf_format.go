package office

import (
	"cmp"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
)

// twips is how many of Word's units of length make a point.
const twips = 20

// An rtfFormat is the formatting of characters and paragraphs. RTF spells it all out at each
// use, so styles matter only for their names.
type rtfFormat struct {
	compose.Look
	highlight, shade, paper  compose.Paint
	font                     int
	deleted, italic, centred bool

	left, first                   int // indents, in twips
	quote, list, inTable, dropCap bool
}

// rtfTables holds what a file defines for its whole text.
type rtfTables struct {
	page        encoding.Encoding
	defaultFont int
	fonts       map[int]encoding.Encoding
	colors      []compose.Paint
	quoteStyles map[int]bool
	cells       compose.Paint // patterned once a table has a shaded cell

	entry int           // the font or style being defined
	mixed compose.Paint // the colour being defined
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
		d.mixed.Kind, d.mixed.R = compose.Solid, t.number
	case "green":
		d.mixed.G = t.number
	case "blue":
		d.mixed.B = t.number
	}
}

// name takes text of the file's heading.
func (d *rtfTables) name(text string, place rtfPlace) {
	switch place {
	case rtfColors:
		for range strings.Count(text, ";") {
			d.colors, d.mixed = append(d.colors, d.mixed), compose.Paint{}
		}
	case rtfStyles:
		if d.quoteStyles[d.entry] = d.quoteStyles[d.entry] || d.entry > 0 && compose.QuoteStyle.MatchString(text); strings.Contains(text, ";") {
			d.entry = 0
		}
	}
}

func (d *rtfTables) colorAt(index int) compose.Paint {
	if index <= 0 || index >= len(d.colors) {
		return compose.Paint{}
	}
	return d.colors[index]
}

func (r *rtfReader) format(t rtfToken) {
	switch t.word {
	case "uc":
		r.fallback = max(t.number, 0)
	case "plain", "deff":
		r.Look, r.highlight, r.font, r.deleted = compose.Look{}, compose.Paint{}, r.defaultFont, false
		r.italic = false
	case "i":
		r.italic = t.number != 0
	case "qc", "ql", "qj", "qr":
		r.centred = t.word == "qc"
	case "f":
		r.font = t.number
	case "fs":
		r.Size = float64(t.number) / 2
	case "charscalex":
		r.Scale = float64(t.number) / 100
	case "expnd":
		r.Spacing = float64(t.number) / 4
	case "expndtw":
		r.Spacing = float64(t.number) / twips
	case "cf":
		r.Color = r.colorAt(t.number)
	case "cb", "chcbpat":
		r.Fill = r.colorAt(t.number)
	case "highlight":
		r.highlight = r.colorAt(t.number)
	case "v":
		r.Vanished = t.number != 0
	case "deleted":
		r.deleted = t.number != 0
	case "pard":
		r.shade, r.left, r.first, r.quote, r.list, r.inTable = compose.Paint{}, 0, 0, false, false, false
		r.centred, r.dropCap = false, false
	case "dropcapt":
		r.dropCap = t.number != 0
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
		if t.word == "clshdng" && t.number > 0 || t.word != "clshdng" && !r.colorAt(t.number).Over(compose.Grey(255)).Resembles(compose.Grey(255)) {
			r.cells = compose.Paint{Kind: compose.Patterned}
		}
	case "shpfblwtxt":
		if t.number != 0 {
			r.art.Float()
		}
	}
}
