package extract

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Running heads, page numbers and line numbers are drawn amid the text, and would break every
// passage that crosses a page or a line.

// dropWords removes words from a page, but not the record of what was hidden beside them.
func (p *page) dropWords(drop func(line, word int) bool) {
	for i := range p.lines {
		l := &p.lines[i]
		kept := l.words[:0]
		for j, w := range l.words {
			if drop(i, j) {
				p.hidden += w.hidden
			} else {
				kept = append(kept, w)
			}
		}
		l.words = kept
	}
	p.lines = slices.DeleteFunc(p.lines, func(l line) bool { return len(l.words) == 0 })
}

// A numeral is a number at either end of a line.
type numeral struct {
	line, word, value int
	left, right, y    float64
}

// dropLineNumbers removes numbers that count down a strip of the page where nothing else is.
func (p *page) dropLineNumbers() {
	var numerals []numeral
	for i, l := range p.lines {
		for _, j := range slices.Compact([]int{0, len(l.words) - 1}) {
			if w := l.words[j]; len(w.text) <= 5 && '0' <= w.text[0] && w.text[0] <= '9' {
				if value, err := strconv.Atoi(w.text); err == nil {
					numerals = append(numerals, numeral{i, j, value, w.left, w.right, l.baseline})
				}
			}
		}
	}
	slices.SortFunc(numerals, func(a, b numeral) int { return cmp.Compare(a.left, b.left) })
	drop := map[[2]int]bool{}
	for len(numerals) > 0 {
		n, right := 1, numerals[0].right
		for ; n < len(numerals) && numerals[n].left < right; n++ {
			right = max(right, numerals[n].right)
		}
		if strip := numerals[:n]; p.isClear(strip, numerals[0].left, right) && isCounting(strip) {
			for _, number := range strip {
				drop[[2]int{number.line, number.word}] = true
			}
		}
		numerals = numerals[n:]
	}
	if len(drop) > 0 {
		p.dropWords(func(line, word int) bool { return drop[[2]int{line, word}] })
	}
}

// isCounting reports whether numbers mostly rise by one, five or ten from top to bottom.
func isCounting(strip []numeral) bool {
	slices.SortFunc(strip, func(a, b numeral) int { return cmp.Compare(a.y, b.y) })
	steps := 0
	for i := 1; i < len(strip); i++ {
		if step := strip[i].value - strip[i-1].value; step == 1 || step == 2 || step == 5 || step == 10 {
			steps++
		}
	}
	return steps >= 2 && 3*steps >= 2*(len(strip)-1)
}

// isClear reports whether hardly any other word of the page crosses the middle of a strip.
func (p *page) isClear(strip []numeral, left, right float64) bool {
	if len(strip) < 3 {
		return false
	}
	others := -len(strip)
	for _, l := range p.lines {
		for _, w := range l.words {
			if middle := (left + right) / 2; w.left < middle && w.right > middle {
				others++
			}
		}
	}
	return others <= len(strip)/3
}

const (
	marginShare = 0.15 // of a page's height, at its top and bottom
	maxHeadRows = 3
	headReach   = 4 // pages: heads alternate, and change with the chapter
)

var pageNumber = regexp.MustCompile(`(?i)^[-–—\[(| ]*((p[aá]g(ina|e)?|p|folha|fl)\.? ?)?(\d{1,4}|[ivx]{1,6})( ?(/|de|of) ?\d{1,4})?[-–—\])| ]*$`)

// An edge is a line that could be a running head or foot.
type edge struct {
	line    int
	y       float64 // from the top, or negative from the bottom
	pattern string  // its letters, which page numbers do not change
	rank    int     // how many rows are nearer to the edge of the page
	head    bool
}

// dropRunningHeads removes page numbers, and the lines in a margin that nearby pages repeat.
func dropRunningHeads(pages []page) {
	edges := make([][]edge, len(pages))
	for i := range pages {
		edges[i] = pages[i].edges()
	}
	type tally struct{ heads, all int }
	rows := map[int]tally{}
	for i := range edges {
		for j := range edges[i] {
			e := &edges[i][j]
			e.head = e.head || isRepeated(*e, edges, i)
			t := rows[int(e.y)]
			if t.all++; e.head {
				t.heads++
			}
			rows[int(e.y)] = t
		}
	}
	for i := range edges {
		drop := map[int]bool{}
		inner := map[bool]int{true: maxHeadRows, false: maxHeadRows} // at the top and bottom, the first row of text
		for _, e := range edges[i] {
			// The head of a one-page section is not repeated, but is where the others are.
			t := rows[int(e.y)]
			switch head := e.head || t.heads >= 3 && 2*t.heads > t.all && 2*t.all > len(pages); {
			case head && e.rank <= inner[e.y >= 0]:
				drop[e.line] = true
			case !pages[i].lines[e.line].tilted:
				inner[e.y >= 0] = min(inner[e.y >= 0], e.rank)
			}
		}
		if len(drop) > 0 && len(drop) < len(pages[i].lines) || len(pages) > 1 && pages[i].state != pageOfText {
			pages[i].dropWords(func(line, _ int) bool { return drop[line] })
		}
	}
}

// edges returns the outermost rows in the page's margins, outermost first, and its tilted
// lines, which may be stamps or watermarks.
func (p *page) edges() (edges []edge) {
	var top, bottom []edge
	for i, l := range p.lines {
		switch {
		case l.typed:
		case l.tilted && len(l.words) < 40 && len(edges) < maxHeadRows:
			edges = append(edges, edge{line: i, y: l.baseline})
		case l.tilted:
		case l.baseline < marginShare*p.height:
			top = append(top, edge{line: i, y: l.baseline})
		case l.baseline > (1-marginShare)*p.height:
			bottom = append(bottom, edge{line: i, y: l.baseline - p.height})
		}
	}
	for _, margin := range [][]edge{top, bottom} {
		slices.SortStableFunc(margin, func(a, b edge) int { return cmp.Compare(math.Abs(a.y), math.Abs(b.y)) })
		for i := 0; i < min(len(margin), 4*maxHeadRows); i++ {
			if i > 0 {
				if margin[i].rank = margin[i-1].rank; math.Abs(margin[i].y-margin[i-1].y) > 3 {
					margin[i].rank++
				}
			}
			if margin[i].rank < maxHeadRows {
				edges = append(edges, margin[i])
			}
		}
	}
	for i := range edges {
		text := p.lines[edges[i].line].String()
		edges[i].head = edges[i].rank == 0 && pageNumber.MatchString(text)
		edges[i].pattern = strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return r
			}
			return -1
		}, text)
	}
	return edges
}

func isRepeated(e edge, edges [][]edge, page int) bool {
	for i := max(page-headReach, 0); i <= min(page+headReach, len(edges)-1); i++ {
		if i != page && slices.ContainsFunc(edges[i], func(other edge) bool {
			return other.pattern == e.pattern && math.Abs(other.y-e.y) < 3
		}) {
			return true
		}
	}
	return false
}
