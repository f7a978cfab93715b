package paged

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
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

const (
	marginShare = 0.15 // of a page's height, at its top and bottom
	maxHeadRows = 3
	headReach   = 4 // pages: heads alternate, and change with the chapter
)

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
		pages[i].spareProse(edges[i], drop)
		if len(drop) > 0 && len(drop) < len(pages[i].lines) || len(pages) > 1 && pages[i].state != pageOfText {
			pages[i].dropWords(func(line, _ int) bool { return drop[line] })
		}
	}
}

// spareProse takes out of drop the lines that run on with the text of the page. A text that
// repeats itself can have the same line at the top of two pages.
func (p *page) spareProse(edges []edge, drop map[int]bool) {
	const fullLine = 8 // words
	leading := usualLeading(p.lines)
	for _, e := range slices.Backward(edges) {
		inner := e.line + 1
		if e.y < 0 {
			inner = e.line - 1
		}
		if !drop[e.line] || inner < 0 || inner == len(p.lines) || drop[inner] {
			continue
		}
		l, next := &p.lines[e.line], &p.lines[inner]
		first, _ := utf8.DecodeRuneInString(l.words[0].text)
		adjoins := math.Abs(l.size-next.size) < 0.1 && math.Abs(math.Abs(next.baseline-l.baseline)-leading*l.size) < 1
		if adjoins && (len(l.words) >= fullLine || unicode.IsLower(first)) && !compose.PageNumber.MatchString(l.String()) {
			delete(drop, e.line)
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
		edges[i].head = edges[i].rank == 0 && compose.PageNumber.MatchString(text)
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
