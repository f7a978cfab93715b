package paged

import (
	"bytes"
	"image"
	_ "image/jpeg" // for image.DecodeConfig
	_ "image/png"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	_ "golang.org/x/image/tiff" // likewise

	"github.com/peerdetect/peerdetect/extract/internal/child"
)

const (
	maxPixels = 120e6 // of a photograph or scan
	// ocrTime is for one picture. A page takes a few seconds on an idle machine.
	ocrTime = 3 * time.Minute
	// minConfidence, of 100, separates print, where Tesseract's mean is above 80, from
	// handwriting and photographs, where it gives nonsense that would match nothing.
	minConfidence = 60
)

// tesseract runs the program of that name, if it is on PATH.
type tesseract struct {
	looked    bool
	languages string // as its -l option takes them
}

func (t *tesseract) installed() bool {
	if !t.looked {
		t.looked = true
		list, _ := runTesseract(nil, "--list-langs") // on failure there are none
		have := strings.Fields(list)
		t.languages = strings.Join(slices.DeleteFunc([]string{"por", "eng"}, func(l string) bool { return !slices.Contains(have, l) }), "+")
	}
	return t.languages != ""
}

// recognize returns the pages of a picture, scaled to a width in points. The caller must know
// that it is a picture: Tesseract takes anything else for a list of files and addresses to open.
func (t *tesseract) recognize(picture []byte, width float64) []page {
	var pages []page
	// The second mode finds the way up, which takes longer and is seldom needed.
	for _, mode := range []string{"3", "1"} {
		table, err := runTesseract(picture, "stdin", "stdout", "-l", t.languages, "--psm", mode, "-c", "tessedit_create_tsv=1")
		if err != nil {
			break
		}
		pages = parseOCR(table, width)
		if strings.Count(table, "\n") < FewWords || slices.ContainsFunc(pages, func(p page) bool { return p.state == pageRecognized }) {
			break
		}
	}
	return pages
}

// isReasonablePicture reports whether data is a picture that Tesseract can hold in memory.
func isReasonablePicture(data []byte) bool {
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	return err == nil && int64(size.Width)*int64(size.Height) <= maxPixels
}

func runTesseract(input []byte, args ...string) (string, error) {
	cmd := exec.Command("tesseract", args...)
	cmd.Stdin, cmd.SysProcAttr = bytes.NewReader(input), child.Attributes()
	// Its threads cost more than they save, and several run at once.
	cmd.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	output, err := cmd.Output()
	return string(output), err
}

// parseOCR reads Tesseract's table, which has a row for each page, block, paragraph, line and word.
func parseOCR(table string, width float64) (pages []page) {
	const pageRow, lineRow, wordRow = "1", "4", "5"
	var (
		scale      float64
		current    line
		confidence []float64 // for each page, the sum over its words
	)
	for row := range strings.Lines(table) {
		cells := strings.Split(strings.TrimRight(row, "\r\n"), "\t")
		if len(cells) < 12 {
			continue
		}
		number := func(i int) float64 { v, _ := strconv.ParseFloat(cells[i], 64); return v }
		left, top, wide, high, text := number(6), number(7), number(8), number(9), strings.TrimSpace(cells[11])
		switch last := len(pages) - 1; {
		case cells[0] == pageRow:
			scale, current = width/max(wide, 1), line{}
			pages, confidence = append(pages, page{height: high * scale, state: pageRecognized}), append(confidence, 0)
		case cells[0] == lineRow:
			// A line's height depends on which letters it has, so it says nothing of the type's size.
			current = line{baseline: (top + high) * scale, size: 11}
		case cells[0] == wordRow && text != "" && last >= 0:
			p := &pages[last]
			if len(current.words) == 0 {
				p.lines = append(p.lines, line{})
			}
			current.words = append(current.words, word{text: text, left: left * scale, right: (left + wide) * scale})
			p.lines[len(p.lines)-1] = current
			confidence[last] += number(10)
		}
	}
	for i := range pages {
		if words := countWords(pages[i].lines); words < 3 || confidence[i] < minConfidence*float64(words) {
			pages[i] = page{state: pagePicture}
		}
	}
	return pages
}
