package paged

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/extract/internal/language"
	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
)

// joinDropCapitals moves each large initial to the start of its word, in that word's size.
func joinDropCapitals(runs []pdfium.Run) {
	const largerThanBody, mostTried = 18, 20
	for i, tried := 0, 0; i < len(runs) && tried < mostTried; i++ {
		initial := runs[i]
		if initial.Size < largerThanBody || !initial.Upright {
			continue
		}
		letter := strings.TrimLeft(initial.Text, `"“«¿¡`)
		if first, size := utf8.DecodeRuneInString(letter); size != len(letter) || !unicode.IsUpper(first) {
			continue
		}
		tried++
		j := besideTop(runs, initial)
		if j < 0 {
			continue
		}
		rest := &runs[j]
		initial.Style, initial.Baseline, initial.Right, initial.Fit = rest.Style, rest.Baseline, rest.Left, pdfium.Untested
		initial.Spaced, rest.Spaced, rest.Pinched = true, isWordOfItsOwn(letter, j, runs), false
		if j > i {
			runs[i+1].Spaced = runs[i+1].Spaced || j > i+1
			copy(runs[i:], runs[i+1:j])
			runs[j-1] = initial
		} else {
			copy(runs[j+1:], runs[j:i])
			runs[j] = initial
		}
	}
}

// besideTop returns the highest run of small type that starts just right of an initial, or -1.
func besideTop(runs []pdfium.Run, initial pdfium.Run) int {
	top := -1
	for j, run := range runs {
		gap, rise := run.Left-initial.Right, initial.Baseline-run.Baseline
		beside := gap > -run.Size/2 && gap < 1.2*run.Size && rise > -run.Size/2 && rise < 0.75*initial.Size
		if beside && run.Upright && 1.8*run.Size < initial.Size && (top < 0 || run.Baseline < runs[top].Baseline-1) {
			top = j
		}
	}
	if top < 0 {
		return -1
	}
	// The rest of a word is in small letters or all in capitals; a heading beside a letter is neither.
	first, size := utf8.DecodeRuneInString(runs[top].Text)
	if !unicode.IsLetter(first) || unicode.IsUpper(first) && strings.ContainsFunc(runs[top].Text[size:], unicode.IsLower) {
		return -1
	}
	return top
}

// isWordOfItsOwn tells "A casa" from "Ainda", which look alike, by the words that are known and
// those on the page.
func isWordOfItsOwn(letter string, next int, runs []pdfium.Run) bool {
	const oneLetterWords = "AÀEÉIOY"
	if !strings.Contains(oneLetterWords, letter) {
		return false
	}
	isKnown := func(word string) bool {
		has := func(run pdfium.Run) bool { return run.Spaced && language.Bare(run.Text) == word }
		return language.IsCommon(word) || slices.ContainsFunc(runs[:next], has) || slices.ContainsFunc(runs[next+1:], has)
	}
	rest := language.Bare(runs[next].Text)
	return !isKnown(strings.ToLower(letter)+rest) && isKnown(rest)
}
