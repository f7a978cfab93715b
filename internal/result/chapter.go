package result

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/lazy"
)

// Chapter is a top-level part of a submission, from its heading to the next.
type Chapter struct {
	Span
	Title string  // as the student wrote it; empty for what comes before the first heading
	Share float64 // of its own words, in passages that count
}

// Chapters divides a submission by its headings, or else by its files. It leaves out those with
// next to no words of the student's own, and returns none where there would be only one.
// Unlike Judge, it reads the text.
func (s *Score) Chapters() []Chapter {
	text := s.Submission.Text
	if text == nil {
		return nil
	}
	var aside, counted []Span
	for _, a := range s.Asides {
		aside = append(aside, a.Span)
	}
	for _, source := range s.Sources {
		for _, p := range source.Passages {
			if p.Exclusion == Counts {
				counted = append(counted, p.Span)
			}
		}
	}
	aside, counted = Union(aside), Without(Union(counted), s.Excluded)
	var chapters []Chapter
	for _, part := range text.Parts {
		opening := heading{Span: Span{Start: part.Start}}
		if len(text.Parts) > 1 {
			opening.title = part.File
		}
		headings := slices.Concat([]heading{opening}, headingsOf(text, part, aside), []heading{{Span: Span{Start: part.End}}})
		for i, h := range headings[:len(headings)-1] {
			span := Span{h.Start, headings[i+1].Start}
			own, matched := 0, 0
			for _, word := range wordsIn(text.Content, span) {
				if word.Inside(aside) == 0 {
					own, matched = own+1, matched+min(1, word.Inside(counted))
				}
			}
			if own >= 3*ScrapWords || matched > 0 {
				chapters = append(chapters, Chapter{span, h.title, share(matched, own)})
			}
		}
	}
	if len(chapters) < 2 {
		return nil
	}
	return chapters
}

// heading is a line that may open a chapter.
type heading struct {
	Span
	title  string
	number int    // 0 for none
	style  string // how the number is written
	worth  int    // how much speaks for it
}

var (
	numberedHeading = lazy.Regexp(`^((?i:cap[ií]tulo|chapter) *)?(\d{1,2}|[IVX]{1,5})\b( *[.:)–—-]? *)(\p{Lu}.*|\p{Ll}\p{Lu}.*)?$`)
	sectionHeading  = lazy.Regexp(`^(\d{1,2})\.1\.? *\pL`)
	namedHeading    = lazy.Regexp(`^(?i:resumo|resumen|abstract|introdu[cç]+(ão|ión|tion)|conclus(ão|ões|ión|iones|ions?)|considerações finais|` +
		`(ap[eêé]ndice|anexo|appendix|annex)s?( +(\pL|\d+|[IVX]+)\b.*)?)$`)
	conclusion = lazy.Regexp(`(?i)conclus|considerações finais`)
	notHeading = lazy.Regexp(`[,;:]$|\.\.\.\.|\. \. |://`)
)

// headingsOf finds a file's numbered chapters, and around them the parts that have a usual name.
// A file without numbers goes by those names, and by lines in capitals.
func headingsOf(text *Text, part Part, aside []Span) []heading {
	const longest = 160 // bytes
	var numbered, named, capitals []heading
	lastOf := map[int]int{} // by number, the index in numbered
	at := part.Start
	for raw := range strings.Lines(text.Slice(part.Span)) {
		h := heading{Span: Span{at, at + len(raw)}}
		if at = h.End; len(raw) > longest || 2*h.Inside(aside) > len(raw) {
			continue
		}
		if h.title = strings.Join(strings.FieldsFunc(raw, isBlank), " "); notHeading().MatchString(h.title) {
			continue
		}
		following := strings.TrimSpace(text.Content[h.End:min(part.End, h.End+2*longest)])
		next, _, _ := strings.Cut(following, "\n")
		switch section := sectionHeading().FindStringSubmatch(h.title); {
		case section != nil:
			if i, found := lastOf[numberOf(section[1])]; found {
				numbered[i].worth += 3
				delete(lastOf, numbered[i].number)
			}
		case h.readNumber(part, next):
			lastOf[h.number], numbered = len(numbered), append(numbered, h)
		case namedHeading().MatchString(h.title):
			named = append(named, h)
		case inCapitals(h.title) && len(next) > longest:
			capitals = append(capitals, h)
		}
	}
	chain := beforeAppendices(bestChain(numbered), named)
	if len(chain) == 0 {
		chain = capitals
	} else {
		named = slices.DeleteFunc(named, func(h heading) bool { return h.Start > chain[0].Start && h.Start < chain[len(chain)-1].Start })
	}
	return slices.SortedFunc(slices.Values(append(chain, named...)), func(a, b heading) int { return a.Start - b.Start })
}

// readNumber reports whether the line reads like "2 Methods" or "Chapter II", and weighs it.
func (h *heading) readNumber(part Part, nextLine string) bool {
	const longestTitle = 100
	m := numberedHeading().FindStringSubmatch(h.title)
	if m == nil || m[1] == "" && utf8.RuneCountInString(m[4]) < 3 || strings.HasSuffix(m[4], ".") && strings.Count(m[4], " ") > 5 {
		return false
	}
	h.number, h.style, h.worth = numberOf(m[2]), strings.ToLower(m[1])+strings.TrimSpace(m[3]), 1
	if m[4] == "" && len(nextLine) < longestTitle {
		h.title += " " + strings.Join(strings.Fields(nextLine), " ")
	}
	_, opensPage := slices.BinarySearch(part.Pages, h.Start)
	for _, sign := range []bool{opensPage, m[1] != "", inCapitals(h.title), namedHeading().MatchString(m[4])} {
		if sign {
			h.worth += 2
		}
	}
	return h.number > 0
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// beforeAppendices cuts a chain where, after the conclusion, it has run on into an appendix's own numbers.
func beforeAppendices(chain, named []heading) []heading {
	last := slices.IndexFunc(chain, func(h heading) bool { return conclusion().MatchString(h.title) })
	for i := last + 1; last >= 0 && i < len(chain); i++ {
		between := func(h heading) bool { return h.Start > chain[last].Start && h.Start < chain[i].Start }
		if chain[i].style != chain[last].style || slices.ContainsFunc(named, between) {
			return chain[:i]
		}
	}
	return chain
}

func numberOf(written string) int {
	if n, err := strconv.Atoi(written); err == nil {
		return n
	}
	return 1 + slices.Index([]string{"I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV"}, written)
}

func inCapitals(line string) bool {
	return len(line) > 7 && !strings.ContainsFunc(line, unicode.IsLower) && strings.ContainsFunc(line, unicode.IsUpper)
}

// bestChain picks the headings that count up through the text and have the most to speak for
// them. That leaves out numbered lists, footnotes and rows of tables.
func bestChain(candidates []heading) (chain []heading) {
	const (
		shortestChapter = 300 // bytes
		lookBack        = 500 // candidates
		leastWorth      = 4
	)
	worth, before, best := make([]int, len(candidates)), make([]int, len(candidates)), -1
	for i, h := range candidates {
		worth[i], before[i] = h.worth-2*(h.number-1), -1
		for j := max(0, i-lookBack); j < i; j++ {
			earlier := candidates[j]
			through := worth[j] + h.worth - 2*(h.number-earlier.number-1)
			if earlier.style == h.style {
				through++
			} else {
				through--
			}
			if earlier.number < h.number && h.Start-earlier.End >= shortestChapter && through > worth[i] {
				worth[i], before[i] = through, j
			}
		}
		if before[i] >= 0 && worth[i] >= leastWorth && (best < 0 || worth[i] > worth[best]) {
			best = i
		}
	}
	for i := best; i >= 0; i = before[i] {
		chain = append(chain, candidates[i])
	}
	slices.Reverse(chain)
	return chain
}
