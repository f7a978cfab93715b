package paged

import (
	"cmp"
	"slices"
	"strconv"
)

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
