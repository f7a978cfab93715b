package paged

import (
	"strconv"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/extract/internal/ocr"
	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
	"github.com/peerdetect/peerdetect/extract/internal/readtest"
)

// FuzzPages lays out words given as "x y size text", with a blank line between pages, and
// also reads its input as Tesseract's table.
func FuzzPages(f *testing.F) {
	f.Add("70 20 9 Head\n70 100 12 refer\u00ea-\n20 114 9 1\n70 114 12 ncia\n90 114 -2 hidden\n70 800 12 co-\n\n70 20 9 Head\n70 100 12 mit\u00ea.\n300 820 9 2")
	f.Add("1\t1\t0\t0\t0\t0\t0\t0\t600\t800\t-1\t\n4\t1\t1\t1\t1\t0\t9\t9\t90\t9\t-1\t\n" + strings.Repeat("5\t1\t1\t1\t1\t1\t9\t9\t20\t9\t96\tword-\n", 3))
	f.Fuzz(func(t *testing.T, input string) {
		r := Reader{supervisor: readtest.Unsupervised{}, tesseract: func() ocr.Tesseract { return ocr.Tesseract{} }}
		var pages []page
		font := &pdfium.Font{Swapped: len(input)%2 == 0}
		for text := range strings.SplitSeq(input, "\n\n") {
			var runs []pdfium.Run
			var hidden []bool
			for row := range strings.Lines(text) {
				if cells := strings.Fields(row); len(cells) == 4 {
					number := func(i int) float64 { v, _ := strconv.Atoi(cells[i]); return float64(v) }
					style := &pdfium.Style{Size: max(number(2), 1), Upright: number(2) != 13, Font: font, AfterBlank: number(2) == 11}
					runs = append(runs, pdfium.Run{Text: cells[3], Fit: pdfium.Fit(len(cells[3]) % 4), Spaced: number(2) != 11, Pinched: number(2) == 10, Left: number(0), Right: number(0) + 20, Baseline: number(1), Style: style})
					hidden = append(hidden, number(2) < 0)
				}
			}
			joinDropCapitals(runs)
			s := sheet{runs: runs, hidden: hidden, layer: make([]bool, len(runs))}
			for _, d := range doubtFonts(s.tokens()) {
				if len(d.words) == 0 {
					t.Fatal("a doubt about no words")
				}
			}
			p := page{height: 842}
			if p.lines, p.hidden = buildLines(runs, hidden); len(runs)%3 == 2 {
				p.insert(pdfium.Note{Text: runs[0].Text, Box: runs[1].Box()})
			}
			pages = append(pages, p)
		}
		readtest.CheckOutcome(t)(r.assemble(pages))
		readtest.CheckOutcome(t)(r.assemble(parseOCR(input, a4Width)))
	})
}
