package parts

import "strings"

const (
	// maxFrontProse bytes of running text, enough for abstracts in three languages, end the front matter.
	maxFrontProse = 9000
	// maxFrontBytes bounds the search in a text that has no running text at all.
	maxFrontBytes = 80_000
	// maxLabelWords fit a title that a PDF has run together with the names around it.
	maxLabelWords = 60
	// maxCoverWords bounds the distinct words of titles and names, however they are laid out.
	maxCoverWords    = 220
	maxFormulaWords  = 110
	maxEpigraphWords = 90
)

// piece is a sentence of the front matter that nothing has explained yet.
type piece struct {
	span
	measure
	block int
}

// front reads the front matter. A formula, which only a cover or a form would hold, is set
// aside for what it says. Titles and names could be anything, so they wait in pending
// and are set aside only between formulas.
type front struct {
	*document
	pending   []piece
	role      Role // of the last part, or none when running text came after it
	formulas  int
	prose     int // bytes of running text so far
	abstract  bool
	seen      map[uint32]bool // the words of titles and names
	epigraphs int
	thanked   int // words of acknowledgements
	slack     int // words that acknowledgements may still spend on rambling
}

func (d *document) findFrontMatter() {
	f := front{document: d, seen: map[uint32]bool{}, slack: len(d.text) / bytesPerSlackWord}
	i := 0
	for ; i < len(d.blocks) && f.prose <= maxFrontProse && d.blocks[i].start < maxFrontBytes; i++ {
		b := d.blocks[i]
		if b.taken {
			f.settle(Contents)
			f.abstract = false
		} else if b.heading == titleBody {
			break
		} else if last := f.acknowledgements(i); last >= i {
			i = last
		} else {
			f.read(i)
		}
	}
	if i < len(d.blocks) && d.blocks[i].heading == titleBody {
		f.settle(Contents)
	}
	f.giveUp()
	// Articles thank and declare at their end, under a heading.
	for ; i < len(d.blocks); i++ {
		switch b := d.blocks[i]; {
		case b.taken:
		case b.heading == titleThanks:
			i = max(i, f.acknowledgements(i))
		case b.heading == titleDeclaration:
			f.role = ""
			for f.read(i); i+1 < len(d.blocks) && d.blocks[i+1].heading == 0 && f.role != ""; i++ {
				f.read(i + 1)
			}
			f.giveUp()
		}
	}
}

func (f *front) read(i int) {
	b := f.blocks[i]
	switch b.heading {
	case titleAbstract:
		f.settle(Contents)
		f.role, f.abstract = "", true
		return
	case titleApproval:
		f.accept(i, b.span, Approval)
		return
	case titleDeclaration:
		f.accept(i, b.span, Declaration)
		return
	case titleEpigraph, titleThanks:
		f.accept(i, b.span, Acknowledgements)
		return
	case titleContents, titleFigures, titleAbbreviations:
		f.accept(i, b.span, Lists)
		return
	}
	if f.firstWord(b.span).class&keywords != 0 {
		f.giveUp()
		f.abstract = false
		return
	}
	for s := range f.sentences(span{b.start, min(b.end, b.start+maxFrontProse)}) {
		p := piece{s, f.measure(s), i}
		if role := f.formula(p); role != "" {
			f.accept(i, s, role)
			f.formulas++
			continue
		}
		f.pending = append(f.pending, p)
		if f.text[s.end-1] != '_' && p.words > 0 && f.pendingMeasure().words > 2*maxEpigraphWords || len(f.pending) > maxLabelWords {
			f.giveUp()
		}
	}
}

func (f *front) accept(i int, s span, role Role) {
	f.settle(role)
	f.setAside(i, s, role)
	f.role = role
}

// formula returns the part that a sentence belongs to by its own words, if any.
func (f *front) formula(p piece) Role {
	content := p.words - p.links - p.clauses
	if p.words > maxFormulaWords {
		return ""
	}
	text, first := f.of(p.span), f.firstWord(p.span)
	current := f.role
	if current != Approval && current != CatalogueCard && current != Declaration {
		current = Cover
	}
	dense := func(share int) bool { return share*p.forms >= content }
	switch {
	case p.has(declares) && p.has(pledge|work) && p.forms >= 3 && dense(3) && (!f.abstract || first.class&declares != 0) &&
		(f.role != "" || p.has(work) && p.has(mine) || first.class&declares != 0),
		f.role == Declaration && len(f.pending) == 0 && p.has(pledge) && p.forms >= 2 && dense(3):
		return Declaration
	case p.has(approves) && p.has(work) && p.has(degree|institution) && p.forms >= 4 && dense(3) && f.role != "" && p.clauses <= 4:
		return Approval
	case p.has(work|degree) && p.has(submitted) && p.has(degree|institution|person) && p.forms >= 3 && dense(4) && f.presents(p),
		p.has(degree) && p.has(institution|work) && p.forms >= 4 && dense(2) && p.clauses <= 1 && f.role != "":
		return Cover
	case p.has(card) && p.clauses <= 1 && dense(2) && (f.role != "" || p.forms >= 2):
		return CatalogueCard
	case p.clauses > 1 || p.words > maxLabelWords || f.abstract && f.role == "":
		return ""
	}
	names := p.clauses == 0 && (4*p.lower <= p.words || dense(2)) || p.forms >= 2 && 3*p.forms >= 2*content
	switch {
	case !names:
		return ""
	case p.has(approves) && (dense(2) || first.class&approves != 0) && f.role != "":
		return Approval
	case p.has(institution) && (first.class&institution != 0 || p.forms >= 2 && dense(3)) && (f.prose == 0 || f.role != ""),
		p.has(person) && (first.class&person != 0 || dense(3)) && (f.role != "" || f.prose == 0 && strings.Contains(text, ":")),
		p.has(work) && p.has(degree) && dense(2) && f.prose == 0:
		return current
	case f.role == "":
		return ""
	case p.years > 0 && content <= 6, p.has(month) && content <= 5, p.has(degree|address) && dense(2), strings.Contains(text, "____") && content <= 8:
		return current
	case strings.HasPrefix(text, "I.") && f.role != "", p.has(degree) && content == 1:
		return CatalogueCard
	}
	return ""
}

// presents tells "Thesis presented to…" from a sentence about a thesis that was presented.
func (f *front) presents(p piece) bool {
	clauses := 0
	for w := range f.words(p.span) {
		if w.class&submitted != 0 {
			break
		}
		if w.class&clause != 0 {
			clauses++
		}
	}
	return p.clauses <= 4 && (clauses == 0 && !f.abstract || clauses <= 2 && f.count(p.span, degree) >= 3)
}

func (f *front) pendingMeasure() (m measure) {
	for _, p := range f.pending {
		m.add(p.measure)
	}
	return m
}

// settle decides on what is pending, now that a part with the given role follows it.
func (f *front) settle(next Role) {
	role, m := f.role, f.pendingMeasure()
	switch {
	case len(f.pending) == 0:
		return
	case role == "" && (f.prose > 0 || f.abstract || next == Contents):
		f.giveUp()
		return
	case role == "":
		role = next
	}
	if f.areLabels(m) {
		for _, p := range f.pending {
			f.setAside(p.block, p.span, role)
		}
	} else if f.formulas >= 2 && f.epigraphs < 2 && f.isEpigraph(m) {
		f.epigraphs++
		for _, p := range f.pending {
			f.setAside(p.block, p.span, Acknowledgements)
		}
	} else {
		f.giveUp()
	}
	f.pending = f.pending[:0]
}

// areLabels tells whether what is pending is titles and names.
func (f *front) areLabels(m measure) bool {
	fresh, sentences := 0, 0
	for _, p := range f.pending {
		novel := 0
		for w := range f.words(p.span) {
			if !w.isNumber() && w.class&(form|link) == 0 && !f.seen[w.hash] {
				f.seen[w.hash] = true
				novel++
			}
		}
		if fresh += novel; novel >= 3 && p.lower >= 3 && endsWithStop(f.of(p.span)) {
			sentences++
		}
	}
	return len(f.seen) <= maxCoverWords && fresh <= maxLabelWords*3/4 && (!m.readsAsProse() || fresh <= 2) &&
		(sentences <= 1 || sentences <= 3 && m.clauses == 0 && f.formulas >= 4)
}

// isEpigraph recognises a short text in quotation marks or with its author's name after it.
func (f *front) isEpigraph(m measure) bool {
	last := f.pending[len(f.pending)-1]
	for n := len(f.pending) - 2; n >= 0 && isPageNumber(f.of(last.span)); n-- {
		last = f.pending[n]
	}
	text := f.text[f.pending[0].start:last.end]
	signed := last.words <= 8 && last.words > 0 && last.isNames()
	quoted := strings.ContainsAny(text, `“"«`) && strings.ContainsAny(text[max(0, len(text)-maxHeadingBytes):], `”"»`)
	return m.words <= min(maxEpigraphWords+f.slack, max(maxEpigraphWords/2, len(f.text)/60)) && (signed || quoted)
}

// giveUp leaves what is pending to count, but for the names that close a cover.
func (f *front) giveUp() {
	names := f.role != "" && f.formulas >= 2
	for n, p := range f.pending {
		whole := p.span == f.blocks[p.block].span
		if names = names && n < 4 && whole && p.isNames() && p.words <= 8 && p.numbers == 0 && !endsWithStop(f.of(p.span)); names {
			f.setAside(p.block, p.span, f.role)
		} else {
			f.prose += p.end - p.start
		}
	}
	if len(f.pending) > 0 {
		f.pending, f.role = f.pending[:0], ""
	}
}

// findLetterheads sets aside an institution's name and address at the edge of the text or
// of a page. Office files give their headers and footers at an edge of the text.
func (d *document) findLetterheads() {
	const edgeBlocks = 6
	for i, b := range d.blocks {
		atEdge := i < edgeBlocks || i >= len(d.blocks)-edgeBlocks || b.opensPage || d.blocks[i+1].opensPage ||
			len(d.asides) > 0 && d.asides[len(d.asides)-1].Role == Letterhead && d.asides[len(d.asides)-1].End == d.blocks[i-1].end
		if !atEdge || b.taken || b.end-b.start > 2*maxWrappedLine || d.firstWord(b.span).class&(institution|address) == 0 {
			continue
		}
		if m := d.measure(b.span); m.isNames() && d.count(b.span, institution|address) >= 2 && 6*m.forms >= m.words-m.links {
			d.take(i, Letterhead)
		}
	}
}
