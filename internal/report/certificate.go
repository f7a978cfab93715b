package report

import (
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
	"github.com/peerdetect/peerdetect/internal/result"
)

// What a certificate's one page has room for.
const certifiedSources, certifiedFiles, certifiedLetters = 5, 3, 320

// certificate fills a document with one page on one work. An office files it without reading
// further, so its title already says whether there are reservations.
func (s *scope) certificate(d *doc.Document) {
	e := s.exhibits(false)[0]
	d.Kind, d.OnePage = s.T("Certificate of a similarity check"), true
	card := e.scoreCard()
	blocks := []doc.Block{{Score: card}}
	if reservations := e.reservations(); len(reservations) > 0 {
		d.Kind, card.Whole = s.T("Certificate of a similarity check, with reservations"), false
		warning := doc.Toned(doc.Warning, s.T("With reservations: this result does not clear the work."))
		blocks = []doc.Block{{Notice: append(warning, doc.Run{Text: "\n" + strings.Join(reservations, "\n")})}, {Score: card}}
	}
	if excluded := e.excludedByProfessor(); excluded != "" {
		blocks = append(blocks, doc.Block{Text: doc.Toned(doc.Strong, excluded)})
	}
	blocks = slices.Concat(blocks, e.decisionBlocks(2*certifiedLetters), e.certifiedSources())
	caveat := s.Caveat() + " " + s.T("This page records a check. It does not attest that the work is original.")
	d.Sections = []doc.Section{
		{Anchor: "summary", Title: s.T("Result"), Blocks: blocks},
		{Anchor: "searched", Title: s.T("What was searched"), Blocks: []doc.Block{s.stageTable(certifiedLetters)}},
		{Anchor: "record", Title: s.T("For the record"), Blocks: slices.Concat([]doc.Block{e.certifiedFacts(), {Text: doc.Plain(caveat)}}, s.signature())},
	}
}

// reservations lists all that keeps the score from being taken at its face value.
func (e *exhibit) reservations() []string {
	var all []string
	if e.score.Standing != result.Whole {
		all = append(all, sentence(e.Standing(e.score.Standing)))
	}
	all = append(all, strings.Join(e.unread(e.student), " "))
	for _, w := range e.Warnings(e.score) {
		all = append(all, sentence(w))
	}
	for _, gap := range e.withSearchGaps(nil) {
		all = append(all, gap.Text)
	}
	if n := len(e.unverifiedRows()); n > 0 {
		all = append(all, e.N("One possible source could not be compared.", "%d possible sources could not be compared.", n))
	}
	switch d := e.score.Decision; {
	case d.Reopened():
		all = append(all, sentence(e.T("Decision reopened")))
	case d.Verdict == result.Talk || d.Verdict == result.Referred:
		all = append(all, sentence(e.T("Professor's decision: %s", e.verdict(d.Verdict))))
	}
	for i := range all {
		all[i] = shortened(oneLine(all[i]), certifiedLetters)
	}
	return slices.DeleteFunc(all, func(text string) bool { return text == "" })
}

// excludedByProfessor says how much of the text the professor's own rules keep out of the score.
func (e *exhibit) excludedByProfessor() string {
	unruled := *e.check
	unruled.Rules = result.Rules{}
	if before := result.Judge(&unruled).Score(e.student.ID); before.Standing.Scored() && before.Similarity > e.score.Similarity && e.Share(before) != e.Share(e.score) {
		return e.T("The professor excluded some matches. Before that, the score was %s.", e.Share(before))
	}
	return ""
}

func (e *exhibit) certifiedSources() []doc.Block {
	counted := e.countedSources()
	if len(counted) == 0 {
		return nil
	}
	t := &doc.Table{Columns: []doc.Column{
		{Width: 6}, {Title: e.T("Sources that count"), Width: 69}, {Title: e.T("Found in"), Width: 14}, {Title: e.T("Counted"), Width: 11, Right: true},
	}}
	for _, i := range counted[:min(len(counted), certifiedSources)] {
		source := e.sources[i]
		t.Rows = append(t.Rows, []doc.Line{
			{badgeOf(i+1, false)}, doc.Plain(e.sourceTitle(source.Source)), doc.Plain(e.Origin(source.Source.Origin)), doc.Toned(doc.Strong, e.Percent(source.Similarity)),
		})
	}
	return append([]doc.Block{{Table: t}}, e.notListed(len(counted)-certifiedSources)...)
}

func (e *exhibit) certifiedFacts() doc.Block {
	rows := e.fileRows(e.student)
	if more := len(rows) - certifiedFiles; more > 0 {
		rows = append(rows[:certifiedFiles], []doc.Line{nil, doc.Toned(doc.Muted, e.T("Not listed: %d more.", more))})
	}
	return doc.FactTable(slices.Concat(e.handInRows(e.score), rows, e.checkRows()))
}
