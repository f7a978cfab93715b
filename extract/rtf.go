package extract

import (
	"bytes"
	"cmp"
	"unicode/utf16"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"github.com/peerdetect/peerdetect/extract/reason"
)

// An rtfPlace is what the text of a group is.
type rtfPlace int

const (
	rtfText rtfPlace = iota
	rtfIgnored
	rtfFonts
	rtfColors
	rtfStyles
	rtfSilent // not text, but some groups in it are
)

// An rtfGroup is the state between a pair of braces.
type rtfGroup struct {
	rtfFormat
	place    rtfPlace
	out      *builder
	fallback int // how many characters follow \u, for readers without Unicode
}

type rtfReader struct {
	rtfGroup
	rtfTables
	outer []rtfGroup

	body, title, author builder
	margins             []*builder
	art                 backdrop
	noted               int

	pending   []byte // text not yet decoded: a character may take several escapes
	skip      int    // what is left of the fallback of the last \u
	surrogate rune
	optional  bool // after \*, which says to ignore the group if its word is unknown
}

func readRTF(data []byte) (*Document, error) {
	data = bytes.TrimLeft(data, "\ufeff \t\r\n")
	r := &rtfReader{rtfTables: rtfTables{page: charmap.Windows1252, fonts: map[int]encoding.Encoding{}, quoteStyles: map[int]bool{}}}
	r.out, r.fallback, r.art.text = &r.body, 1, &r.body
	for t := range scanRTF(data) {
		if r.take(t); len(r.outer) > maxNesting {
			return nil, reason.ErrTooDeep
		} else if len(r.outer) == 0 {
			break
		}
	}
	// Some programs forget the last brace, but a file that stops anywhere else was cut short.
	if len(r.outer) > 1 || len(r.outer) == 1 && !bytes.HasSuffix(bytes.TrimSpace(data), []byte("}")) {
		return nil, reason.ErrDamaged
	}
	r.body.dropUnlikelyPages()
	r.body.appendOnce(r.margins)
	doc, err := r.body.document()
	if err == nil {
		doc.describe(string(r.title.text), string(r.author.text))
	}
	return doc, err
}

func (r *rtfReader) take(t rtfToken) {
	if t.word == "" {
		if skipped := min(r.skip, len(t.text)); r.place != rtfIgnored {
			r.pending, r.skip = append(r.pending, t.text[skipped:]...), r.skip-skipped
		}
		return
	}
	r.flush()
	optional := r.optional
	r.skip, r.optional = 0, t.word == "*"
	switch {
	case t.word == "{":
		r.outer = append(r.outer, r.rtfGroup)
	case t.word == "}" && len(r.outer) > 0:
		if len(r.outer) == 1 {
			r.endParagraph()
		}
		r.rtfGroup, r.outer = r.outer[len(r.outer)-1], r.outer[:len(r.outer)-1]
	case r.place == rtfIgnored, r.enter(t.word):
	case optional && t.word != "cs":
		r.place = rtfIgnored
	case r.place == rtfText && r.character(t):
	default:
		r.define(t, r.place)
		r.format(t)
	}
}

// enter reports whether a word says what its group holds.
func (r *rtfReader) enter(word string) bool {
	start := func(out *builder, fill paint) {
		r.place, r.out, r.rtfFormat = rtfText, out, rtfFormat{font: r.font, paper: fill, deleted: r.deleted}
	}
	switch word {
	case "fonttbl":
		r.place = rtfFonts
	case "colortbl":
		r.place = rtfColors
	case "stylesheet":
		r.place = rtfStyles
	case "info", "shpinst", "do":
		r.place = rtfSilent
	case "title":
		start(&r.title, paint{})
	case "author":
		start(&r.author, paint{})
	case "footnote":
		if r.deleted {
			r.place = rtfIgnored
			break
		}
		r.noted++
		start(r.out.note(r.noted), r.paper)
	case "shptxt", "dptxbxtext":
		start(r.out.aside(), paint{kind: patterned})
	case "header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf":
		start(&builder{}, paint{kind: patterned})
		r.margins = append(r.margins, r.out)
	case "pict", "sp", "shprslt", "nonshppict", "fldinst", "listtext", "pntext", "nonesttables", "xe", "tc", "annotation",
		"listtable", "revtbl", "ftnsep", "ftnsepc", "aftnsep", "aftnsepc":
		r.place = rtfIgnored
	default:
		return false
	}
	return true
}

// character reports whether a word stands for a character or a break, and writes it.
func (r *rtfReader) character(t rtfToken) bool {
	switch t.word {
	case "u":
		c := rune(uint16(t.number))
		if r.skip = r.fallback; utf16.IsSurrogate(c) && c < 0xDC00 {
			r.surrogate = c
			break
		} else if utf16.IsSurrogate(c) {
			c = utf16.DecodeRune(r.surrogate, c)
		}
		r.write(string(c))
	case "par", "\n", "\r", "cell", "nestcell", "row", "sect":
		r.endParagraph()
	case "line":
		r.out.separate(lineGap)
	case "page":
		r.out.separate(lineGap)
		r.out.breakPage()
	default:
		text := rtfSymbol(t.word)
		r.write(text)
		return text != ""
	}
	return true
}

func rtfSymbol(word string) string {
	switch word {
	case "tab", "~", "emspace", "enspace", "qmspace", "column":
		return " "
	case "_":
		return "-"
	case "emdash":
		return "—"
	case "endash":
		return "–"
	case "lquote":
		return "‘"
	case "rquote":
		return "’"
	case "ldblquote":
		return "“"
	case "rdblquote":
		return "”"
	case "bullet":
		return "•"
	case "zwnj", "zwbo":
		return "\u200c"
	case "zwj", "zwnbo":
		return "\u200d"
	}
	return ""
}

func (r *rtfReader) flush() {
	if len(r.pending) == 0 {
		return
	}
	text, _ := cmp.Or(r.fonts[r.font], r.page).NewDecoder().Bytes(r.pending) // these decoders replace what is invalid
	if r.pending = r.pending[:0]; r.place == rtfText {
		r.write(string(text))
	} else {
		r.name(string(text), r.place)
	}
}

func (r *rtfReader) write(text string) {
	if !r.deleted && text != "" {
		l := r.look
		l.fill = r.highlight.over(l.fill).over(r.shade).over(r.paper)
		if r.inTable {
			l.fill = l.fill.over(r.cells)
		}
		r.out.writeAs(text, r.art.behind(l))
	}
}

func (r *rtfReader) endParagraph() {
	if !r.deleted {
		r.out.endParagraph(layout{indent: float64(r.left+min(r.first, 0)) / twips, quote: r.quote, list: r.list || r.inTable})
	}
}
