package parts

import (
	"strings"
	"unicode"
)

const (
	// A line of hard-wrapped text that goes on in the next has a length between these.
	minWrappedLine, maxWrappedLine = 50, 160
	maxHeadingBytes                = 80
)

// block is a paragraph, a heading or a line that stands alone.
type block struct {
	span
	heading   class // one of the title classes, or none
	opensPage bool
	taken     bool // some of it has been set aside
}

// split cuts the text into blocks at line breaks and page starts, joining wrapped lines.
func (d *document) split(pages []int) {
	d.blocks = make([]block, 0, strings.Count(d.text, "\n")/2+len(pages)+1)
	wrapped := isWrapped(d.text)
	var previous span
	opensPage, lineEnd := false, -1
	for i := 0; i < len(d.text); {
		if lineEnd < i {
			lineEnd = len(d.text)
			if n := strings.IndexByte(d.text[i:], '\n'); n >= 0 {
				lineEnd = i + n
			}
		}
		for ; len(pages) > 0 && pages[0] <= i; pages = pages[1:] {
			opensPage = true
		}
		end, next := lineEnd, lineEnd+1
		if len(pages) > 0 && pages[0] < end && d.text[pages[0]-1] <= ' ' {
			end, next = pages[0], pages[0]
		}
		opensPage = opensPage || d.text[i] == '\f'
		line := d.trim(span{i, end})
		if i = next; line.start == line.end {
			continue
		}
		heading, rest := d.leadingHeading(line)
		if n := len(d.blocks); n > 0 && heading == 0 && d.blocks[n-1].heading == 0 && d.continues(previous, line, wrapped) {
			d.blocks[n-1].end = line.end
		} else if heading != 0 && rest < line.end {
			d.blocks = append(d.blocks, block{span: d.trim(span{line.start, rest}), heading: heading, opensPage: opensPage},
				block{span: span{rest, line.end}})
		} else {
			d.blocks = append(d.blocks, block{span: line, heading: heading, opensPage: opensPage})
		}
		d.detachHeading(line)
		previous, opensPage = line, false
	}
}

func (d *document) trim(s span) span {
	for s.start < s.end && d.text[s.start] <= ' ' {
		s.start++
	}
	for s.start < s.end && d.text[s.end-1] <= ' ' {
		s.end--
	}
	return s
}

func isWrapped(text string) bool {
	long := 0
	for line := range strings.Lines(text) {
		if len(line) > maxWrappedLine {
			long += len(line)
		}
	}
	return 5*long < len(text)
}

// continues tells whether line goes on with the sentence of the line before.
func (d *document) continues(before, line span, wrapped bool) bool {
	a, b := d.of(before), d.of(line)
	if endsWithStop(a) || isPageNumber(a) || isPageNumber(b) {
		return false
	}
	if startsLower(b) {
		return true
	}
	if !wrapped || len(a) < minWrappedLine || len(a) > maxWrappedLine || isDigit(a[len(a)-1]) ||
		strings.Count(d.text[before.end:line.start], "\n") != 1 {
		return false
	}
	// Only running text wraps: a title in capitals and a line of names end where they end.
	tail := a[len(a)-minWrappedLine:]
	for i := range len(tail) - 1 {
		if tail[i] == ' ' && tail[i+1]-'a' < 26 {
			return a[len(a)-1] == ',' || d.author(line) == noAuthor
		}
	}
	return false
}

// leadingHeading recognises a heading by its words, alone on its line or glued to what
// follows, and returns where the rest of the line starts.
func (d *document) leadingHeading(line span) (heading class, rest int) {
	if s := d.of(line); len(s) >= 11 && len(s) <= maxHeadingBytes && s[1] == ' ' && 5*strings.Count(s, " ") >= 2*len(s) {
		joined := document{text: strings.ReplaceAll(s, " ", ""), lexicon: d.lexicon} // R E S U M O
		return headingOf(joined.firstWord(span{0, len(joined.text)}).class), line.end
	}
	var classes class
	afterLink := false
	end, limit := line.start, min(line.end, line.start+maxHeadingBytes)
	for w := range d.words(span{line.start, limit}) {
		if classes&^titleFiller == 0 && (w.isNumber() || w.letters <= 4 && isPageNumber(d.of(w.span))) {
			continue
		}
		glued := headingOf(classes) != 0 && w.capital && w.class&(caption|titleBody|titleAbstract) != 0 && !afterLink
		afterLink = w.class&link != 0
		if glued || w.class&anyTitle == 0 && (classes == 0 || w.class&link == 0) {
			break
		}
		if w.class&anyTitle != 0 {
			classes, end = classes|w.class&anyTitle, w.end
			if classes == w.class&anyTitle && !w.capital {
				return 0, 0 // the last word of a wrapped sentence
			}
		}
	}
	if heading = headingOf(classes); heading == 0 {
		return 0, 0
	}
	after := strings.TrimLeft(d.text[end:line.end], " \t:*_#")
	if rest = line.end - len(after); after == "" || after == "." {
		return heading, line.end
	}
	next := d.firstWord(span{rest, line.end})
	switch {
	case d.text[rest-1] > ' ', after[0] == '.', strings.HasPrefix(after, "…"), isPageNumber(after), heading == titleBody:
		return 0, 0
	case heading == titleAppendix:
		if len(after) > maxWrappedLine || d.endsWithPage(line) >= 0 {
			return 0, 0
		}
		return heading, line.end
	case d.text[end] != ':' && len(after) < minWrappedLine/2 && heading&(titleContents|titleThanks) == 0:
		return 0, 0 // a longer title, such as "Declaration of War"
	case d.text[end] == ':', next.capital && next.class&link == 0, heading == titleThanks && next.capital,
		next.isNumber() && heading&(titleContents|titleReferences) != 0:
		return heading, rest
	}
	return 0, 0
}

func headingOf(c class) class {
	if c&titleList == 0 {
		c &^= titleFigures
	}
	for _, h := range [...]class{titleAppendix, titleAbbreviations, titleFigures, titleContents, titleThanks, titleEpigraph,
		titleDeclaration, titleApproval, titleReferences, titleAbstract, titleBody} {
		if c&h != 0 {
			return h
		}
	}
	return 0
}

// detachHeading parts a heading in capitals, or after a stop or a date, from the end of the last block.
func (d *document) detachHeading(line span) {
	last := &d.blocks[len(d.blocks)-1]
	if c := d.text[line.end-1]; last.heading != 0 || c|0x20-'a' >= 26 {
		return
	}
	lastWord := span{line.start + strings.LastIndexByte(d.of(line), ' ') + 1, line.end}
	if d.firstWord(lastWord).class&anyTitle == 0 {
		return
	}
	start := line.end
	for i := line.end - 1; i > max(last.start, line.start, line.end-maxHeadingBytes/2); i-- {
		if c := d.text[i]; (c == '.' || isDigit(c)) && d.text[i+1] == ' ' && start == line.end {
			start = i + 2
			break
		} else if c == ' ' && start-i > 1 && !strings.ContainsFunc(d.text[i:start], unicode.IsLower) {
			start = i + 1
		} else if c == ' ' && start < line.end {
			break
		}
	}
	if start == line.end || start-last.start < minWrappedLine/2 {
		return
	}
	if heading, rest := d.leadingHeading(span{start, line.end}); heading&^(titleAppendix|titleBody) != 0 && rest == line.end {
		last.span = d.trim(span{last.start, start})
		d.blocks = append(d.blocks, block{span: span{start, line.end}, heading: heading})
	}
}
