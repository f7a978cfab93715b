package report

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/report/internal/roll"
	"github.com/peerdetect/peerdetect/internal/result"
)

// names decides what a report may call each student and source. All text that comes from a
// check passes through it.
type names struct {
	byID        map[string]*result.Submission
	shown       map[string]bool   // the submissions that may be named, by id
	submissions map[string]string // the alias of each hidden submission, by id
	sources     map[string]string // the alias of each hidden source, by id
	bystanders  map[string]bool   // sources, by id; see isBystander
	// inRemarks finds the names to hide in notes, reasons and titles; inTexts, in what students
	// and sources wrote. A report on one student leaves classmates who are not among its sources
	// out of its remarks even when it hides no names.
	inRemarks, inTexts *roll.Roll
	hiddenFiles        *strings.Replacer
}

func newNames(s *scope) *names {
	n := &names{byID: submissionsByID(s.check), submissions: map[string]string{}, sources: map[string]string{}, inRemarks: roll.New(s.T("name"))}
	n.bystanders = map[string]bool{}
	for i := 0; s.student != nil && i < len(s.scores[0].Sources); i++ {
		if source := &s.scores[0].Sources[i]; s.isBystander(source) {
			n.bystanders[source.Source.ID], n.sources[source.Source.ID] = true, s.T("Another student's work")
		}
	}
	shown := s.shownSubmissions()
	n.shown = shown
	if n.inTexts = roll.New(s.T("name")); s.options.HideNames {
		n.inTexts = n.inRemarks
		n.giveAliases(s, shown)
	}
	var files []string
	for i := range s.check.Submissions {
		sub := &s.check.Submissions[i]
		for _, f := range sub.Files {
			if !shown[sub.ID] && path.Ext(f.Name) != "" {
				files = append(files, f.Name, "["+n.inRemarks.Blank+"]")
			}
		}
		known := []string{sub.Name, sub.Group}
		for _, p := range sub.People {
			known = append(known, p.Name, p.Account)
		}
		for _, name := range known {
			n.inRemarks.Add(name, n.submissions[sub.ID], shown[sub.ID])
		}
	}
	if n.hiddenFiles = strings.NewReplacer(files...); !s.options.HideNames {
		return n
	}
	for _, source := range s.check.Sources {
		if source.Finding == nil && (source.Origin == result.Library || source.Origin == result.Community) && !s.isPublic(source) {
			n.inRemarks.Add(source.Author, "", false)
			for _, p := range source.People {
				n.inRemarks.Add(p.Name, "", false)
				n.inRemarks.Add(p.Account, "", false)
			}
			if roll.LooksLikeName(source.Title) {
				n.inRemarks.Add(source.Title, "", false)
			}
		}
	}
	n.hideCovers(s)
	return n
}

// hideCovers puts on the roll those whom only their own text names, such as the author of essay3.docx.
func (n *names) hideCovers(s *scope) {
	read := map[string]bool{}
	hide := func(text *result.Text, alias string) {
		if text == nil || alias == "" || read[text.ID] {
			return
		}
		read[text.ID] = true
		for _, part := range text.Parts {
			for _, name := range person.NamesOnCover(text.Slice(part.Span)) {
				if !n.inRemarks.Has(name) {
					n.inRemarks.Add(name, "", false)
				}
			}
		}
	}
	for _, score := range s.scores {
		hide(score.Submission.Text, n.submissions[score.Submission.ID])
		for _, match := range score.Sources {
			hide(match.Source.Text, n.sources[match.Source.ID])
		}
	}
}

// isPublic reports whether a source is open to anyone, so that a student may be told what it is.
// A work that one of the class has deposited would give away who they are.
func (s *scope) isPublic(source *result.Source) bool {
	return source.Link != "" && !slices.ContainsFunc(s.check.Submissions, func(sub result.Submission) bool {
		return source.Author != "" && slices.ContainsFunc(append(person.Names(sub.People), sub.Name), func(name string) bool { return person.Mentions(source.Author, name) })
	})
}

func submissionsByID(c *result.Check) map[string]*result.Submission {
	byID := make(map[string]*result.Submission, len(c.Submissions))
	for i := range c.Submissions {
		byID[c.Submissions[i].ID] = &c.Submissions[i]
	}
	return byID
}

// isBystander reports whether a source is another student's work that a report on one student has
// no reason to name: nothing of it counts or, unless the board must weigh it, it adds nothing to
// a better source.
func (s *scope) isBystander(score *result.SourceScore) bool {
	source := score.Source
	if source.Origin != result.Batch && !source.Student || source.Finding != nil || score.OwnWork || score.Group {
		return false
	}
	return score.Similarity == 0 || score.Under != nil && s.options.Form != Board
}

// shownSubmissions returns the ids of the submissions that the report may name.
func (s *scope) shownSubmissions() map[string]bool {
	shown := map[string]bool{}
	if s.student == nil {
		for _, score := range s.scores {
			shown[score.Submission.ID] = !s.options.HideNames
		}
		return shown
	}
	shown[s.student.ID] = true
	for _, source := range s.scores[0].Sources {
		if source.Source.Submission != "" && (!s.options.HideNames || source.OwnWork) && !s.isBystander(&source) {
			shown[source.Source.Submission] = true
		}
	}
	return shown
}

// giveAliases numbers students in the report's own order, which tells nothing of their names.
// Documents in a library or community lose their titles too: most are past students' work,
// named after them in ways that cannot be told from a title.
func (n *names) giveAliases(s *scope, shown map[string]bool) {
	student := func(id string) string {
		if !shown[id] && n.submissions[id] == "" {
			n.submissions[id] = s.T("Student %d", len(n.submissions)+1)
		}
		return n.submissions[id]
	}
	for _, score := range s.scores {
		student(score.Submission.ID)
	}
	documents := 0
	hide := func(source *result.Source) {
		switch {
		case source.Origin == result.Web || source.Finding != nil || n.sources[source.ID] != "":
		case source.Submission != "":
			n.sources[source.ID] = student(source.Submission)
		default:
			documents++
			n.sources[source.ID] = s.T("Document %d", documents)
		}
	}
	for _, score := range s.scores {
		for _, match := range score.Sources {
			if match.OwnWork && s.student == nil || !match.OwnWork && !s.isPublic(match.Source) {
				hide(match.Source)
			}
		}
	}
	if s.student != nil {
		return // its report names no holder of a finding
	}
	for _, f := range s.judged.Findings {
		for _, holder := range f.Elsewhere {
			if !s.isPublic(holder) {
				hide(holder)
			}
		}
	}
}

func (n *names) submission(sub *result.Submission) string {
	return cmp.Or(n.submissions[sub.ID], oneLine(sub.Name))
}

// nameOf names the submission with an id, if the check holds it.
func (s *scope) nameOf(id string) string {
	if sub := s.names.byID[id]; sub != nil {
		return s.names.submission(sub)
	}
	return ""
}

func (n *names) hides(source *result.Source) bool { return n.sources[source.ID] != "" }

// sourceTitle names a source, and says so when the match with it is only an estimate.
func (s *scope) sourceTitle(source *result.Source) string {
	title := s.names.sources[source.ID]
	if title == "" {
		own := titleOf(cmp.Or(source.Title, path.Base(source.Location)), source.Label)
		if source.Origin != result.Batch || source.Finding != nil {
			own = own.Rewritten(s.names.inTexts.Replace)
		}
		title = s.Message(own)
	}
	if title = shortened(oneLine(title), 200); source.Estimated {
		return s.T("%s (estimated)", title)
	}
	return title
}

// file names one of a submission's files. Students name their files after themselves in too
// many ways for a hidden one to keep more than its place and type.
func (s *scope) file(sub *result.Submission, name string) string {
	if s.names.submissions[sub.ID] == "" {
		return oneLine(s.names.inTexts.Replace(name))
	}
	place := slices.IndexFunc(sub.Files, func(f result.File) bool { return f.Name == name })
	extension := path.Ext(name)
	if len(extension) > len(".docx") {
		extension = ""
	}
	return s.T("hidden-%d", place+1) + s.names.remark(extension)
}

// message translates a message, without the hidden names in the user's words that it holds.
func (s *scope) message(m *message.Message) string { return s.Message(m.Rewritten(s.names.remark)) }

// remark returns a note, reason or title on one line, without the names that are hidden.
func (n *names) remark(text string) string {
	return oneLine(n.inRemarks.Replace(n.hiddenFiles.Replace(text)))
}
