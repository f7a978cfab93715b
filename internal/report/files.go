package report

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
	"github.com/peerdetect/peerdetect/internal/result"
)

// This file tells of the files themselves: what they say of their making, and which were skipped.
// None of it bears on a score, and none of it goes to a student.

const listedSkipped, detailedFiles = 100, 3

// forStaff reports whether a report may hold more of other people than a student is given.
func (s *scope) forStaff() bool {
	return !s.options.HideNames && !s.options.Form.isOnOneWork()
}

// fileSections returns those that have anything to say.
func (s *scope) fileSections() []doc.Section {
	var details []doc.Block
	if s.student != nil && s.options.Form == Board {
		details = s.detailBlocks()
	}
	if !s.options.Form.isOnOneWork() {
		details = append(details, s.commonOriginBlocks()...)
	}
	sections := []doc.Section{{Anchor: "details", Title: s.T("File details"), Blocks: details}}
	if s.student == nil || len(s.check.Submissions) == 1 && s.options.Form == Board {
		sections = append(sections, doc.Section{Anchor: "skipped", Title: s.T("Skipped files"), Blocks: s.skippedBlocks()})
	}
	return slices.DeleteFunc(sections, func(section doc.Section) bool { return len(section.Blocks) == 0 })
}

func (s *scope) detailBlocks() []doc.Block {
	var blocks []doc.Block
	for _, f := range s.student.Files {
		t := &doc.Table{Columns: []doc.Column{{Title: shortened(s.file(s.student, f.Name), 60), Width: 22}, {Width: 26}, {Title: s.T("How to read this"), Width: 52}}}
		for _, fact := range f.Details.Facts() {
			value := shortened(oneLine(s.names.inTexts.Replace(fact.Value)), 120)
			if !fact.Time.IsZero() {
				value = s.DateTime(fact.Time)
			}
			if !fact.Personal || s.forStaff() {
				t.Rows = append(t.Rows, []doc.Line{doc.Plain(capitalised(s.Message(fact.Name))), doc.Plain(value), doc.Toned(doc.Small, sentence(s.Message(fact.Explanation)))})
			}
		}
		if len(t.Rows) > 0 {
			blocks = append(blocks, doc.Block{Table: t})
		}
	}
	return append(slices.Clone(blocks[:min(len(blocks), detailedFiles)]), s.notListed(len(blocks)-detailedFiles)...)
}

// commonOriginBlocks lists each set of submissions that began as one file. A report on one
// student names only those who are among its sources.
func (s *scope) commonOriginBlocks() []doc.Block {
	origins, index := result.CommonOrigins(s.check), s.scoreIndex()
	t := &doc.Table{Columns: []doc.Column{{Title: s.T("Began as one file"), Width: 100}}}
	seen := map[**result.Submission]bool{} // the sets are shared, so the first element's address tells one
	for _, score := range s.scores {
		set := origins[score.Submission.ID]
		if len(set) == 0 || seen[&set[0]] {
			continue
		}
		seen[&set[0]] = true
		named := slices.DeleteFunc(slices.Clone(set), func(sub *result.Submission) bool { return !s.names.shown[sub.ID] && s.names.submissions[sub.ID] == "" })
		slices.SortStableFunc(named, func(a, b *result.Submission) int { return index[a.ID] - index[b.ID] }) // not by their hidden names
		var names []string
		for _, sub := range named[:min(len(named), namedHolders)] {
			names = append(names, shortened(s.names.submission(sub), 100))
		}
		text := strings.Join(names, " · ")
		if more := len(set) - len(names); more > 0 {
			text += " " + s.AndOthers(more)
		}
		t.Rows = append(t.Rows, []doc.Line{doc.Plain(text)})
	}
	if len(t.Rows) == 0 {
		return nil
	}
	return []doc.Block{{Table: t}, {Text: doc.Toned(doc.Muted, sentence(s.Message(result.AboutCommonOrigin())))}}
}

func (s *scope) skippedBlocks() []doc.Block {
	skipped := s.check.Skipped
	switch {
	case len(skipped) == 0:
		return nil
	case !s.forStaff():
		return []doc.Block{{Text: doc.Plain(s.N("One file came with the class and was not checked.", "%d files came with the class and were not checked.", len(skipped)))}}
	}
	t := &doc.Table{Columns: []doc.Column{{Title: s.T("File, not checked"), Width: 60}, {Title: s.T("Why not"), Width: 40}}}
	for _, f := range skipped[:min(len(skipped), listedSkipped)] {
		// Its folder tells whose it is. The rest of the path is this computer's.
		name := filepath.Join(filepath.Base(filepath.Dir(f.Path)), filepath.Base(f.Path))
		t.Rows = append(t.Rows, []doc.Line{doc.Plain(shortened(oneLine(name), 200)), doc.Plain(sentence(s.message(f.Reason)))})
	}
	return append([]doc.Block{{Table: t}}, s.notListed(len(skipped)-listedSkipped)...)
}
