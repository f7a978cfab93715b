package paged

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
)

// A word is the visible text between two spaces of a page.
type word struct {
	text        string
	hidden      string // what was hidden before or inside it
	left, right float64
	wedged      bool // only hidden text, narrower than a letter, parts it from the word before
	pinched     bool // only a space too thin to see does
	mended      bool // such spaces were taken out of it
}

// A line is the words of one column that share a baseline. It has at least one.
type line struct {
	words          []word
	baseline, size float64
	tilted         bool
	typed          bool // into a form or over the page
	pictured       bool // read by OCR in a picture among text
}

func (l *line) left() float64  { return l.words[0].left }
func (l *line) right() float64 { return l.last().right }
func (l *line) last() *word    { return &l.words[len(l.words)-1] }

func (l *line) length() (n int) {
	for _, w := range l.words {
		n += len(w.text) + 1
	}
	return n
}

func (l *line) String() string {
	texts := make([]string, len(l.words))
	for i, w := range l.words {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

// calibriLigatures undoes the letters that Microsoft's PDF printer gives for them.
var calibriLigatures = strings.NewReplacer("Ɵ", "ti", "Ʃ", "tt", "ƫ", "tti")

// buildLines joins the visible runs of a page into lines. It also returns the hidden text
// that follows the last of them.
func buildLines(runs []pdfium.Run, hidden []bool) (lines []line, after string) {
	var skipped strings.Builder
	spaced := false // since the last visible run
	for i, run := range runs {
		if spaced = run.Spaced || spaced && hidden[i-1]; hidden[i] {
			if run.Spaced {
				skipped.WriteByte(' ')
			}
			skipped.WriteString(run.Text)
			continue
		}
		next := word{text: run.Text, hidden: skipped.String(), left: run.Left, right: run.Right, pinched: run.Pinched && skipped.Len() == 0}
		skipped.Reset()
		if strings.IndexByte(next.text, "Ɵ"[0]) >= 0 {
			next.text = calibriLigatures.Replace(next.text)
		}
		if len(lines) == 0 || !lines[len(lines)-1].continuesWith(run) {
			lines = append(lines, line{words: append(make([]word, 0, 14), next), baseline: run.Baseline, size: run.Size, tilted: !run.Upright})
			continue
		}
		l := &lines[len(lines)-1]
		if isNoteMark(run, l) {
			next.text = compose.Superscript(next.text)
		}
		if previous := l.last(); isSpaced(previous, next, run) || len(previous.text) > maxWordSize {
			next.wedged = next.hidden != "" && !spaced && next.left-previous.right < run.Size/2
			l.words = append(l.words, next)
		} else {
			if first, _ := utf8.DecodeRuneInString(next.text); len(l.words) == 1 && unicode.IsUpper(first) {
				previous.text = compose.Superscript(previous.text) // the number of a footnote, drawn apart
			}
			if run.AfterBlank && run.Style != runs[i-1].Style && next.hidden == "" && isInsideWord(previous.text, next.text) {
				previous.mended = true
			}
			previous.extend(next)
		}
		// A line may start with a small, raised mark.
		if len(l.words) <= 2 && run.Size > l.size {
			l.baseline, l.size = run.Baseline, run.Size
		}
	}
	for i := range lines {
		lines[i].closeWedges()
		lines[i].closePinches()
	}
	return lines, skipped.String()
}

func (w *word) extend(rest word) {
	w.text, w.hidden, w.right = w.text+rest.text, w.hidden+rest.hidden, max(w.right, rest.right)
}

const maxWordSize = 1000

// isNoteMark reports whether a run is a small, raised number, which is no part of its word.
func isNoteMark(run pdfium.Run, l *line) bool {
	return run.Size < 0.85*l.size && l.baseline-run.Baseline > 0.15*l.size && run.Upright
}

func (l *line) continuesWith(run pdfium.Run) bool {
	if l.tilted || !run.Upright {
		return l.tilted && !run.Upright && !strings.HasSuffix(l.last().text, "-")
	}
	size := max(l.size, run.Size)
	return math.Abs(run.Baseline-l.baseline) < 0.6*size && run.Right > l.last().left-size
}

func isSpaced(previous *word, next word, run pdfium.Run) bool {
	apart := next.left - previous.right
	if next.hidden != "" && run.Upright {
		// A white letter in place of a space is a space; a tiny one inside a word is nothing.
		return apart > 0.15*run.Size || apart < -run.Size
	}
	return run.Spaced || run.Upright && apart > run.Size
}

// insert puts typed text after the line that labels it: the nearest to its left, or above it.
func (p *page) insert(note pdfium.Note) {
	typed := line{baseline: note.Box.Bottom, size: 10, typed: true}
	for text := range strings.FieldsSeq(note.Text) {
		typed.words = append(typed.words, word{text: text, left: note.Box.Left, right: note.Box.Right})
	}
	if len(typed.words) == 0 {
		return
	}
	place, nearest := 0, math.Inf(1)
	for i, l := range p.lines {
		if l.baseline-l.size/2 > note.Box.Bottom || l.left() > note.Box.Right {
			continue
		}
		if distance := 4*max(note.Box.Top-l.baseline, 0) + math.Abs(note.Box.Left-l.right())/4; distance <= nearest {
			place, nearest = i+1, distance
		}
	}
	// A line that goes on past the field is split there.
	if place > 0 && p.lines[place-1].baseline > note.Box.Top {
		l := &p.lines[place-1]
		if cut := slices.IndexFunc(l.words, func(w word) bool { return w.left > note.Box.Left }); cut > 0 {
			rest := *l
			l.words, rest.words = l.words[:cut:cut], l.words[cut:]
			p.lines = slices.Insert(p.lines, place, rest)
		}
	}
	p.lines = slices.Insert(p.lines, place, typed)
}
