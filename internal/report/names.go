package report

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/result"
)

// names decides what a report may call each student and source. All text that comes from a
// check passes through it.
type names struct {
	submissions map[string]string // the alias of each hidden submission, by name
	sources     map[string]string // the alias of each hidden source, by id
	// inRemarks finds the names to hide in notes, reasons and titles; inTexts, in what students
	// and sources wrote. A report on one student leaves classmates who are not among its sources
	// out of its remarks even when it hides no names.
	inRemarks, inTexts *roll
	hiddenFiles        *strings.Replacer
}

func newNames(s *scope) *names {
	n := &names{submissions: map[string]string{}, sources: map[string]string{}, inRemarks: newRoll(s.T("name"))}
	shown := s.shownSubmissions()
	if n.inTexts = newRoll(s.T("name")); s.options.HideNames {
		n.inTexts = n.inRemarks
		n.giveAliases(s, shown)
	}
	var files []string
	for i := range s.check.Submissions {
		sub := &s.check.Submissions[i]
		for _, f := range sub.Files {
			if !shown[sub.Name] && path.Ext(f.Name) != "" {
				files = append(files, f.Name, "["+n.inRemarks.blank+"]")
			}
		}
		for _, name := range append([]string{sub.Name, sub.Author, sub.StudentID}, sub.Members...) {
			n.inRemarks.add(name, n.submissions[sub.Name], shown[sub.Name])
		}
	}
	if n.hiddenFiles = strings.NewReplacer(files...); !s.options.HideNames {
		return n
	}
	for _, source := range s.check.Sources {
		if source.Origin == result.Library || source.Origin == result.Community {
			n.inRemarks.add(source.Author, "", false)
			if looksLikeName(source.Title) {
				n.inRemarks.add(source.Title, "", false)
			}
		}
	}
	return n
}

// shownSubmissions returns the submissions that the report may name.
func (s *scope) shownSubmissions() map[string]bool {
	shown := map[string]bool{}
	if s.student == nil {
		for _, score := range s.scores {
			shown[score.Submission.Name] = !s.options.HideNames
		}
		return shown
	}
	shown[s.student.Name] = true
	for _, source := range s.scores[0].Sources {
		if source.Source.Origin == result.Batch && (!s.options.HideNames || source.OwnWork) {
			shown[source.Source.Title] = true
		}
	}
	return shown
}

// giveAliases numbers students in the report's own order, which tells nothing of their names.
// Documents in a library or community lose their titles too: most are past students' work,
// named after them in ways that cannot be told from a title.
func (n *names) giveAliases(s *scope, shown map[string]bool) {
	student := func(name string) string {
		if !shown[name] && n.submissions[name] == "" {
			n.submissions[name] = s.T("Student %d", len(n.submissions)+1)
		}
		return n.submissions[name]
	}
	for _, score := range s.scores {
		student(score.Submission.Name)
	}
	documents := 0
	for _, score := range s.scores {
		for _, match := range score.Sources {
			switch source := match.Source; {
			case source.Origin == result.Web || n.sources[source.ID] != "" || s.student != nil && match.OwnWork:
			case source.Origin == result.Batch:
				n.sources[source.ID] = student(source.Title)
			default:
				documents++
				n.sources[source.ID] = s.T("Document %d", documents)
			}
		}
	}
}

func (n *names) submission(name string) string {
	if alias := n.submissions[name]; alias != "" {
		return alias
	}
	return oneLine(name)
}

func (n *names) hides(source *result.Source) bool { return n.sources[source.ID] != "" }

// sourceTitle names a source, and says so when the match with it is only an estimate.
func (s *scope) sourceTitle(source *result.Source) string {
	title := s.names.sources[source.ID]
	if title == "" {
		if title = cmp.Or(s.Title(source), path.Base(source.Location)); source.Origin != result.Batch {
			title = s.names.inTexts.replace(title)
		}
	}
	if title = shortened(oneLine(title), 200); source.Estimated {
		return s.T("%s (estimated)", title)
	}
	return title
}

// file names one of a submission's files. Students name their files after themselves in too
// many ways for a hidden one to keep more than its place and type.
func (s *scope) file(sub *result.Submission, name string) string {
	if s.names.submissions[sub.Name] == "" {
		return oneLine(s.names.inTexts.replace(name))
	}
	place := slices.IndexFunc(sub.Files, func(f result.File) bool { return f.Name == name })
	extension := path.Ext(name)
	if len(extension) > len(".docx") {
		extension = ""
	}
	return s.T("hidden-%d", place+1) + s.names.remark(extension)
}

// remark returns a note, reason or title on one line, without the names that are hidden.
func (n *names) remark(text string) string {
	return oneLine(n.inRemarks.replace(n.hiddenFiles.Replace(text)))
}
