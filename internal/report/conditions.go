package report

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/peerdetect/peerdetect/internal/result"
)

// This file states the conditions under which the scores hold: what was searched, what counts,
// and which program said so.

const listedUnverified = 50

func (s *scope) searchSection() section {
	stages := &table{Columns: []column{{Width: 16}, {Width: 22}, {Width: 62}}}
	for _, stage := range s.check.Stages {
		status := plain(s.Status(stage.Status))
		if stage.Status != result.Complete {
			status[0].Tone = warning
		}
		detail := plain(sentence(s.message(stage.Detail)))
		if search := s.check.Search; stage.Name == result.Community && stage.Status != result.Skipped {
			detail = detail.with(muted, oneLine(joined(" · ", search.Community, search.Key)))
		}
		stages.Rows = append(stages.Rows, []line{toned(strong, s.Origin(stage.Name)), status, detail})
	}
	return section{
		Anchor: "searched", Title: s.T("What was searched"), Listed: true,
		Blocks: append([]block{
			{Table: stages},
			{Text: toned(muted, s.T("A source that lies anywhere else, or in another language, cannot have been found."))},
		}, s.unverified()...),
	}
}

func (s *scope) unverified() []block {
	hits := &table{Columns: []column{{Title: s.T("Possible source, not compared"), Width: 60}, {Title: s.T("Why not"), Width: 40}}}
	for _, stage := range s.check.Stages {
		for _, hit := range stage.Unverified {
			if s.student != nil && len(hit.Submissions) > 0 && !slices.Contains(hit.Submissions, s.student.ID) {
				continue
			}
			what := line{}.with("", shortened(s.message(titleOf(hit.Title, hit.Label)), 200))
			if isWebAddress(hit.Location) {
				what = s.withAddress(what, hit.Location)
			} else if s.options.HideNames || len(what) == 0 {
				what = plain(s.Origin(stage.Name))
			}
			hits.Rows = append(hits.Rows, []line{what, plain(sentence(s.message(hit.Reason)))})
		}
	}
	if len(hits.Rows) == 0 {
		return nil
	}
	remark := s.T("These do not count.")
	if more := len(hits.Rows) - listedUnverified; more > 0 {
		hits.Rows = hits.Rows[:listedUnverified]
		remark += " " + s.T("Not listed: %d more.", more)
	}
	return []block{{Table: hits}, {Text: toned(muted, remark)}}
}

func isWebAddress(location string) bool {
	address, err := url.Parse(location)
	return err == nil && (address.Scheme == "http" || address.Scheme == "https")
}

// withAddress adds a page's address, as a link unless it holds a hidden name.
func (s *scope) withAddress(l line, address string) line {
	readable, err := url.PathUnescape(address)
	if err != nil {
		readable = address
	}
	shown := s.names.inTexts.replace(readable)
	if l = l.with(small, shortened(oneLine(shown), 300)); shown == readable {
		l[len(l)-1].URL = address
	}
	return l
}

func (s *scope) rulesSection() section {
	rules := s.check.Rules
	var rows [][]line
	add := func(what, how string) {
		if how != "" {
			rows = append(rows, []line{plain(what), plain(how)})
		}
	}
	toggle := func(what string, counted bool) {
		if counted {
			add(what, s.T("Counted"))
		} else {
			add(what, s.T("Shown, but not counted"))
		}
	}
	toggle(s.T("Quoted and cited"), rules.CountQuotes)
	toggle(s.T("Bibliography"), rules.CountBibliography)
	if len(s.check.Templates) > 0 {
		toggle(s.T("The assignment's text"), rules.CountTemplate)
	} else {
		add(s.T("The assignment's text"), s.T("None was given, so it is counted wherever it was repeated"))
	}
	if s.anyShared() {
		toggle(s.T("Text that most of the class has"), !rules.ExcludeShared)
	}
	toggle(s.T("A student's own earlier work"), rules.CountOwnWork)
	if len(rules.Groups) > 0 {
		toggle(s.T("Matches inside a group"), rules.CountGroups)
	}
	if rules.MinWords > 0 {
		toggle(s.T("Matches under %d words", rules.MinWords), false)
	}
	sources, passages := s.excludedByHand()
	add(s.T("Excluded sources"), strings.Join(sources, "\n"))
	if passages > 0 {
		add(s.T("Passages excluded one by one"), s.Number(passages))
	}
	if s.student == nil {
		add(s.T("Declared groups"), s.sets(rules.Groups))
		add(s.T("Drafts by one student"), s.sets(rules.Drafts))
	}
	return section{Anchor: "rules", Title: s.T("Exclusions in force"), Listed: true, Blocks: []block{factTable(rows)}}
}

func (s *scope) anyShared() bool {
	return slices.ContainsFunc(s.scores, func(score result.Score) bool { return len(score.Submission.Shared) > 0 })
}

// excludedByHand returns the excluded sources that bear on this report, and counts its excluded passages.
func (s *scope) excludedByHand() (sources []string, passages int) {
	for _, ref := range s.check.Rules.ExcludedSources {
		source := s.check.Sources[ref.Source]
		switch {
		case source == nil:
		case s.student != nil:
			matched := slices.ContainsFunc(s.student.Matches, func(m result.Match) bool { return m.Source == ref.Source })
			if matched && (ref.Submission == "" || ref.Submission == s.student.ID) {
				sources = result.With(sources, s.sourceTitle(source), true)
			}
		case ref.Submission == "":
			sources = append(sources, s.sourceTitle(source))
		default:
			sources = append(sources, s.T("%s, only for %s", s.sourceTitle(source), s.nameOf(ref.Submission)))
		}
	}
	for _, ref := range s.check.Rules.ExcludedPassages {
		if s.student == nil || ref.Submission == s.student.ID {
			passages++
		}
	}
	return sources, passages
}

func (s *scope) sets(sets [][]string) string {
	var lines []string
	for _, set := range sets {
		var members []string
		for _, id := range set {
			members = append(members, s.nameOf(id))
		}
		lines = append(lines, joined(" · ", members...))
	}
	return joined("\n", lines...)
}

func (s *scope) recordSection(written time.Time) section {
	moment := func(t time.Time, version string) line {
		return plain(s.DateTime(t) + t.Format(" (UTC-07:00)") + " · " + joined(" ", "PeerDetect", oneLine(version)))
	}
	method := cmp.Or(s.check.Search.Algorithm, "default")
	if words := s.check.Search.MinWords; words > 0 {
		method = s.T("%s, with matches of at least %d words", method, words)
	}
	rows := [][]line{
		{plain(s.T("Identifier of the check")), plain(s.check.ID)},
		{plain(s.T("Date of the check")), moment(s.check.Created, s.check.Version)},
		{plain(s.T("Date of this report")), moment(written, s.options.Version)},
		{plain(s.T("Algorithm")), plain(method)},
	}
	for _, template := range s.check.Templates {
		rows = append(rows, []line{plain(s.T("The assignment's text")), withHash(plain(s.message(titleOf(template.Title, template.Label))), template.FileID)})
	}
	if s.student != nil {
		rows = append(s.fileRows(s.student), rows...)
	}
	if s.options.HideNames {
		rows = append(rows, []line{plain(s.T("Names")), plain(s.T("Hidden. In quoted text, [name] stands where a name was."))})
	}
	return section{Anchor: "record", Title: s.T("For the record"), Listed: true, Blocks: []block{factTable(rows)}}
}

func withHash(l line, id string) line {
	if id == "" {
		return l
	}
	return l.with(small, "SHA-256 "+id)
}

func (s *scope) legend() block {
	legend := &table{Columns: []column{{Width: 20}, {Width: 80}}}
	for _, kind := range []Kind{Verbatim, Reworded, Quoted, Estimated} {
		legend.Rows = append(legend.Rows, []line{{{Text: s.Kind(kind), Kind: kind, Source: 1}}, plain(s.Meaning(kind))})
	}
	legend.Rows = append(legend.Rows,
		[]line{{{Text: s.T("Not counted"), Kind: Verbatim, Faded: true}}, plain(s.T("Grey and unshaded: a match that an exclusion leaves out of the score."))},
		[]line{{badgeOf(1, false), badgeOf(2, false), badgeOf(3, false)}, plain(s.T("The source's number and colour in the list of sources."))},
	)
	return block{Table: legend}
}
