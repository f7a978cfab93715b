package report

import (
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
	"github.com/peerdetect/peerdetect/internal/result"
)

// This file states each text that many documents hold once, for the whole class.

// How many holders a finding names, and how many bytes of its text it quotes. One that does not
// count is brief, since a class of theses may have dozens.
const (
	namedHolders, quotedBytes = 60, 400
	briefHolders, briefBytes  = 3, 120
)

func (s *scope) findingsSection() doc.Section {
	t := &doc.Table{Columns: []doc.Column{{Title: s.T("Text"), Width: 46}, {Title: s.T("Who holds it"), Width: 37}, {Title: s.T("Status"), Width: 17}}}
	index := s.scoreIndex()
	for _, f := range s.judged.Findings {
		names, bytes, tone := briefHolders, briefBytes, doc.Muted
		if f.Counts {
			names, bytes, tone = namedHolders, quotedBytes, doc.Strong
		}
		status := doc.Toned(tone, s.FindingCounts(f))
		if f.Offered {
			status = status.With(doc.Warning, s.Offer())
		}
		text := doc.Line{{Text: s.FindingKind(f.Kind), Tone: tone}, {Text: "\n“" + s.openingOf(f.Source.Text, result.Span{End: len(f.Source.Text.Content)}, bytes) + "”"}}
		t.Rows = append(t.Rows, []doc.Line{text, s.holders(f, names, index), status})
	}
	return doc.Section{Anchor: "findings", Title: s.Findings(), Listed: true, Blocks: []doc.Block{{Table: t}}}
}

// openingOf returns the first bytes of a span on one line.
func (s *scope) openingOf(text *result.Text, span result.Span, bytes int) string {
	rest := ""
	if span.End-span.Start > bytes {
		span.End, rest = wordEdge(text.Content, span.Start+bytes), "…"
	}
	var opening strings.Builder
	for _, run := range s.excerpt(text, span, nil, doc.Run{}) {
		opening.WriteString(run.Text)
	}
	return oneLine(opening.String()) + rest
}

// holders names students by score, since their alphabetical order would tell hidden ones apart.
func (s *scope) holders(f *result.JudgedFinding, most int, index map[string]int) doc.Line {
	l := doc.Toned(doc.Muted, capitalised(s.Holders(f)))
	if len(s.scores) == 1 && s.options.Form != Board {
		return l // a student's copy
	}
	students := make([]int, len(f.Submissions))
	for i, sub := range f.Submissions {
		students[i] = index[sub.ID]
	}
	slices.Sort(students)
	var names []doc.Run
	if s.student != nil {
		students = nil // the only one is the report's subject
	}
	for _, i := range students[:min(len(students), most)] {
		names = append(names, s.studentLink(i))
	}
	for _, source := range f.Elsewhere[:min(len(f.Elsewhere), most-len(names))] {
		names = append(names, doc.Run{Text: shortened(s.sourceTitle(source), 70) + " (" + s.Origin(source.Origin) + ")"})
	}
	separator := "\n"
	for _, name := range names {
		l, separator = append(l, doc.Run{Text: separator}, name), " · "
	}
	if more := f.Holders() - len(names) - (len(f.Submissions) - len(students)); more > 0 {
		l = append(l, doc.Run{Text: " " + s.AndOthers(more)})
	}
	return l
}

// findings returns those that bear on this report.
func (s *scope) findings() []*result.JudgedFinding {
	if s.student == nil {
		return s.judged.Findings
	}
	var held []*result.JudgedFinding
	for _, source := range s.scores[0].Sources {
		if source.Finding != nil {
			held = append(held, source.Finding)
		}
	}
	return held
}

// findingTitles lists the findings with some ids that bear on this report, one a line.
func (s *scope) findingTitles(ids []string) string {
	var titles []string
	for _, f := range s.findings() {
		if slices.Contains(ids, f.Source.ID) {
			titles = append(titles, s.sourceTitle(f.Source))
		}
	}
	return strings.Join(titles, "\n")
}
