package pdfium

import (
	"image/color"
	"math"
	"strings"
	"unicode"
	"unicode/utf16"
)

// A Run is a word, or the part of one that is drawn in one way.
type Run struct {
	Text string
	// Spaced reports that a space or a line's end comes before it.
	Spaced bool
	// Pinched reports that the file has that space, but it is too thin to be taken for one.
	Pinched               bool
	Fit                   Fit
	Left, Right, Baseline float64
	*Style
}

// Box returns about where the run's letters are.
func (r Run) Box() Rect {
	return Rect{r.Left, r.Baseline - 0.75*r.Size, r.Right, r.Baseline + 0.15*r.Size}
}

// A Style is how one text object of a page is drawn.
type Style struct {
	Size      float64 // in points, as shown
	Color     color.NRGBA
	Invisible bool // neither filled nor stroked, like the text that OCR lays over a scan
	Upright   bool
	// Width is that of its letters over their natural one, where it is less than 1.
	Width float64
	Font  *Font
	// Order is its place among the page's objects, once Page.Graphics has been called; 0 if unknown.
	Order int
	// AfterBlank reports, likewise, that only spaces are drawn just before it. PDFium leaves them out.
	AfterBlank bool

	font  uint64
	turns int // of the page, at which it reads from left to right
}

// A char is a character of PDFium's text page; a rune of 0 is left out.
type char struct {
	r      rune
	accent rune // a combining mark that was drawn apart
}

type textPage struct {
	*Page
	text  uint64
	chars []char
}

// Runs returns the page's text in the order in which it is drawn, which is the order of
// reading in what word processors and TeX write. If most of it lies sideways or upside down,
// Runs first turns the page, since PDFium would mix its lines.
func (p *Page) Runs() []Run {
	const stampWords = 30 // so few say nothing of which way up a scan is
	runs := p.loadRuns()
	var votes [4]int
	for _, run := range runs {
		votes[run.turns]++
	}
	for turns, n := range votes {
		if turns != p.turns && n > stampWords && 2*n > len(runs) {
			p.call("FPDFPage_SetRotation", p.handle, uint64(turns))
			p.turns = turns
			p.Bounds = p.Place(p.left, p.top, p.right, p.bottom)
			clear(p.styles)
			return p.loadRuns()
		}
	}
	return runs
}

func (p *Page) loadRuns() []Run {
	t := textPage{Page: p, text: p.call("FPDFText_LoadPage", p.handle)}
	defer p.call("FPDFText_ClosePage", t.text)
	t.chars = make([]char, max(p.callInt("FPDFText_CountChars", t.text), 0))
	getUnicode := p.function("FPDFText_GetUnicode")
	for i := range t.chars {
		t.chars[i].r = rune(p.invoke(getUnicode, t.text, uint64(i)))
	}
	t.repair()
	return t.runs()
}

func (t *textPage) runs() []Run {
	getObject := t.function("FPDFText_GetTextObject")
	objectAt := func(i int) uint64 { return uint64(uint32(t.invoke(getObject, t.text, uint64(i)))) }
	tallest := map[uint64]float64{} // of each font's glyphs, over its nominal size
	runs := make([]Run, 0, len(t.chars)/5)
	spaced := false
	for first := 0; first < len(t.chars); first++ {
		if r := t.chars[first].r; r == 0 || unicode.IsSpace(r) {
			spaced = spaced || r != 0
			continue
		}
		object, last := objectAt(first), first
		for i := first + 1; i < len(t.chars) && !unicode.IsSpace(t.chars[i].r); i++ {
			if t.chars[i].r != 0 {
				if objectAt(i) != object {
					break
				}
				last = i
			}
		}
		run := Run{Text: t.spell(first, last), Spaced: spaced, Style: t.style(object, first)}
		t.call("FPDFText_GetCharOrigin", t.text, uint64(first), t.out, t.out+8)
		run.Left, run.Baseline = t.point(t.outDouble(0), t.outDouble(1))
		end := t.advanceBox(last)
		if end.Left < run.Left-run.Size/8 && run.Upright { // PDFium has turned round letters that are read from the right
			end.Right = t.advanceBox(first).Right
		}
		run.Left, run.Right = min(run.Left, end.Left), max(run.Left, end.Right)
		if run.Size > 0 && run.Size < smallestNominal {
			glyph := t.glyphBox(first)
			tallest[run.font] = max(tallest[run.font], (glyph.Bottom-glyph.Top)/run.Size)
		}
		run.Fit = t.fit(run, first, last)
		run.Pinched = spaced && len(runs) > 0 && t.isPinched(runs[len(runs)-1], run, first)
		runs = append(runs, run)
		first, spaced = last, false
	}
	for _, style := range t.styles {
		if scale := tallest[style.font]; scale > 2 {
			style.Size *= scale
		}
	}
	return runs
}

// isPinched reports whether the space before the run that starts at first is one of Unicode's
// thin ones, or takes next to no room.
func (t *textPage) isPinched(previous, run Run, first int) bool {
	const thinnest = 0.1 // of the type's size; a space in a tight line has 0.17
	if !run.Upright || run.Invisible || math.Abs(run.Baseline-previous.Baseline) > run.Size/10 {
		return false
	}
	gap := (run.Left - previous.Right) / (run.Size * run.Width)
	if strings.ContainsRune("\u2006\u2009\u200a\u202f", t.chars[first-1].r) {
		return gap < 0.22
	}
	if strings.HasSuffix(previous.Text, "f") && gap > thinnest/3 {
		return false // in italics it leans over the space
	}
	return gap < thinnest && gap > -thinnest/2 && !t.isGenerated(first-1)
}

// smallestNominal is the size below which the glyphs are measured: a Type 3 font has a scale
// of its own, and TeX's are used at a nominal size of 1 or less.
const smallestNominal = 4

func (t *textPage) spell(first, last int) string {
	var text strings.Builder
	text.Grow(last - first + 4)
	for i := first; i <= last; i++ {
		c := t.chars[i]
		if utf16.IsSurrogate(c.r) && i < last {
			i++
			c.r = utf16.DecodeRune(c.r, t.chars[i].r)
		}
		if c.r != 0 {
			text.WriteRune(c.r)
		}
		if c.accent != 0 {
			text.WriteRune(c.accent)
		}
	}
	return text.String()
}

// Text rendering modes.
const (
	modeStroke     = 1
	modeFillStroke = 2
	modeInvisible  = 3
	modeClip       = 7
)

func (t *textPage) style(object uint64, index int) *Style {
	if s := t.styles[object]; s != nil {
		return s
	}
	nominal := math.Float64frombits(t.invoke(t.function("FPDFText_GetFontSize"), t.text, uint64(index)))
	t.call("FPDFText_GetMatrix", t.text, uint64(index), t.out)
	a, b, c, d := t.outFloat(0), t.outFloat(1), t.outFloat(2), t.outFloat(3)
	along := t.Place(0, 0, a, b)
	mode := t.callInt("FPDFTextObj_GetTextRenderMode", object)
	s := &Style{
		Size:      math.Abs(nominal) * math.Hypot(c, d),
		Color:     t.color("FPDFPageObj_GetFillColor", object),
		Invisible: mode == modeInvisible || mode == modeClip,
		Upright:   along.Bottom-along.Top <= 0.1*(along.Right-along.Left),
		Width:     min(math.Hypot(a, b)/math.Hypot(c, d), 1),
		font:      t.call("FPDFTextObj_GetFont", object),
		turns:     int(math.Round(math.Atan2(nominal*b, nominal*a)/(math.Pi/2))) & 3,
	}
	s.Font = t.font(s.font)
	if mode == modeStroke || mode == modeFillStroke {
		if stroke := t.color("FPDFPageObj_GetStrokeColor", object); mode == modeStroke || stroke.G < s.Color.G {
			s.Color = stroke
		}
	}
	t.styles[object] = s
	return s
}

// glyphBox returns the box around a character's ink.
func (t *textPage) glyphBox(i int) Rect {
	t.call("FPDFText_GetCharBox", t.text, uint64(i), t.out, t.out+8, t.out+16, t.out+24)
	return t.Place(t.outDouble(0), t.outDouble(2), t.outDouble(1), t.outDouble(3))
}

// advanceBox returns the room that a character takes in its line.
func (t *textPage) advanceBox(i int) Rect {
	t.call("FPDFText_GetLooseCharBox", t.text, uint64(i), t.out)
	return t.Place(t.outFloat(0), t.outFloat(1), t.outFloat(2), t.outFloat(3))
}
