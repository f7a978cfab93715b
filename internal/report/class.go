package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/peerdetect/peerdetect/internal/result"
)

const (
	listedPairs = 30
	// A class's HTML holds every full text while they come to no more than this.
	classTextBytes = 4 << 20
)

func (s *scope) classReport(conditions []section, format Format) []section {
	sections := []section{
		{Anchor: "summary", Title: s.T("Summary"), Listed: true, Blocks: s.classSummary()},
		{Anchor: "students", Title: s.T("Students"), Listed: true, Blocks: []block{s.classTable()}},
	}
	if len(s.judged.Links) > 0 {
		sections = append(sections, s.clusterSection())
	}
	sections = append(sections, conditions...)
	sections = append(sections, section{Anchor: "legend", Title: s.T("How passages are marked"), Blocks: []block{s.legend()}})
	size := 0
	for _, score := range s.scores {
		if len(score.Sources) > 0 {
			size += len(score.Submission.Text.Content)
		}
	}
	for i, e := range s.exhibits(format == HTML && size <= classTextBytes) {
		head := section{
			Anchor: studentAnchor(i), Title: shortened(s.names.submission(e.score.Submission.Name), 200),
			Links: s.neighbours(i, len(s.scores), studentAnchor), Blocks: e.summary(),
		}
		head.Links = append(head.Links, run{Text: s.T("All students"), Link: "students"})
		head.Blocks = slices.Concat(head.Blocks, e.sourceBlocks(), []block{factTable(s.fileRows(e.score.Submission))})
		head.Blocks = append(head.Blocks, e.pairBlocks()...)
		if sections = append(sections, head); e.withText {
			sections = append(sections, section{Anchor: head.Anchor + "-text", Title: s.T("Full text"), Minor: true, Blocks: e.fullText()})
		}
	}
	return sections
}

// neighbours links to the items before and after one.
func (s *scope) neighbours(i, count int, anchor func(int) string) line {
	var links line
	if i > 0 {
		links = append(links, run{Text: s.T("Previous"), Link: anchor(i - 1)})
	}
	if i+1 < count {
		links = append(links, run{Text: s.T("Next"), Link: anchor(i + 1)})
	}
	return links
}

func (s *scope) classSummary() []block {
	blocks := []block{{Text: toned(strong, s.Caveat())}}
	unread, partly := 0, 0
	for _, score := range s.scores {
		if !score.Submission.Checked() {
			unread++
		} else if score.Submission.Incomplete() {
			partly++
		}
	}
	var gaps line
	if unread > 0 {
		gaps = gaps.with("", s.N("One submission could not be read, and has no score.", "%d submissions could not be read, and have no score.", unread))
	}
	if partly > 0 {
		gaps = gaps.with("", s.N("One submission was read only in part, so its score may be too low.",
			"%d submissions were read only in part, so their scores may be too low.", partly))
	}
	if gaps = s.withSearchGaps(gaps); len(gaps) > 0 {
		blocks = append(blocks, block{Notice: gaps})
	}
	return append(blocks, block{Text: toned(muted, s.T("Number of submissions by similarity"))}, block{Histogram: s.histogram()})
}

// withSearchGaps adds the warnings that bear on every score.
func (s *scope) withSearchGaps(gaps line) line {
	for _, stage := range s.check.Stages {
		if stage.Status != result.Complete && stage.Status != result.Skipped {
			gaps = gaps.with("", s.T("%s: %s. A score may be too low, and is marked +.", s.Origin(stage.Name), strings.ToLower(s.Status(stage.Status))))
		}
	}
	if !s.check.Compared() && !s.check.SearchIncomplete() {
		gaps = gaps.with("", s.T("There was nothing to compare with, so there is no score."))
	}
	if s.anyShared() && !s.check.Rules.ExcludeShared {
		gaps = gaps.with("", s.T("Some of the counted text is in most of the class's submissions. If it is the assignment's own, it should be excluded."))
	}
	return gaps
}

func (s *scope) histogram() []bar {
	bars := make([]bar, 11)
	for i := range 10 {
		bars[i].Label = fmt.Sprintf("%d–%d%%", 10*i, 10*i+9+i/9)
	}
	bars[10] = bar{Label: s.T("No score"), Gap: true}
	tallest := 1
	for i := range s.scores {
		score, bin := &s.scores[i], 10
		if score.Similarity > 0 || scoreIsWhole(s.check, score) {
			bin = min(int(score.Similarity*100+0.5)/10, 9)
		}
		bars[bin].Count++
		tallest = max(tallest, bars[bin].Count)
	}
	for i := range bars {
		bars[i].Height = 100 * float64(bars[i].Count) / float64(tallest)
	}
	return bars
}

func (s *scope) classTable() block {
	t := &table{pageTitle: s.T("Page"), Columns: []column{
		{Title: s.T("Student"), Width: 27}, {Title: s.T("Similarity"), Width: 15, Right: true},
		{Title: s.T("Main source"), Width: 35}, {Title: s.T("Remarks"), Width: 23},
	}}
	for i := range s.scores {
		score := &s.scores[i]
		sub, share := score.Submission, toned(strong, s.Share(s.check, score))
		if !scoreIsWhole(s.check, score) {
			share[0].Tone = warning
		}
		var source, remarks line
		if score.Similarity > 0 {
			main := score.Sources[0]
			source = line{{Text: shortened(s.sourceTitle(main.Source), 70)}, {Text: " · " + s.Origin(main.Source.Origin) + ", " + s.Percent(main.Similarity), Tone: muted}}
		}
		if !sub.Checked() {
			source = toned(muted, shortened(strings.Join(s.unread(sub), " "), 200))
		} else if sub.Incomplete() {
			remarks = remarks.with(warning, s.standing(sub))
		}
		if remarks = remarks.with(warning, strings.Join(s.oddities(score), "\n")); score.Reviewed {
			remarks = remarks.with("", s.T("Reviewed"))
		}
		t.Rows = append(t.Rows, []line{{s.studentLink(i)}, share, source, remarks})
	}
	return block{Table: t}
}

func (s *scope) studentLink(index int) run {
	return run{Text: shortened(s.names.submission(s.scores[index].Submission.Name), 100), Link: studentAnchor(index)}
}

// clusterSection lists names by score, since their alphabetical order would tell hidden ones apart.
func (s *scope) clusterSection() section {
	clusters := &table{Columns: []column{{Title: s.T("Cluster"), Width: 16}, {Title: s.T("Students who share text"), Width: 84}}}
	for i := range s.judged.Clusters {
		clusters.Rows = append(clusters.Rows, []line{plain(strconv.Itoa(i + 1)), nil})
	}
	numbers, index := s.clusterNumbers(), map[string]int{}
	for i, score := range s.scores {
		index[score.Submission.Name] = i
		if n := numbers[score.Submission.Name]; n > 0 {
			members := &clusters.Rows[n-1][1]
			if len(*members) > 0 {
				*members = append(*members, run{Text: " · "})
			}
			*members = append(*members, s.studentLink(i))
		}
	}
	pairs := &table{Columns: []column{
		{Title: s.T("Closest pairs"), Width: 37}, {Title: s.T("Shares text with"), Width: 37}, {Title: s.T("Share of the first"), Width: 26, Right: true},
	}}
	links := s.judged.Links
	for _, link := range links[:min(len(links), listedPairs)] {
		pairs.Rows = append(pairs.Rows, []line{{s.studentLink(index[link.A])}, {s.studentLink(index[link.B])}, plain(s.Percent(link.Similarity))})
	}
	remark := s.T("Students may share text because each took it from the same source.")
	if more := len(links) - listedPairs; more > 0 {
		remark = s.T("Not listed: %d more.", more) + " " + remark
	}
	return section{Anchor: "clusters", Title: s.T("Clusters"), Listed: true, Blocks: []block{{Table: clusters}, {Table: pairs}, {Text: toned(muted, remark)}}}
}
