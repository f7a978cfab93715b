package parts

import "strings"

const (
	maxEntryWords = 45 // of a long caption
	// maxLooseLines without a page number may lie between two entries: wrapped titles.
	maxLooseLines = 4
	// minBareEntries make a table of contents that has no heading.
	minBareEntries = 5
)

// findContents sets aside tables of contents and lists of figures and abbreviations.
func (d *document) findContents() {
	var titles map[uint32]int
	for i := 0; i < len(d.blocks); i++ {
		switch b := d.blocks[i]; {
		case b.heading == titleAbbreviations:
			i = d.abbreviations(i)
		case b.heading&(titleContents|titleFigures) != 0:
			if titles == nil {
				titles = d.titles()
			}
			i = d.table(i, titles)
		case d.endsWithPage(b.span) >= 0 || strings.Contains(d.of(b.span), "....."):
			i = d.table(i, nil)
		}
	}
}

// titles maps each short block to the last place where it stands.
func (d *document) titles() map[uint32]int {
	titles := map[uint32]int{}
	for i, b := range d.blocks {
		if b.end-b.start <= maxWrappedLine {
			titles[d.key(b.span)] = i
		}
	}
	return titles
}

// key is the same for two stretches with the same letters.
func (d *document) key(s span) (key uint32) {
	for w := range d.words(s) {
		if !w.isNumber() {
			key = key*16777619 + w.hash
		}
	}
	return key
}

// endsWithPage returns the page number at the end of s, or -1.
func (d *document) endsWithPage(s span) int {
	page, scale, i := 0, 1, s.end
	for ; i > s.start && isDigit(d.text[i-1]) && scale <= 1000; i-- {
		page, scale = page+scale*int(d.text[i-1]-'0'), scale*10
	}
	if i == s.end || s.end-i > 3 || i == s.start {
		return -1
	}
	return page
}

// tally follows the page numbers of a table.
type tally struct{ entries, rising, last int }

func (t *tally) add(page int) {
	if t.entries++; page >= t.last {
		t.rising++
	}
	t.last = page
}

// entries reads the entries at the start of s, which a PDF may have run together, and
// returns where the last one ends.
func (d *document) entries(s span, headed bool, t *tally) (end int) {
	end = s.start
	words, clauses, previous := 0, 0, word{span: span{s.start, s.start}}
	for w := range d.words(s) {
		between := d.text[previous.end:w.start]
		leader := len(between) >= 3 && isLeader(between)
		closes := w.end == s.end || d.text[w.end] <= ' '
		page := -1
		if w.isNumber() && closes {
			page = d.endsWithPage(span{w.start - min(w.start, 1), w.end})
		}
		switch {
		case page >= 0 && (leader || words > 0 && (w.end == s.end || headed && d.opensEntry(span{w.end, s.end}) && !isLeader(d.text[w.end:min(s.end, w.end+6)]))):
			t.add(page)
			end, words, clauses = w.end, 0, 0
		case leader && headed && closes && isPageNumber(d.of(w.span)):
			t.add(t.last)
			end, words, clauses = w.end, 0, 0
		case leader && headed && strings.Contains(between, "....."):
			t.add(t.last)
			end, words, clauses = previous.end+len(strings.TrimRight(between, " \n")), 0, 0
		case !w.isNumber():
			if words++; w.class&clause != 0 {
				clauses++
			}
			if words > maxEntryWords || clauses > 5 {
				return end
			}
		}
		previous = w
	}
	if headed && isLeader(d.text[previous.end:s.end]) && s.end-previous.end > 4 {
		t.add(t.last)
		return s.end
	}
	return end
}

func isLeader(s string) bool {
	return strings.Count(s, ".") >= 3 || strings.Contains(s, "…") || strings.Contains(s, "___") || strings.Contains(s, "---")
}

// opensEntry recognises "2.1" and "Figure 3".
func (d *document) opensEntry(s span) bool {
	w := d.firstWord(s)
	return w.start < w.end && (w.isNumber() && w.end-w.start <= 2 || w.capital && w.class&(caption|section) != 0)
}

// table reads the table that starts at block first and returns the last block it has read.
// titles is nil unless that block is the table's heading.
func (d *document) table(first int, titles map[uint32]int) int {
	headed, role := titles != nil, Contents
	if d.blocks[first].heading == titleFigures || d.firstWord(d.blocks[first].span).class&caption != 0 && !headed {
		role = Lists
	}
	var t tally
	last, end, opened, leaders := first, 0, 0, false
	for i := first; i < len(d.blocks) && i-last <= maxLooseLines+1; i++ {
		b := d.blocks[i]
		if headed && i == first || isPageNumber(d.of(b.span)) && !headed {
			continue
		}
		if b.heading&(titleContents|titleFigures|titleAbbreviations) != 0 && titles[d.key(b.span)] <= i {
			break
		}
		short := b.end-b.start <= 2*maxWrappedLine
		stop := d.entries(b.span, headed, &t)
		if stop == b.start && headed && short && d.isBareEntry(i, last, role, titles) {
			t.add(t.last)
			stop = b.end
		}
		if stop > b.start {
			last, end = i, stop
			leaders = leaders || strings.Contains(d.of(b.span), "....") || strings.Contains(d.of(b.span), ". . .")
			if d.opensEntry(b.span) {
				opened++
			}
		}
		if rest := (span{stop, b.end}); b.end-stop > 2*maxWrappedLine || endsWithStop(d.of(rest)) && !d.opensEntry(rest) && b.end-stop > minWrappedLine {
			break
		}
	}
	if end == 0 || t.entries < 2 && role == Contents || 3*t.rising < 2*t.entries || !headed && (t.entries < minBareEntries || 5*t.rising < 4*t.entries || !leaders && 3*opened < 2*t.entries) {
		return last
	}
	m := d.measure(span{d.blocks[first].start, end})
	// Captions may be sentences, so a list that is a small part of its document may read a little like prose.
	captions := headed && 7*m.clauses <= m.words+m.numbers && m.words <= len(d.text)/120
	if m.readsAsProse() && !captions || d.isChopped(first, last) || !headed && (!m.has(section|caption) || m.words < t.entries) {
		return last
	}
	for i := first; i < last; i++ {
		d.take(i, role)
	}
	for end < d.blocks[last].end && d.text[end] > ' ' {
		end++
	}
	d.setAside(last, span{d.blocks[last].start, end}, role)
	return last
}

// isChopped tells running text that was cut into lines from a list: its lines end anywhere,
// and so often on "of" or "the". It catches technical prose, which has few clause words.
func (d *document) isChopped(first, last int) bool {
	lines, dangling := 0, 0
	for i := first; i <= last; i++ {
		for line := range strings.Lines(d.of(d.blocks[i].span)) {
			line = strings.TrimRight(line, "0123456789. \t\r\n")
			if lines++; d.dangles(line) {
				dangling++
			}
		}
	}
	return dangling >= 4 && 6*dangling >= lines
}

// dangles tells whether a line ends on a word that cannot end a title.
func (d *document) dangles(line string) bool {
	tail := document{text: line[strings.LastIndexByte(line, ' ')+1:], lexicon: d.lexicon}
	w := tail.firstWord(span{0, len(tail.text)})
	return w.class&(link|clause) != 0 && w.end == len(tail.text) && (w.letters > 1 || !w.capital) || strings.HasSuffix(line, ",")
}

// isBareEntry recognises an entry with no page number beside it: the number stands on the
// next line, or the entry is a caption, or the text has that title further on.
func (d *document) isBareEntry(i, last int, role Role, titles map[uint32]int) bool {
	b := d.blocks[i]
	if isPageNumber(d.of(b.span)) {
		return i-last <= 2 && d.blocks[i-1].heading == 0 && !endsWithStop(d.of(d.blocks[i-1].span))
	}
	if role == Lists && i == last+1 && d.firstWord(b.span).class&caption != 0 {
		return true
	}
	key := d.key(b.span)
	return key != 0 && titles[key] > i && i-last <= 2 && role == Contents && b.heading != titleAbstract &&
		i+1 < len(d.blocks) && d.blocks[i+1].end-d.blocks[i+1].start <= maxWrappedLine
}

// abbreviations reads the list under the heading at block first, and returns its last block.
func (d *document) abbreviations(first int) int {
	last := first
	for i := first + 1; i < len(d.blocks) && i-last <= maxLooseLines && d.blocks[i].heading == 0; i++ {
		b := d.blocks[i]
		m := d.measure(b.span)
		terms := d.terms(b.span, m)
		if m.readsAsProse() && (terms == 0 || m.words > 16) || m.words > 16*max(terms, 1) || terms == 0 && m.clauses > 0 && endsWithStop(d.of(b.span)) {
			break
		}
		if terms > 0 || last > first && d.text[b.start] == ':' { // a PDF may lose the symbol itself
			last = i
		} else if i == last+1 && last > first && d.blocks[last].end-d.blocks[last].start <= 10 {
			last = i // the second cell of a table's row
		}
	}
	if last > first && !d.isChopped(first, last) && !d.measure(span{d.blocks[first].start, d.blocks[last].end}).readsAsProse() {
		for i := first; i <= last; i++ {
			d.take(i, Lists)
		}
	}
	return last
}

// terms counts the abbreviations that s explains.
func (d *document) terms(s span, m measure) (n int) {
	if w := d.firstWord(s); w.isNumber() && d.opensEntry(s) && d.nextWord(w.end, s.end).start > w.end {
		return 0 // a numbered heading or answer
	}
	for w := range d.words(s) {
		after := strings.TrimLeft(d.text[w.end:s.end], " .")
		explained := strings.HasPrefix(after, "–") || strings.HasPrefix(after, "—") || after != "" && strings.IndexByte("-:=\t", after[0]) >= 0
		acronym := w.uppers >= 2 && w.letters <= 10
		opens := w.start-s.start <= 3
		if acronym && (explained || (opens || n > 0) && (m.shouted < m.capitals+m.lower || m.words == 1)) || w.letters > 0 && w.letters <= 2 && (explained || w.class == 0) || opens && explained {
			n++
		}
	}
	return n
}
