package parts

import "strings"

const (
	// maxAuthorBytes are enough to tell whether a text begins as a reference does.
	maxAuthorBytes = 120
	// maxTitleWords in lower case may stand together in an entry.
	maxTitleWords = 24
	// maxFragments that prove nothing may lie between two entries: a broken entry, a subheading.
	maxFragments = 4
	// maxStrayBlocks of other text end a list.
	maxStrayBlocks = 3
)

type authorStyle int

const (
	noAuthor    authorStyle = iota
	labelled                // [3], 3. or a bullet, and then anything
	corporate               // World Bank. (2020)
	namedAuthor             // SILVA, João; Smith, J.; Smith JA,; J. Smith
)

// author tells how s begins.
func (d *document) author(s span) authorStyle {
	s.end = min(s.end, s.start+maxAuthorBytes)
	text, style := d.of(s), noAuthor
	if strings.HasPrefix(text, "___") || strings.HasPrefix(text, "——") || strings.HasPrefix(text, "---") {
		return corporate
	}
	if n := strings.IndexByte(text, ']'); text[0] == '[' && n > 0 {
		s.start, style = s.start+n+1, labelled
	}
	w := d.firstWord(s)
	if w.isNumber() && w.end-w.start <= 3 {
		w, style = d.nextWord(w.end, s.end), labelled
	}
	for n := 0; n < 7 && w.letters > 0 && (w.capital || w.class&link != 0); n++ {
		next := d.nextWord(w.end, s.end)
		between := strings.TrimSpace(d.text[w.end:next.start])
		shouted := w.uppers == w.letters
		initial := next.capital && next.uppers == next.letters && next.letters <= 3 && next.end < s.end && strings.IndexByte(".,;", d.text[next.end]) >= 0
		switch {
		case w.class&clause != 0 && w.letters > 2:
			return style
		case between == "," && next.capital && n <= 3 && (shouted || initial || d.closesName(next, s.end)),
			between == "" && initial && n <= 1 && !shouted,
			between == "." && w.letters == 1 && n == 0 && next.capital:
			return namedAuthor
		case between == "" || between == "-" && next.start == w.end+1 || between == "'" || between == "’" || between == "&":
			w = next
		case between[0] == '.' && (shouted || next.capital || isYear(d.of(next.span))), isYear(d.of(next.span)), shouted && w.letters > 1:
			return corporate
		default:
			return style
		}
	}
	return style
}

// closesName tells whether the given names that start with w end in a stop, a semicolon or a year.
func (d *document) closesName(w word, end int) bool {
	for range 3 {
		if after := d.text[w.end:end]; strings.HasPrefix(after, ".") || strings.HasPrefix(after, ";") ||
			strings.HasPrefix(after, " (") || strings.HasPrefix(after, ", and ") {
			return true
		}
		if w = d.nextWord(w.end, end); !w.capital && w.class&link == 0 {
			break
		}
	}
	return false
}

// evidence is how much a block looks like a reference.
type evidence int

const (
	prose    evidence = iota
	fragment          // it could be a part of one
	likely            // in a list of references, it is one
	certain           // it is one wherever it stands
)

// entry is a block with what it proves, less any sentences of comment.
type entry struct {
	block     int
	evidence  evidence
	spans     []span
	measure   measure
	commented bool
}

func (d *document) entry(i int, style authorStyle) entry {
	e := entry{block: i}
	b := d.blocks[i]
	var run []span // sentences in lower case since the last date, address or name
	var inRun measure
	fields, located := 0, false
	flush := func(closed bool) {
		// After the date, and with nothing to close it, running text is a comment and no title.
		comment := !closed && located && fields > 2 && inRun.lower >= 3 && (inRun.clauses > 0 || inRun.lower >= 8)
		if comment || inRun.lower > maxTitleWords || inRun.clauses >= 4 && inRun.readsAsProse() && (!closed || inRun.words > maxTitleWords*2/3) || inRun.words > 2*maxTitleWords && inRun.clauses >= 3 {
			e.commented = true
		} else {
			e.spans = append(e.spans, run...)
			e.measure.add(inRun)
		}
		run, inRun = run[:0], measure{}
	}
	for s := range d.sentences(b.span) {
		m := d.measure(s)
		if m.clauses > 0 || m.lower >= 4 {
			run = append(run, s)
			if inRun.add(m); m.years+m.urls > 0 && m.has(imprint) {
				flush(true)
			}
			continue
		}
		flush(true)
		if e.commented && len(e.spans) == 0 {
			return e
		}
		e.spans = append(e.spans, s)
		e.measure.add(m)
		fields++
		located = located || m.years+m.urls > 0
	}
	flush(false)
	if len(e.spans) > 0 && e.spans[0].start == b.start {
		e.evidence = d.weigh(e, style)
	}
	return e
}

func (d *document) weigh(e entry, style authorStyle) evidence {
	m, text := e.measure, d.text[e.spans[0].start:e.spans[len(e.spans)-1].end]
	stops := strings.Count(text, ".") + strings.Count(text, ",") + strings.Count(text, ":") + strings.Count(text, ";")
	located := m.years+m.urls > 0 || strings.Contains(text, "s.d") || strings.Contains(text, "n.d") || strings.Contains(text, "s.f")
	notable := m.capitals + m.numbers + 3*m.urls
	inFields := stops >= 2 && 9*stops >= m.words
	published := m.has(imprint) || m.urls > 0 || strings.Contains(text, ": ") || strings.Contains(text, "). ") || strings.Contains(text, " p. ")
	// "Silva (2020) argues" goes on in lower case, as no style of reference does.
	_, afterDate, _ := strings.Cut(text[:min(len(text), maxAuthorBytes)], ")")
	narrates := startsLower(strings.TrimLeft(afterDate, ", ")) && m.lower+3*m.clauses >= 6 && m.urls == 0 && strings.Count(text, ". ") <= 2 && !strings.Contains(text, ": ")
	switch {
	case narrates:
		return prose
	case style == namedAuthor && located && inFields && published && stops >= 4 && 3*notable >= m.lower && !m.readsAsProse(),
		style != noAuthor && located && inFields && m.has(imprint) && stops >= 4 && notable >= m.lower && m.clauses <= 1 && (m.urls > 0 || m.numbers >= 2 && !e.commented),
		style == labelled && m.urls > 0 && m.lower <= 3 && m.clauses == 0,
		m.has(ibid) && m.words <= 8 && m.clauses == 0 && m.lower <= 2 && (m.numbers > 0 || m.words <= 2):
		return certain
	case style != noAuthor && located && inFields && 4*notable >= m.lower && (style != labelled || m.clauses <= 2 && 2*notable >= m.lower),
		style == namedAuthor && inFields && stops >= 3 && m.clauses <= 1,
		m.urls > 0 && m.lower <= 12 && m.clauses <= 2,
		located && m.has(imprint) && m.clauses <= 2 && 2*notable >= m.lower,
		located && inFields && m.clauses <= 1 && notable >= m.lower && stops >= 3:
		return likely
	case !e.commented && m.clauses <= 2 && m.words <= 2*maxTitleWords && (m.lower < 6 || m.clauses == 0 || !endsWithStop(text)):
		return fragment
	}
	return prose
}

// isInterloper recognises a phrase between two whole entries, which is part of neither.
func (d *document) isInterloper(e entry, list []entry) bool {
	m := e.measure
	if len(list) == 0 || m.has(imprint) || m.years+m.urls > 0 || m.lower < 2 && m.clauses == 0 || e.block+1 == len(d.blocks) {
		return false
	}
	before := list[len(list)-1]
	return before.evidence == certain && d.author(d.blocks[e.block+1].span) == namedAuthor
}

// findReferences sets aside lists of references, under a heading or not, and notes that are references.
func (d *document) findReferences() {
	for i := 0; i < len(d.blocks); i++ {
		b := d.blocks[i]
		if b.taken {
			continue
		}
		if b.heading == titleReferences {
			i = d.references(i, true)
		} else if d.mayCite(b.span) {
			i = d.references(i, false)
		}
	}
}

// mayCite spares the body of a text the work of weighing each paragraph.
func (d *document) mayCite(s span) bool {
	if s.end-s.start < len("Ibid.") {
		return false
	}
	if d.author(s) == noAuthor {
		return d.firstWord(s).class&ibid != 0
	}
	return true
}

// references reads the list that starts at block first, and returns the last block it has read.
func (d *document) references(first int, headed bool) int {
	var list []entry
	var total measure
	kept, last, strays, sure, named, wordy := 0, first, 0, 0, 0, 0
	for i := first; i < len(d.blocks) && strays <= maxStrayBlocks; i++ {
		b := d.blocks[i]
		if i == first && headed {
			list = append(list, entry{block: i, spans: []span{b.span}})
			continue
		}
		if b.taken || b.heading&(titleAppendix|titleBody|titleAbstract|titleReferences) != 0 {
			break
		}
		style := d.author(b.span)
		e := d.entry(i, style)
		if i == first && e.evidence < likely {
			return first
		}
		// Without a heading, a stray date is no reason to go on.
		if !headed && sure < 3 && e.evidence < certain && (style == noAuthor || e.evidence < likely) && (e.evidence != likely || !e.measure.has(imprint)) {
			break
		}
		if style == namedAuthor && e.commented && e.evidence < likely {
			wordy++
		}
		switch {
		case e.evidence >= likely && (strays == 0 || style != noAuthor || e.measure.urls > 0):
			list = append(list, e)
			for _, e := range list[kept:] {
				total.add(e.measure)
			}
			kept, last, strays = len(list), i, 0
			if e.evidence == certain {
				sure++
			} else if style == namedAuthor {
				named++
			}
		case e.evidence == fragment && d.isInterloper(e, list):
		case e.evidence == fragment && len(list)-kept < maxFragments && strays == 0:
			list = append(list, e)
		default:
			list, strays = list[:max(kept, min(len(list), 1))], strays+1
		}
	}
	// The last entry may end in a fragment, such as its publisher.
	if kept > 0 && kept < len(list) && list[kept].block == last+1 && list[kept].measure.isNames() && list[kept].measure.has(imprint) {
		kept, last = kept+1, last+1
	}
	// Where the titles together read as prose, they are an essay dressed as references.
	dressed := total.clauses >= 6 && (total.readsAsProse() || total.clauses >= kept) || wordy >= 2 && 3*wordy >= kept
	for _, e := range list[:kept] {
		if !headed && sure < 2 && named < 3 && (e.evidence < certain || e.commented && e.measure.words < 10) {
			continue
		}
		for _, s := range e.spans {
			if !dressed || d.measure(s).words < 5 {
				d.setAside(e.block, s, References)
			}
		}
	}
	return last
}
