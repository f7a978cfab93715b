package paged

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/extract/internal/language"
	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
)

// The tests here are cheap enough for every page. They only raise doubts, which OCR settles.

// A doubt is a few lines of a page that may not show what the file says they do.
type doubt struct {
	words []token
	font  *pdfium.Font // nil for a layer of OCR
	// strong reports that honest files hardly ever raise it, so it stands where there is no OCR.
	strong bool
}

// A token is the runs between two spaces.
type token struct {
	text  string
	box   pdfium.Rect
	size  float64
	font  *pdfium.Font
	fit   pdfium.Fit // the worst of its runs'
	layer bool
}

func (s *sheet) tokens() []token {
	tokens := make([]token, 0, len(s.runs))
	for i, run := range s.runs {
		if s.hidden[i] {
			continue
		}
		if last := len(tokens) - 1; last >= 0 && !run.Spaced && !s.hidden[i-1] && len(tokens[last].text) < maxWordSize {
			t := &tokens[last]
			if t.text, t.box = t.text+run.Text, t.box.Union(run.Box()); run.Fit > t.fit || run.Font.Swapped {
				t.fit, t.font = max(t.fit, run.Fit), run.Font
			}
			continue
		}
		tokens = append(tokens, token{run.Text, run.Box(), run.Size, run.Font, run.Fit, s.layer[i]})
	}
	return tokens
}

func textOfTokens(tokens []token) string {
	texts := make([]string, len(tokens))
	for i, t := range tokens {
		texts[i] = t.text
	}
	return strings.Join(texts, " ")
}

// sampleWords is about three lines.
const sampleWords = 40

// worstSample returns the sampleWords tokens in a row of which most are odd, and their share.
func worstSample(tokens []token, isOdd func(i int) bool) (sample []token, share float64) {
	size := min(sampleWords, len(tokens))
	odd := make([]int, len(tokens)+1) // before each token
	start, most := 0, 0
	for i := range tokens {
		if odd[i+1] = odd[i]; isOdd(i) {
			odd[i+1]++
		}
		if from := i + 1 - size; from >= 0 && odd[i+1]-odd[from] > most {
			start, most = from, odd[i+1]-odd[from]
		}
	}
	return tokens[start : start+size], float64(most) / float64(max(size, 1))
}

// doubtFonts returns a doubt for each font whose glyphs do not look like its letters.
func doubtFonts(tokens []token) (doubts []doubt) {
	var fonts []*pdfium.Font
	for _, t := range tokens {
		if !t.layer && (t.fit > pdfium.Fits || t.font.Swapped || isOtherScript(t)) && !slices.Contains(fonts, t.font) {
			fonts = append(fonts, t.font)
		}
	}
	for _, font := range fonts {
		words := slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.font != font || t.layer })
		if d, found := doubtFont(words); found {
			d.font = font
			doubts = append(doubts, d)
		}
	}
	return doubts
}

// isWordy leaves out the symbols of formulas, which honest fonts give any letter for.
func isWordy(t token) bool { return utf8.RuneCountInString(t.text) >= 3 }

func isOtherScript(t token) bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return t.fit == pdfium.Untested && (first >= 0x250 || first < ' ') && isWordy(t)
}

func doubtFont(words []token) (d doubt, found bool) {
	// A map that shuffles the alphabet gives the wrong height to about half the letters.
	const leastOdd, leastShare = 5, 0.2
	sample, share := worstSample(words, func(i int) bool { return words[i].fit > pdfium.Fits && isWordy(words[i]) })
	count := map[pdfium.Fit]int{}
	for _, t := range sample {
		if isWordy(t) {
			count[t.fit]++
		}
	}
	large, small := count[pdfium.TooLarge], count[pdfium.TooSmall]
	if large+small >= leastOdd && share >= leastShare {
		// Capitals and small capitals that stand for small letters err in one direction only.
		mixed, prose := min(large, small) >= 3, language.Of(textOfTokens(sample)) != 0
		return doubt{words: sample, strong: len(sample) >= FewWords && (mixed || !prose && large+small >= FewWords)}, mixed || !prose
	}
	if words[0].font.Swapped && len(words) >= FewWords {
		sample = words[:min(len(words), sampleWords)]
		return doubt{words: sample, strong: language.IsWorded(textOfTokens(sample)) && language.Of(textOfTokens(words)) == 0}, true
	}
	sample, share = worstSample(words, func(i int) bool { return isOtherScript(words[i]) })
	return doubt{words: sample}, len(sample) >= FewWords && share > 0.5
}

// doubtLayer returns the words of a layer of OCR that agree least with the ink under them, and
// the share of those that do not.
func (s *sheet) doubtLayer(words []token) (d doubt, share float64) {
	widths := make([]float64, len(words)) // of a letter
	for i, t := range words {
		widths[i] = (t.box.Right - t.box.Left) / t.size / float64(max(utf8.RuneCountInString(t.text), 1))
	}
	usual := quantile(slices.Clone(widths), 0.5, 1)
	d.words, share = worstSample(words, func(i int) bool {
		t := words[i]
		if ratio := widths[i] / usual; isWordy(t) && (ratio > 1.5 || ratio < 1/1.5) {
			return true // stretched over a word of another length
		}
		if tone, ok := s.behind.tone(t.box); !ok || tone.isFlat() {
			return true
		}
		return i+1 < len(words) && math.Abs(words[i+1].box.Top-t.box.Top) < t.size/2 && !s.behind.hasSpaceAt(t)
	})
	d.strong = share > 0.55
	return d, share
}

// hasSpaceAt reports whether the ink stops, for as long as a space, near the end of a word.
func (v view) hasSpaceAt(t token) bool {
	drawing := v.drawing()
	around, _ := v.tone(t.box)
	area := drawing.Pixels(pdfium.Rect{Left: t.box.Right - 0.35*t.size, Top: t.box.Top + 0.3*t.size, Right: t.box.Right + 0.45*t.size, Bottom: t.box.Top + 0.7*t.size})
	paper := around.lightest
	if around.mean-around.darkest < around.lightest-around.mean {
		paper = around.darkest
	}
	blank := 0
	for x := area.Min.X; x < area.Max.X; x++ {
		blank++
		for y := area.Min.Y; y < area.Max.Y; y++ {
			if level := int(drawing.GrayAt(x, y).Y); 3*max(level-paper, paper-level) > around.lightest-around.darkest {
				blank = 0
			}
		}
		if float64(blank) >= 0.17*t.size*drawing.Scale {
			return true
		}
	}
	return false
}
