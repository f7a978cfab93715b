package pages

import (
	"bytes"
	"cmp"
	"index/suffixarray"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
)

// A page's words are found in the text by greedy string tiling, over letters and digits alone. So
// it does not matter that reading joined hyphenated words, mended accents, put columns in order
// and left running heads out.

// These lengths are in letters.
const (
	shortestTile    = 12
	shortestFarTile = 40 // outside the page's own part of the text
	longestGap      = 80 // between two tiles, that is taken for misread letters
	shortestWord    = 3  // that is placed by itself
	mostCandidates  = 200
)

// A stretch is a range of letters or of bytes.
type stretch struct{ start, end int }

func (s stretch) length() int { return s.end - s.start }

// An index holds the letters of part of a text.
type index struct {
	text     string
	letters  []byte
	offsets  []int32 // of each letter's character in text
	suffixes *suffixarray.Index
}

// A tile is letters that a page and the text both have.
type tile struct{ page, text, length int }

func newIndex(text string, start, end int) *index {
	x := &index{text: text}
	for i, r := range text[start:end] {
		for x.letters = appendLetters(x.letters, r); len(x.offsets) < len(x.letters); {
			x.offsets = append(x.offsets, int32(start+i))
		}
	}
	x.suffixes = suffixarray.New(x.letters)
	return x
}

// appendLetters adds a byte for each letter or digit in a character, whatever its case and accents.
func appendLetters(letters []byte, r rune) []byte {
	parts := string(r)
	if r >= utf8.RuneSelf {
		parts = strings.ReplaceAll(norm.NFKD.String(parts), "ı", "i")
	}
	for _, r := range parts {
		switch r = unicode.ToLower(r); {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r), unicode.Is(unicode.Lm, r):
		case r < utf8.RuneSelf:
			letters = append(letters, byte(r))
		default:
			letters = append(letters, byte(r)|utf8.RuneSelf)
		}
	}
	return letters
}

// lettersOf returns the letters of all the words, and which of them each word has.
func lettersOf(words []pdfium.ShownWord) (letters []byte, ofWord []stretch) {
	for _, w := range words {
		start := len(letters)
		for _, r := range w.Text {
			letters = appendLetters(letters, r)
		}
		ofWord = append(ofWord, stretch{start, len(letters)})
	}
	return letters, ofWord
}

// between returns the letters in a range of bytes.
func (x *index) between(start, end int) stretch {
	at := func(offset int) int {
		return sort.Search(len(x.offsets), func(i int) bool { return int(x.offsets[i]) >= offset })
	}
	return stretch{at(start), at(end)}
}

// tiles covers a page's letters, and returns the longest tile first. Of equal places in the text
// it takes one among the page's own letters, and then the nearest to the last.
func (x *index) tiles(page []byte, own stretch) (tiles []tile) {
	covered, next := 0, own.start
	for i := 0; i+shortestTile <= len(page); {
		best, bestWorth := tile{}, 0
		for _, at := range x.suffixes.Lookup(page[i:i+shortestTile], mostCandidates) {
			t := tile{i, at, shortestTile}
			for t.page+t.length < len(page) && at+t.length < len(x.letters) && page[t.page+t.length] == x.letters[at+t.length] {
				t.length++
			}
			inside := max(0, min(at+t.length, own.end)-max(at, own.start))
			if worth := t.length + inside; (inside >= shortestTile || t.length >= shortestFarTile) &&
				(worth > bestWorth || worth == bestWorth && distance(at, next) < distance(best.text, next)) {
				best, bestWorth = t, worth
			}
		}
		if bestWorth == 0 {
			i++
			continue
		}
		// It may reach back into the last tile, which then loses those letters if it is the shorter.
		for floor := max(0, covered-shortestFarTile); best.page > floor && best.text > 0 && page[best.page-1] == x.letters[best.text-1]; {
			best = tile{best.page - 1, best.text - 1, best.length + 1}
		}
		tiles = append(tiles, best)
		i, covered, next = best.page+best.length, best.page+best.length, best.text+best.length
	}
	slices.SortStableFunc(tiles, func(a, b tile) int { return cmp.Compare(b.length, a.length) })
	return tiles
}

func distance(a, b int) int { return max(a-b, b-a) }

// guessPage returns the letters that a page should have, given where the last page's ended.
func (x *index) guessPage(words []pdfium.ShownWord, after int) stretch {
	page, _ := lettersOf(words)
	own := stretch{after, min(after+len(page), len(x.letters))}
	if tiles := x.tiles(page, own); len(tiles) > 0 {
		start := tiles[0].text - tiles[0].page
		own = stretch{max(0, start), min(start+len(page), len(x.letters))}
	}
	return own
}

// A pairing gives each letter of a page at most one of the text, and the reverse.
type pairing struct {
	inText []int // -1 for none
	taken  map[int]bool
}

func (p pairing) pair(t tile) {
	for i := range t.length {
		if p.inText[t.page+i] < 0 && !p.taken[t.text+i] {
			p.inText[t.page+i], p.taken[t.text+i] = t.text+i, true
		}
	}
}

func (p pairing) free(s stretch) bool {
	for i := s.start; i < s.end; i++ {
		if p.taken[i] {
			return false
		}
	}
	return true
}

// bridge spreads the letters between two paired ones over those that the text has between theirs.
func (p pairing) bridge() {
	last := -1
	for i, at := range p.inText {
		if at < 0 {
			continue
		}
		if gap := i - last - 1; last >= 0 && gap > 0 && gap <= longestGap {
			between := stretch{p.inText[last] + 1, at}
			if n := between.length(); n > 0 && distance(n, gap) <= 3+gap/3 && p.free(between) {
				for j := range gap {
					p.inText[last+1+j] = between.start + j*n/gap
				}
				for j := range n {
					p.taken[between.start+j] = true
				}
			}
		}
		last = i
	}
}

// locate returns each word's bytes in the text, which are none for a word that is not found, and
// how many letters of the text it found.
func (x *index) locate(words []pdfium.ShownWord, own stretch) (spans []stretch, found int) {
	page, ofWord := lettersOf(words)
	p := pairing{slices.Repeat([]int{-1}, len(page)), map[int]bool{}}
	for _, t := range x.tiles(page, own) {
		p.pair(t)
	}
	p.bridge()
	for _, w := range ofWord { // such as a short heading, or a table's cell
		if w.length() < shortestWord || slices.Max(p.inText[w.start:w.end]) >= 0 {
			continue
		}
		for at := own.start; ; at++ {
			i := bytes.Index(x.letters[at:own.end], page[w.start:w.end])
			if i < 0 {
				break
			}
			if at += i; p.free(stretch{at, at + w.length()}) {
				p.pair(tile{w.start, at, w.length()})
				break
			}
		}
	}
	spans = make([]stretch, len(words))
	for i, w := range ofWord {
		spans[i] = x.bytesOf(p.inText[w.start:w.end])
	}
	return spans, len(p.taken)
}

// bytesOf returns the text of a word's letters, with the punctuation around it. It goes by those
// that lie near the middle one, since a tile may overrun its word by chance.
func (x *index) bytesOf(letters []int) stretch {
	paired := slices.DeleteFunc(slices.Sorted(slices.Values(letters)), func(at int) bool { return at < 0 })
	if len(paired) == 0 || 2*len(paired) < len(letters) {
		return stretch{}
	}
	middle := paired[len(paired)/2]
	paired = slices.DeleteFunc(paired, func(at int) bool { return distance(at, middle) > 2*len(letters) })
	start, last := int(x.offsets[paired[0]]), int(x.offsets[paired[len(paired)-1]])
	_, size := utf8.DecodeRuneInString(x.text[last:])
	attached := func(r rune) bool { return unicode.IsPunct(r) || unicode.IsMark(r) }
	return stretch{len(strings.TrimRightFunc(x.text[:start], attached)), len(x.text) - len(strings.TrimLeftFunc(x.text[last+size:], attached))}
}
