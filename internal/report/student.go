package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
	"github.com/peerdetect/peerdetect/internal/result"
)

func (s *scope) studentReport(conditions []doc.Section) []doc.Section {
	e := s.exhibits(true)[0]
	sections := []doc.Section{{Anchor: "summary", Title: s.T("Summary"), Listed: true, Blocks: append(e.summary(), doc.Block{Text: doc.Toned(doc.Strong, s.Caveat())})}}
	if len(e.score.Sources) > 0 {
		sections = append(sections, doc.Section{Anchor: "sources", Title: s.T("Sources"), Listed: true, Blocks: e.sourceBlocks()})
	}
	sections = append(sections, conditions...)
	if len(e.passages) > 0 {
		sections = append(sections, doc.Section{
			Anchor: "passages", Title: s.T("Passages side by side"), Listed: true, Blocks: append([]doc.Block{s.legend()}, e.pairBlocks()...),
		})
	}
	if e.withText {
		sections = append(sections, doc.Section{Anchor: "text", Title: s.T("Full text"), Listed: true, Blocks: e.fullText()})
	}
	return sections
}

func (e *exhibit) summary() []doc.Block {
	sub := e.score.Submission
	card := &doc.ScoreCard{Share: e.Share(e.score), Whole: isPlain(e.score), Caption: e.caption()}
	if len(e.passages) > 0 {
		card.Strip, card.Ends = e.strip(), [2]string{e.T("Start of the text"), e.T("End of the text")}
	}
	blocks := []doc.Block{{Score: card}}
	gaps := doc.Line{}.With("", strings.Join(e.unread(sub), "\n"))
	if e.student != nil && sub.Checked() {
		gaps = e.withSearchGaps(gaps)
	}
	if gaps = e.withWarnings(gaps, e.score); len(gaps) > 0 {
		blocks = append(blocks, doc.Block{Notice: gaps})
	}
	return blocks
}

func (e *exhibit) caption() doc.Line {
	own, words := e.score.OwnWords, breakdownOf(e.score)
	var caption doc.Line
	switch standing := e.score.Standing; {
	case standing == result.Inconclusive:
		caption = doc.Plain(e.T("No passage that counts was found, but the check is incomplete."))
	case standing == result.NoOwnText:
		caption = doc.Plain(e.T("Next to nothing is left once forms, references and the assignment's text are set aside. It has no score."))
	case !standing.Scored():
		caption = doc.Plain(e.T("This submission was not compared with anything. It has no score."))
	case words.counted() == 0:
		caption = doc.Plain(e.T("None of its %s own words is in a passage that counts.", e.Number(own)))
	default:
		caption = doc.Plain(e.T("%s of its %s own words are in passages that count.", e.Number(words.counted()), e.Number(own)))
	}
	if e.score.Standing == result.AtLeast {
		caption = caption.With("", e.T("The check is incomplete, so the score may be too low."))
	}
	if e.score.Standing.Scored() && e.score.ByMeaning > 0 {
		caption = caption.With(doc.Strong, e.T("%s of the text counts by meaning alone, as rewritten or translated.", e.Percent(e.score.ByMeaning)))
	}
	var parts []string
	counts := []int{words.verbatim, words.reworded, words.rewritten, words.translated, words.quoted, words.estimated, words.excluded}
	for i, label := range []string{
		e.Kind(Verbatim), e.Kind(Reworded), e.Kind(Rewritten), e.Kind(Translated), e.Kind(Quoted), e.Kind(Estimated), e.T("Not counted"),
	} {
		if n := counts[i]; n > 0 && e.score.Standing != result.NoOwnText {
			parts = append(parts, strings.ReplaceAll(label+" "+e.Percent(float64(n)/float64(own)), " ", "\u00a0"))
		}
	}
	caption = caption.With(doc.Muted, strings.Join(parts, " · "))
	if aside := e.score.Submission.Words - own; aside > 0 {
		var roles []string
		for _, role := range rolesOf(e.score) {
			roles = append(roles, e.Role(role))
		}
		caption = caption.With(doc.Muted, e.N("%d word is set aside: %s", "%d words are set aside: %s", aside, strings.Join(roles, " · ")))
	}
	if e.score.Reviewed {
		caption = caption.With(doc.Muted, e.T("Marked as reviewed by the professor."))
	}
	return caption
}

// strip merges the matches that would be too small to tell apart.
func (e *exhibit) strip() []doc.Stripe {
	const least = 0.3
	size := float64(len(e.score.Submission.Text.Content))
	var stripes []doc.Stripe
	for _, piece := range e.showing {
		p := e.passageAt(piece)
		if p == nil {
			continue
		}
		next := doc.Stripe{From: 100 * float64(piece.Start) / size, Width: 100 * float64(piece.End-piece.Start) / size, Source: p.number, Faded: p.faded()}
		if last := len(stripes) - 1; last >= 0 && next.From+next.Width <= stripes[last].From+least {
			continue
		}
		next.Width = max(next.Width, least)
		next.From = min(next.From, 100-next.Width)
		stripes = append(stripes, next)
	}
	return stripes
}

func (s *scope) fileRows(sub *result.Submission) [][]doc.Line {
	var rows [][]doc.Line
	for _, f := range sub.Files {
		rows = append(rows, []doc.Line{doc.Plain(s.T("File handed in")), withHash(doc.Plain(s.file(sub, f.Name)), f.ID)})
	}
	if s.names.submissions[sub.ID] != "" {
		return rows
	}
	if members := sub.Members(); len(members) > 0 {
		rows = append(rows, []doc.Line{doc.Plain(s.T("Group members")), doc.Plain(oneLine(strings.Join(members, " · ")))})
	}
	if !sub.Date.IsZero() {
		rows = append(rows, []doc.Line{doc.Plain(s.T("Handed in on")), doc.Plain(s.DateTime(sub.Date))})
	}
	return rows
}

func badgeOf(number int, faded bool) doc.Run {
	return doc.Run{Text: strconv.Itoa(number), Tone: doc.Badge, Source: number, Faded: faded}
}

func (e *exhibit) sourceBlocks() []doc.Block {
	if !slices.Contains(e.listed, true) {
		return nil
	}
	t := &doc.Table{Columns: []doc.Column{
		{Width: 6}, {Title: e.T("Source"), Width: 58}, {Title: e.T("Found in"), Width: 14},
		{Title: e.T("Matched"), Width: 11, Right: true}, {Title: e.T("Counted"), Width: 11, Right: true},
	}}
	firstPair := map[int]string{}
	for i, p := range slices.Backward(e.shown) {
		firstPair[p.number] = e.pairAnchor(i)
	}
	more, counted := 0, 0
	for i, source := range e.sources {
		if source.Similarity > 0 {
			counted++
		}
		if !e.listed[i] {
			if !source.SetAside() { // the class's report has that one elsewhere
				more++
			}
			continue
		}
		number := badgeOf(i+1, source.Similarity == 0)
		number.Link = firstPair[i+1]
		matched, share := doc.Plain(e.Percent(source.Matched)), doc.Toned(doc.Strong, e.Percent(source.Similarity))
		if source.SetAside() || e.score.Standing == result.NoOwnText {
			matched, share = doc.Plain("–"), doc.Plain("–") // a share is of the student's own words
		}
		t.Rows = append(t.Rows, []doc.Line{{number}, e.describe(source, number.Link), doc.Plain(e.Origin(source.Source.Origin)), matched, share})
	}
	var remark string
	if more > 0 {
		remark = e.T("Not listed: %d more.", more)
	}
	if counted > 1 && e.student != nil {
		remark = e.T("Sources may hold the same passage, so their shares can add up to more than the score.")
	}
	if remark == "" {
		return []doc.Block{{Table: t}}
	}
	return []doc.Block{{Table: t}, {Text: doc.Toned(doc.Muted, remark)}}
}

// alsoIn names the sources that are folded under one.
func (s *scope) alsoIn(score *result.SourceScore) string {
	const named = 12
	var titles []string
	for _, source := range score.Also[:min(len(score.Also), named)] {
		titles = append(titles, shortened(s.sourceTitle(source), 70))
	}
	names := strings.Join(titles, " · ")
	if more := len(score.Also) - named; more > 0 {
		names += " " + s.AndOthers(more)
	}
	return joined(": ", capitalised(s.AlsoIn(score)), names)
}

// describe gives a source's title and what is needed to find it again, but never a path on
// this computer: folders are named after students and classes.
func (e *exhibit) describe(score result.SourceScore, link string) doc.Line {
	source := score.Source
	l := doc.Line{{Text: e.sourceTitle(source), Link: link}}
	var about []string
	if source.Origin != result.Batch && !e.names.hides(source) {
		about = []string{e.names.inTexts.Replace(joined(" · ", source.Author, source.Class)), source.Date}
	}
	if source.Origin == result.Community {
		about = append(about, source.Location)
	}
	if source.Owner != "" {
		about = append(about, e.T("published by %s", source.Owner))
	}
	if l = l.With(doc.Muted, shortened(oneLine(joined(" · ", about...)), 300)); doc.IsWebAddress(source.Location) {
		l = e.withAddress(l, source.Location)
	}
	l = l.With(doc.Muted, e.ByMeaning(score.ByMeaning))
	if score.Finding != nil {
		l = l.With(doc.Muted, capitalised(e.HeldByOthers(score.Finding)))
	}
	if l = l.With(doc.Muted, e.alsoIn(&score)); source.Estimated {
		l = l.With(doc.Warning, cmp.Or(sentence(e.message(source.Reason)), e.Meaning(Estimated)))
	}
	if source.FileID != "" && slices.ContainsFunc(e.score.Submission.Files, func(f result.File) bool { return f.ID == source.FileID }) {
		l = l.With(doc.Strong, e.T("The two files are identical."))
	}
	switch {
	case score.Exclusion != result.Counts:
		l = l.With(doc.Muted, e.Exclusion(score.Exclusion))
	case score.OwnWork:
		l = l.With(doc.Muted, e.T("A student's own earlier work"))
	case score.Group:
		l = l.With(doc.Muted, e.T("Matches inside a group"))
	}
	if source.Origin == result.Batch && e.student == nil {
		return l // its hash is in its own section
	}
	return withHash(l, source.FileID)
}
