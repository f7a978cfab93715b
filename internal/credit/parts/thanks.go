package parts

const (
	maxThanksWords = 2500
	// bytesPerSlackWord lets about a fiftieth of a document be personal remarks among its
	// thanks: a paragraph or two of a thesis, and next to nothing of an essay.
	bytesPerSlackWord = 300
	// maxAsideWords of a thanking paragraph may go by with no sign of thanks.
	maxAsideWords = 30
)

// acknowledgements reads the thanks or the dedication that start at block first, and
// returns their last block, or a lower one when there are none.
func (f *front) acknowledgements(first int) int {
	b := f.blocks[first]
	headed := b.heading == titleThanks
	if !headed && b.end-b.start <= maxHeadingBytes {
		m := f.measure(b.span)
		headed = m.has(titleThanks) && m.isNames()
	}
	// With no heading, thanks are known only where they belong: after a cover.
	if !headed && (f.role == "" || f.formulas < 2 || b.heading != 0 || !f.opensThanks(b.span) || !f.isThanks(b.span, f.measure(b.span))) {
		return first - 1
	}
	last, misses, from := first-1, 0, first
	for i := first; i < len(f.blocks) && misses <= 3 && f.thanked < maxThanksWords; i++ {
		b := f.blocks[i]
		if b.taken || b.heading&^titleThanks != 0 {
			break
		}
		m := f.measure(b.span)
		switch {
		case m.words <= 8 && m.isNames() && m.clauses == 0 && !m.has(thanks&^titleThanks|dear) || i == first && headed:
			// A heading or a signature goes with the thanks after it.
			if i-from > 3 {
				return last
			}
			continue
		case !headed && !f.opensThanks(b.span):
			return last
		case f.isThanks(b.span, m):
		case last >= first && m.words <= f.slack && (m.has(mine|thanks) && m.has(dear|kindness|thanks) || m.words <= 25 && m.has(mine|dear|kindness)):
			f.slack -= m.words
		default:
			misses, from = misses+1, i+1
			continue
		}
		if last < first {
			f.settle(Acknowledgements)
		}
		for ; from < i; from++ {
			f.take(from, Acknowledgements)
		}
		f.takeThanks(i)
		f.thanked += m.words
		f.role, f.abstract = Acknowledgements, false
		last, from = i, i+1
	}
	return last
}

// opensThanks recognises "I thank…" and "To my parents".
func (d *document) opensThanks(s span) bool {
	n, addressed := 0, false
	for w := range d.words(s) {
		if n == 0 {
			// "A família" is a subject, whereas "À família" and "A minha família" may be addressed.
			addressed = w.class&dative != 0
		}
		if w.class&thanks != 0 || addressed && n > 0 && n <= 3 && (w.class&mine != 0 || w.class&dear != 0 && (w.capital || !isArticle(d.of(d.firstWord(s).span)))) {
			return true
		}
		if n++; n == 12 {
			break
		}
	}
	return false
}

func isArticle(s string) bool { return s == "A" || s == "As" || s == "AS" }

// isThanks weighs a paragraph or a sentence. A memoir also has "my" and "mother", and an
// essay on schools has "teachers" and "support": thanks have more kinds of these, closer together.
func (d *document) isThanks(s span, m measure) bool {
	score := 2*d.count(s, thanks) + d.count(s, kindness) + d.count(s, mine|dear)
	opens := d.opensThanks(s)
	if first := d.of(d.firstWord(s).span); first == "Ao" || first == "Aos" || first == "À" || first == "Às" {
		opens = opens || m.has(mine|dear|kindness) && (m.has(mine) || m.capitals > 0 || m.clauses <= 2)
	}
	switch {
	case opens:
		return 16*score >= m.words-m.capitals
	case m.has(thanks):
		return 10*score >= m.words-m.capitals
	}
	return m.has(mine) && m.has(kindness) && m.has(dear) && 6*score >= m.words-m.capitals
}

// takeThanks sets aside a thanking paragraph, less any long run of sentences about something else.
func (f *front) takeThanks(i int) {
	var run span
	words := 0
	flush := func() {
		if words > maxAsideWords && words <= f.slack && f.measure(run).has(mine) {
			f.slack -= words
		} else if words > maxAsideWords {
			run = span{}
		}
		if run.end > 0 {
			f.setAside(i, run, Acknowledgements)
		}
		run, words = span{}, 0
	}
	for s := range f.sentences(f.blocks[i].span) {
		if m := f.measure(s); f.isThanks(s, m) || m.has(mine) && m.has(kindness) {
			flush()
			f.setAside(i, s, Acknowledgements)
		} else {
			if run.end == 0 {
				run.start = s.start
			}
			run.end, words = s.end, words+m.words
		}
	}
	flush()
}
