package paged

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
)

// Pages are mostly drawn in the order of reading. These are the exceptions.

// splitColumns mends a page whose columns were drawn row by row, so that each line holds a line
// of each: where the same gutter runs through several lines, the left parts go first.
func (p *page) splitColumns() {
	const minRows, minWords = 5, 4 // fewer words a line make a table, which is read across
	for start := 0; start < len(p.lines); {
		gutter, found := p.lines[start].gutter(minWords)
		var left, right []line
		end, shared := start, 0
		for ; found && end < len(p.lines) && (end == start || p.lines[end].baseline > p.lines[end-1].baseline); end++ {
			before, after, apart := p.lines[end].cut(gutter)
			if !apart {
				break
			}
			if len(before.words) >= minWords && len(after.words) >= minWords {
				shared++
			}
			left, right = append(left, before), append(right, after)
		}
		if shared < minRows || 2*shared < end-start {
			start = max(start+1, end)
			continue
		}
		columns := slices.DeleteFunc(append(left, right...), func(l line) bool { return len(l.words) == 0 })
		p.lines = slices.Replace(p.lines, start, end, columns...)
		start++ // the right part may be two columns yet
	}
}

// gutter returns a place just before the first word that stands well apart from those before.
func (l *line) gutter(minWords int) (x float64, found bool) {
	for i := minWords; i < len(l.words) && !l.tilted; i++ {
		if gap := l.words[i].left - l.words[i-1].right; gap > l.size {
			return l.words[i].left - min(gap-l.size/2, 2*l.size), true
		}
	}
	return 0, false
}

// cut splits a line at x, unless its words run on there.
func (l *line) cut(x float64) (before, after line, apart bool) {
	i := slices.IndexFunc(l.words, func(w word) bool { return w.left > x })
	if i < 0 {
		return *l, line{}, l.right() < x+2*l.size
	}
	before, after = *l, *l
	before.words, after.words = l.words[:i:i], l.words[i:]
	return before, after, i == 0 || l.words[i].left-l.words[i-1].right > 0.8*l.size
}

// sortLabels puts the lines of a form from top to bottom, since its labels are drawn in the
// order in which they were made. It leaves alone a page of prose, which may have columns.
func (p *page) sortLabels() {
	const labelWords = 6
	if countWords(p.lines) < labelWords*len(p.lines) {
		slices.SortStableFunc(p.lines, func(a, b line) int { return cmp.Compare(a.baseline, b.baseline) })
	}
}

// footnotesAt returns the first of the footnotes that end a page, or len(lines): small lines
// below larger ones, of which the first starts with a mark.
func footnotesAt(lines []line, bodySize float64) int {
	start := len(lines)
	for i := len(lines) - 1; i > 0 && lines[i].size < 0.93*bodySize && !lines[i].typed && !lines[i].tilted; i-- {
		mark, _ := utf8.DecodeRuneInString(lines[i].words[0].text)
		if strings.ContainsRune("123456789*"+compose.Superscripts, mark) && lines[i].baseline > lines[i-1].baseline && lines[i-1].size >= 0.93*bodySize {
			start = i
		}
	}
	return start
}

// bodySize returns the size of type that most of a document is in.
func bodySize(pages []page) float64 {
	var sizes []float64
	for _, p := range pages {
		for _, l := range p.lines {
			if len(l.words) > 4 {
				sizes = append(sizes, l.size)
			}
		}
	}
	return quantile(sizes, 0.5, 0)
}

// quantile sorts values and returns the one at a share of their number.
func quantile(values []float64, share, ifNone float64) float64 {
	if len(values) == 0 {
		return ifNone
	}
	slices.Sort(values)
	return values[int(share*float64(len(values)))]
}
