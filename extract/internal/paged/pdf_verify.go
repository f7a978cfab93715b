package paged

import (
	"image"
	"image/draw"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/peerdetect/peerdetect/extract/internal/language"
	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
)

// A verdict says whether some of a file's text is what its pages show.
type verdict int

const (
	unsettled verdict = iota
	truthful
	untruthful
)

// A fontRecord is what OCR has found of a font.
type fontRecord struct {
	verdict verdict
	samples int
}

// verify compares the text of a page with its looks, and reads the page by OCR if they differ.
func (f *pdfFile) verify(s *sheet, result *page) {
	tokens := s.tokens()
	doubts := doubtFonts(tokens)
	if layer := slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return !t.layer }); len(layer) >= 2*FewWords {
		// A forger can keep the places of the words, so some pages are sampled in any case.
		const every, oddShare = 10, 0.3
		d, share := s.doubtLayer(layer)
		if share > oddShare || f.layers%every == 0 || f.hasFalseLayer {
			doubts = append(doubts, d)
		}
		f.layers++
	}
	if s.unconfirmed {
		doubts = append(doubts, doubt{words: tokens[:min(len(tokens), sampleWords)]})
	}
	if !f.tesseract().Installed() {
		for _, d := range doubts {
			if d.strong {
				s.setAside(d, result)
			}
		}
		return
	}
	if f.usesFalseFont(tokens) || slices.ContainsFunc(doubts, func(d doubt) bool { return f.confirm(s, d) }) {
		f.replace(s, result)
	} else if len(language.FindGarbled(textOf(result.lines))) > 0 {
		if lines := f.recognizeWhole(s); language.Of(textOf(lines)) != 0 && len(language.FindGarbled(textOf(lines))) == 0 {
			result.lines, result.state = lines, pageRecognized
		}
	}
}

// setAside marks a page as partly unread, and as not read at all if most of it is nonsense.
func (s *sheet) setAside(d doubt, result *page) {
	result.partlyUnread = true
	inFont := 0
	for _, run := range s.runs {
		if run.Font == d.font {
			inFont++
		}
	}
	if 2*inFont > len(s.runs) && !slices.ContainsFunc(slices.Collect(slices.Chunk(result.lines, 5)), isProseLines) {
		result.lines, result.state = nil, pageScrambled
	}
}

func (f *pdfFile) usesFalseFont(tokens []token) bool {
	const leastWords = 3
	words := 0
	for _, t := range tokens {
		if f.hasFalseFont && f.fonts[t.font].verdict == untruthful && isWordy(t) {
			words++
		}
	}
	return words >= leastWords
}

// confirm reports whether OCR bears a doubt out.
func (f *pdfFile) confirm(s *sheet, d doubt) bool {
	// Some files have a new font on each page.
	const samplesEach, weakSamples = 2, 12
	if d.font == nil {
		found := f.sample(s, d) == untruthful
		f.hasFalseLayer = f.hasFalseLayer || found
		return found
	}
	record := f.fonts[d.font]
	if record.verdict == truthful || !d.strong && (record.samples >= samplesEach || f.samples >= weakSamples) {
		return false
	}
	f.samples++
	record = fontRecord{f.sample(s, d), record.samples + 1}
	f.fonts[d.font], f.hasFalseFont = record, f.hasFalseFont || record.verdict == untruthful
	return record.verdict == untruthful
}

// sample reads by OCR the place of some words. They are false if it shows prose, and not them.
func (f *pdfFile) sample(s *sheet, d doubt) verdict {
	const scale, leastWords = 200 / 72.0, 5
	claimed := textOfTokens(d.words)
	if _, words := shareIn("", claimed); words < leastWords {
		return unsettled
	}
	var box pdfium.Rect
	for _, t := range d.words {
		box = box.Union(t.box.Grow(t.size / 3))
	}
	// A poor scan is read differently by each program, and a layer may lie a little off.
	agreed := 0.65
	if d.font == nil {
		agreed, box = 0.4, pdfium.Rect{Top: box.Top - 30, Right: s.Bounds.Right, Bottom: box.Bottom + 30}
	}
	drawing := s.Render(box, scale)
	if drawing == nil {
		return unsettled
	}
	if d.font != nil && !d.strong {
		keepOnly(drawing, d.words) // or the prose around a Greek quotation would belie it
	}
	read := f.recognizeDrawing(drawing)
	if len(read) != 1 {
		return unsettled
	}
	seen := textOf(read[0].lines)
	switch share, _ := shareIn(letters(seen), claimed); {
	case share >= agreed:
		return truthful
	case language.Of(seen) != 0, d.strong && share < 0.1 && language.IsWorded(seen):
		return untruthful
	}
	return unsettled
}

func keepOnly(drawing *pdfium.Drawing, words []token) {
	kept := image.NewGray(drawing.Rect)
	for i := range kept.Pix {
		kept.Pix[i] = 255
	}
	for _, t := range words {
		area := drawing.Pixels(t.box.Grow(t.size / 6))
		draw.Draw(kept, area, drawing.Gray, area.Min, draw.Src)
	}
	drawing.Gray = kept
}

// replace puts what OCR reads on a page in place of its text. Prose that the file holds and
// the page does not show is hidden text.
func (f *pdfFile) replace(s *sheet, result *page) {
	lines := f.recognizeWhole(s)
	if len(lines) == 0 {
		result.partlyUnread = true
		return
	}
	result.hideProse(missingFrom(lines, result.lines))
	result.lines, result.state = lines, pageRecognized
}

func (p *page) hideProse(lines []line) {
	if text := textOf(lines); language.Of(text) != 0 {
		p.hidden += " " + text
	}
}

// letters returns a text in small letters, without its accents, spaces or punctuation, which is
// where two readings of a page differ most.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) || unicode.IsMark(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
}

// shareIn returns the share of the longer words of a text that are among some letters, and how
// many such words there are.
func shareIn(among, text string) (share float64, words int) {
	found := 0
	for word := range strings.FieldsSeq(text) {
		if word = letters(word); utf8.RuneCountInString(word) >= 4 {
			if words++; strings.Contains(among, word) {
				found++
			}
		}
	}
	return float64(found) / float64(max(words, 1)), words
}

// missingFrom returns the lines whose wording is not in another reading of the page.
func missingFrom(other, lines []line) []line {
	const size = 8 // bytes; a little more than a word
	have, pieces := letters(textOf(other)), map[string]bool{}
	for i := range max(len(have)-size+1, 0) {
		pieces[have[i:i+size]] = true
	}
	return slices.DeleteFunc(slices.Clone(lines), func(l line) bool {
		text, found := letters(l.String()), 0
		for i := range max(len(text)-size+1, 0) {
			if pieces[text[i:i+size]] {
				found++
			}
		}
		return found > 0 && 3*found > 2*(len(text)-size+1)
	})
}

// seeThroughActualText takes the characters that a page draws, where the file gives other words
// in their place. It returns the lines of those other words.
func (s *sheet) seeThroughActualText() (claimed []line) {
	// Honest files use it for ligatures, whose glyphs may have no characters of their own.
	const leastWords = 8
	linesOf := func(runs []pdfium.Run) []line {
		lines, _ := buildLines(runs, make([]bool, len(runs)))
		return lines
	}
	drawnRuns := s.DrawnRuns()
	s.graphics = s.Graphics()
	given, drawn := linesOf(s.runs), linesOf(drawnRuns)
	claimed, shown := missingFrom(drawn, given), missingFrom(given, drawn)
	if max(countWords(claimed), countWords(shown)) < leastWords {
		return nil
	}
	if share, words := shareIn(letters(textOf(claimed)), textOf(shown)); words > 0 && share > 0.5 {
		return nil
	}
	if text := textOf(shown); len(shown) > 0 && language.Of(text) == 0 {
		s.unconfirmed = language.Of(textOf(claimed)) != 0
		return nil
	}
	s.runs = drawnRuns
	return claimed
}
