package office

import (
	"bytes"
	"cmp"
	"unicode/utf16"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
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
	rtfData   // of a picture or an object
)

// An rtfGroup is the state between a pair of braces.
type rtfGroup struct {
	rtfFormat
	place    rtfPlace
	out      *compose.Builder
	inset    *rtfInset
	fallback int // how many characters follow \u, for readers without Unicode
}

type rtfReader struct {
	rtfGroup
	rtfTables
	outer []rtfGroup
	in    *reading

	body, title, author compose.Builder
	margins             []*compose.Builder
	art                 compose.Backdrop
	noted               int

	pending    []byte // text not yet decoded: a character may take several escapes
	skip       int    // what is left of the fallback of the last \u
	surrogate  rune
	optional   bool // after \*, which says to ignore the group if its word is unknown
	objectRead bool // so its result, which shows the same, is not
}

// readRTF reads a file in Rich Text Format.
func (r *reading) readRTF(data []byte) (*compose.Document, error) {
	return (&rtfReader{in: r}).read(data)
}

func (r *rtfReader) read(data []byte) (*compose.Document, error) {
	data = bytes.TrimLeft(data, "\ufeff \t\r\n")
	r.rtfTables = rtfTables{page: charmap.Windows1252, fonts: map[int]encoding.Encoding{}, quoteStyles: map[int]bool{}}
	r.out, r.fallback, r.art = &r.body, 1, compose.NewBackdrop(&r.body)
	for t := range scanRTF(data) {
		if r.take(t); len(r.outer) > compose.MaxNesting {
			return nil, reason.ErrTooDeep
		} else if len(r.outer) == 0 {
			break
		}
	}
	// Some programs forget the last brace, but a file that stops anywhere else was cut short.
	if len(r.outer) > 1 || len(r.outer) == 1 && !bytes.HasSuffix(bytes.TrimSpace(data), []byte("}")) {
		return nil, reason.ErrDamaged
	}
	r.body.DropUnlikelyPages()
	r.body.AppendOnce(r.margins)
	doc, err := r.body.Document()
	if err == nil {
		compose.Describe(doc, r.title.String(), r.author.String())
	}
	return doc, err
}

func (r *rtfReader) take(t rtfToken) {
	if t.word == "" && r.place == rtfData {
		r.inset.digits = append(r.inset.digits, t.text...)
		return
	}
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
		if r.inset != r.outer[len(r.outer)-1].inset {
			r.endInset()
		}
		r.rtfGroup, r.outer = r.outer[len(r.outer)-1], r.outer[:len(r.outer)-1]
	case r.place == rtfIgnored, r.enter(t.word):
	case optional && t.word != "cs":
		r.place = rtfIgnored
	case r.place == rtfData:
		r.insetWord(t)
	case r.place == rtfText && r.character(t):
	default:
		r.define(t, r.place)
		r.format(t)
	}
}

// enter reports whether a word says what its group holds.
func (r *rtfReader) enter(word string) bool {
	start := func(out *compose.Builder, fill compose.Paint) {
		r.place, r.out, r.rtfFormat = rtfText, out, rtfFormat{font: r.font, paper: fill, deleted: r.deleted}
	}
	switch word {
	case "fonttbl":
		r.place = rtfFonts
	case "colortbl":
		r.place = rtfColors
	case "stylesheet":
		r.place = rtfStyles
	case "info", "shpinst", "do", "sp", "shppict", "background":
		r.place = rtfSilent
	case "pict", "objdata":
		r.place, r.inset = rtfData, &rtfInset{object: word == "objdata", scale: 100}
	case "object":
		r.objectRead = false
	case "result":
		if r.objectRead {
			r.place = rtfIgnored
		}
	case "title":
		start(&r.title, compose.Paint{})
	case "author":
		start(&r.author, compose.Paint{})
	case "footnote":
		if r.deleted {
			r.place = rtfIgnored
			break
		}
		r.noted++
		start(r.out.Note(r.noted), r.paper)
	case "shptxt", "dptxbxtext":
		start(r.out.Aside(), compose.Paint{Kind: compose.Patterned})
	case "header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf":
		start(&compose.Builder{}, compose.Paint{Kind: compose.Patterned})
		r.margins = append(r.margins, r.out)
	case "shprslt", "nonshppict", "fldinst", "listtext", "pntext", "nonesttables", "xe", "tc", "annotation",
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
		r.out.Separate(compose.LineGap)
	case "page":
		r.out.Separate(compose.ParagraphGap)
		r.out.BreakPage()
	default:
		text := rtfSymbol(t.word)
		r.write(text)
		return text != ""
	}
	return true
}

func rtfSymbol(word string) string {
	switch word {
	case "tab":
		return "\t"
	case "~", "emspace", "enspace", "qmspace", "column":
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
		l := r.Look
		l.Fill = r.highlight.Over(l.Fill).Over(r.shade).Over(r.paper)
		if r.inTable {
			l.Fill = l.Fill.Over(r.cells)
		}
		r.out.Indent(text)
		r.out.WriteAs(text, r.art.Behind(l))
	}
}

func (r *rtfReader) endParagraph() {
	if !r.deleted && !r.dropCap {
		r.out.EndParagraph(compose.Layout{Indent: float64(r.left+min(r.first, 0)) / twips, Quote: r.quote, Marked: r.centred || r.italic, List: r.list || r.inTable})
	}
}
