//go:build linux

package bench

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"codeberg.org/go-pdf/fpdf"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

// writePDFClass writes essays of 20 pages and 7,000 words, drawn at random from the novels so
// that the vocabulary is real and no two are alike.
func writePDFClass(b *testing.B, dir string, count int) {
	const pages, linesAPage, wordsALine = 20, 32, 11
	var words []string
	for _, novel := range novelNames() {
		words = append(words, strings.Fields(readSpeedFile(b, testkit.Data(b, "pt-novels", novel+".txt")))...)
	}
	random := rand.New(rand.NewPCG(4, 4))
	for i := range count {
		pdf := fpdf.New("P", "pt", "A4", "")
		pdf.SetFont("Times", "", 12)
		encode := pdf.UnicodeTranslatorFromDescriptor("")
		for page := range pages {
			pdf.AddPage()
			pdf.Text(500, 50, fmt.Sprint(page+1))
			for row := range linesAPage {
				line := make([]string, wordsALine)
				for j := range line {
					line[j] = words[random.IntN(len(words))]
				}
				pdf.Text(85, float64(100+21*row), encode(strings.Join(line, " ")))
			}
		}
		if err := pdf.OutputFileAndClose(filepath.Join(dir, fmt.Sprintf("essay%03d.pdf", i))); err != nil {
			b.Fatal(err)
		}
	}
}
