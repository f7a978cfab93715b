package credit

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	maxHeadingBytes = 56
	maxEntryBytes   = 1000
	// entryStartBytes are enough to tell whether a text begins as a reference does.
	entryStartBytes = 120
	// maxEntryGapBytes of other text may lie inside a bibliography: a subheading, or the
	// title of a wrapped entry. A longer stretch is left out of it.
	maxEntryGapBytes = 200
	// maxProseBytes of other text end the search for more entries.
	maxProseBytes = 1500
)

// findBibliography finds the lists of references. A heading alone excuses nothing: only
// the entries that follow it do, so a table of contents and prose under the heading stay out.
func findBibliography(text string) []Span {
	var spans []Span
	for i := 0; i < len(text); {
		line := lineAt(text, i)
		next := i + len(line)
		heading := line
		if colon := strings.IndexByte(line[:min(len(line), maxHeadingBytes)], ':'); colon >= 0 {
			heading = line[:colon+1]
		}
		if isBibliographyHeading(heading) {
			if list := entriesAfter(text, Span{Start: i, End: i + len(heading)}); list != nil {
				spans = append(spans, list...)
				next = max(next, list[len(list)-1].End)
			}
		}
		i = next
	}
	return spans
}

// lineAt returns the text from i through the next line break.
func lineAt(text string, i int) string {
	if n := strings.IndexByte(text[i:], '\n'); n >= 0 {
		return text[i : i+n+1]
	}
	return text[i:]
}

func isBibliographyHeading(line string) bool {
	if len(line) < len("Fonte") || len(line) > maxHeadingBytes {
		return false
	}
	switch headingKey(line) {
	case "referencias", "referencia", "referenciasbibliograficas", "referenciabibliografica", "referenciasconsultadas",
		"bibliografia", "bibliografiaconsultada", "bibliografiabasica", "bibliografiacomplementar", "referencialbibliografico",
		"bibliografiautilizada", "bibliografiacitada", "referenciasutilizadas", "referenciascitadas", "fontesutilizadas",
		"obrascitadas", "obrasconsultadas", "literaturacitada", "fontes", "fontesconsultadas", "fontesbibliograficas",
		"fontesdepesquisa", "webgrafia", "listadereferencias", "notasereferencias", "fontesereferencias",
		"references", "reference", "referencelist", "listofreferences", "referencescited", "referencesandnotes", "notesandreferences",
		"bibliography", "selectedbibliography", "workscited", "workcited", "worksconsulted", "literaturecited", "sources", "sourcescited":
		return true
	}
	return false
}

// headingKey reduces "5. Referências:" or "R E F E R Ê N C I A S" to "referencias". It
// keeps a number after the words, so a line of the table of contents has another key.
func headingKey(line string) string {
	line = strings.TrimLeft(line, " \t\f#*_0123456789.-–)")
	if numeral := strings.TrimLeft(line, "IVX"); numeral != "" && (numeral[0] == '.' || numeral[0] == ' ') {
		line = numeral
	}
	return strings.Map(func(r rune) rune {
		if 'a' <= r|0x20 && r|0x20 <= 'z' || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(line))
}

func isAppendixHeading(line string) bool {
	if len(line) > maxWrappedLineBytes {
		return false
	}
	key := headingKey(line)
	for _, word := range []string{"apendice", "anexo", "glossario", "appendix", "appendices", "annex", "glossary"} {
		if strings.HasPrefix(key, word) {
			return true
		}
	}
	return false
}

// entriesAfter returns the heading with the entries under it, or nil when there are none.
func entriesAfter(text string, heading Span) []Span {
	spans := []Span{heading}
	found, tailEnd := false, 0
	for i := heading.End; i < len(text); {
		last := &spans[len(spans)-1]
		gap := i - last.End
		line := lineAt(text, i)
		if gap > maxProseBytes || !found && gap > maxEntryGapBytes || isAppendixHeading(line) || !found && isBibliographyHeading(line) {
			break
		}
		end := entryEnd(text, i)
		switch entry := strings.TrimSpace(text[i:end]); {
		case !isReference(entry):
			if found && last.End != tailEnd && gap <= len("\r\n") && isEntryTail(entry) {
				last.End, tailEnd = end, end
			}
		case gap <= maxEntryGapBytes && (!startsEntry(entry) || !isProse(text[last.End:i])):
			last.End, found = end, true
		case startsEntry(entry):
			spans, found = append(spans, Span{Start: i, End: end}), true
		}
		i = end
	}
	if !found {
		return nil
	}
	return spans
}

// entryEnd joins the wrapped lines of the entry or paragraph that starts at text[start].
func entryEnd(text string, start int) int {
	opens, located := false, false // of the lines so far
	for i := start; ; {
		line := lineAt(text, i)
		inOpening := i-start < entryStartBytes
		i += len(line)
		line = strings.TrimSpace(line)
		if i == len(text) || line == "" || i-start > maxEntryBytes || len(line) > maxWrappedLineBytes {
			return i
		}
		if inOpening {
			opens = startsEntry(text[start:i])
		}
		located = located || measureEntry(line).located
		next := strings.TrimSpace(lineAt(text, i))
		// An entry's full stops part its fields, so one at the end of a line ends it only
		// once its date has been seen.
		complete := (endsWithStop(line) || strings.Contains(line, "://")) && (!opens || located)
		if next == "" || complete || located && startsEntry(next) || isAppendixHeading(next) {
			return i
		}
	}
}

// entryStart matches how a reference begins: a label, or an author as the styles write one.
var entryStart = sync.OnceValue(func() *regexp.Regexp {
	const name = `\p{Lu}[\pL\pM'’-]+`
	return regexp.MustCompile(`^\s*(?:[-•*] *)?(?:\[[\pL\d+]{1,10}\]|_{3}|—{2}|-{3}|(?:\d{1,3}[.)]? +)?(?:` +
		`\p{Lu}{2}[\p{Lu}\pM '’-]*(?:[.,]| [-–(])` + // SILVA, João; BRASIL.
		`|(?:\pL+ ){0,2}` + name + `, (?:\p{Lu}[., ]|` + name + `(?: \p{Lu}\pL*)?(?:[.;]|, and ))` + // Smith, J.; Smith, John.
		`|` + name + ` \p{Lu}{1,3}[,.]` + // Smith JA,
		`|(?:\p{Lu}\.[ -]?)+ ?` + name + // J. A. Smith
		`|(?:` + name + ` (?:\pL{2,3} )?){0,5}` + name + `\. \(?\d{4}))`) // World Bank. (2020)
})

func startsEntry(s string) bool { return entryStart().MatchString(s[:min(len(s), entryStartBytes)]) }

// isReference tells an entry from prose by its share of names, numbers and addresses:
// about a tenth of the words in prose, and a third or more in most references.
func isReference(entry string) bool {
	m := measureEntry(entry)
	share := m.share()
	switch {
	case m.words > 12 && (m.commas+m.stops < 2 || 15*(m.commas+m.stops) < m.words) && m.addresses == 0:
		return false // an entry has fields, whereas prose in capitals only has a high share
	case len(entry) <= maxEntryBytes && startsEntry(entry):
		return m.located && share >= 0.2 || m.stops >= 2 && share >= 0.4
	case m.addresses > 0 && m.words <= 12:
		return true
	}
	return m.located && (share >= 0.6 || share >= 0.33 && m.stops >= 2 && m.words <= 12*m.stops)
}

// isEntryTail recognises the last line of an entry that was broken after a full stop.
func isEntryTail(s string) bool {
	m := measureEntry(s)
	return len(s) <= maxWrappedLineBytes && m.share() >= 0.3 && m.commas+m.stops >= 2
}

// isProse tells a sentence between two entries from a subheading or a page's header.
func isProse(s string) bool {
	m := measureEntry(s)
	return m.words >= 10 && m.share() < 0.2
}

type entryMeasure struct {
	words, notable, stops, commas, addresses int
	located                                  bool // it has a date or an address
}

func (m entryMeasure) share() float64 { return float64(m.notable) / float64(max(m.words, 1)) }

func measureEntry(entry string) entryMeasure {
	var m entryMeasure
	for field := range strings.FieldsSeq(entry) {
		word := strings.TrimLeft(field, `([<"“‘'`)
		address := strings.Contains(word, "://") || strings.HasPrefix(word, "www.") || strings.HasPrefix(word, "doi:")
		if first := runeAt(word, 0); address || unicode.IsUpper(first) || unicode.IsDigit(first) {
			m.notable++
		}
		if address {
			m.addresses++
		}
		if strings.HasSuffix(word, ".") && word != "p." {
			m.stops++
		}
		if strings.ContainsAny(word, ",:;") {
			m.commas++
		}
		m.words++
		m.located = m.located || address || startsWithYear(word) || isDate(strings.TrimRight(word, ".,)]"))
	}
	return m
}
