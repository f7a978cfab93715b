// Package format1 reads the checks that format 1 stored, for their migration. A check comes out
// with the evidence, scores and notes that it had.
package format1

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
)

// The types below give the fields that differ from today's, and inherit the rest.

type check struct {
	result.Check
	Stages      []stage            `json:"stages"`
	Templates   []source           `json:"templates"`
	Submissions []submission       `json:"submissions"`
	Sources     map[string]*source `json:"sources"`
}

type stage struct {
	result.Stage
	Detail     string `json:"detail"`
	Unverified []struct {
		result.Unverified
		Reason string `json:"reason"`
	} `json:"unverified"`
}

type source struct {
	result.Source
	Reason string `json:"reason"`
}

type submission struct {
	result.Submission
	Author    string   `json:"author"`
	StudentID string   `json:"student_id"`
	Members   []string `json:"members"`
	Reason    string   `json:"reason"`
	Files     []struct {
		result.File
		Reason string `json:"reason"`
	} `json:"files"`
}

// ids gives today's id for a submission's name, by which format 1 knew it.
type ids map[string]string

func (known ids) source(id string) string {
	if name, ok := strings.CutPrefix(id, result.SourceID(result.Batch, "")); ok {
		return result.SourceID(result.Batch, cmp.Or(known[name], result.SubmissionID(name, nil)))
	}
	return id
}

func (known ids) all(names []string) []string {
	var all []string
	for _, name := range names {
		if known[name] != "" {
			all = append(all, known[name])
		}
	}
	return all
}

// Check converts a check's stored evidence and rules. Its texts have no content.
func Check(name string, evidence, rules []byte) (*result.Check, error) {
	var old check
	if err := cmp.Or(json.Unmarshal(evidence, &old), json.Unmarshal(rules, &old.Rules)); err != nil {
		return nil, err
	}
	own := ownWork(&old)
	c, known := &old.Check, ids{}
	c.Name, c.Revision, c.Sources = name, 1, map[string]*result.Source{}
	for _, s := range old.Submissions {
		c.Submissions = append(c.Submissions, s.converted())
		known[s.Name] = c.Submissions[len(c.Submissions)-1].ID
	}
	for _, s := range old.Sources {
		converted := s.converted(known)
		c.Sources[converted.ID] = converted
	}
	for _, template := range old.Templates {
		c.Templates = append(c.Templates, *template.converted(known))
	}
	for _, s := range c.Submissions {
		for m := range s.Matches {
			s.Matches[m].Source = known.source(s.Matches[m].Source)
		}
	}
	for _, s := range old.Stages {
		c.Stages = append(c.Stages, s.converted(known))
	}
	convertRules(&c.Rules, known)
	c.DropStrayRules()
	keepOwnWork(c, old.Submissions, own)
	return c, nil
}

func (s stage) converted(known ids) result.Stage {
	stage := s.Stage
	stage.Detail = sentence(s.Detail)
	for _, hit := range s.Unverified {
		hit.Unverified.Reason, hit.Submissions = sentence(hit.Reason), known.all(hit.Submissions)
		stage.Unverified = append(stage.Unverified, hit.Unverified)
	}
	return stage
}

func (s source) converted(known ids) *result.Source {
	converted := s.Source
	converted.ID, converted.Reason = known.source(s.ID), sentence(s.Reason)
	if s.Origin == result.Batch && !s.Estimated {
		converted.Submission = known[s.Title]
	}
	return &converted
}

func (s submission) converted() result.Submission {
	converted := s.Submission
	converted.Reason, converted.Series = sentence(s.Reason), s.StudentID
	for _, file := range s.Files {
		file.File.Reason = sentence(file.Reason)
		converted.Files = append(converted.Files, file.File)
	}
	converted.ID = result.SubmissionID(s.Name, converted.Files)
	for _, member := range s.Members {
		converted.Group, converted.People = s.Author, append(converted.People, person.Person{Name: member})
	}
	if len(s.Members) == 0 && s.Author != "" {
		student := person.Person{Name: s.Author}
		// An LMS's student id was SYSTEM:…:ACCOUNT.
		if system, _, _ := strings.Cut(s.StudentID, ":"); slices.Contains([]string{person.Moodle, person.Canvas, person.Blackboard}, system) {
			student.System, student.Account = system, s.StudentID[strings.LastIndex(s.StudentID, ":")+1:]
		}
		converted.People = []person.Person{student}
	}
	return converted
}

func convertRules(r *result.Rules, known ids) {
	convert := func(ref *result.Ref) {
		if ref.Source = known.source(ref.Source); ref.Submission != "" {
			ref.Submission = cmp.Or(known[ref.Submission], "unknown")
		}
	}
	for _, refs := range [][]result.Ref{r.ExcludedSources, r.ExcludedPassages, r.OwnWork} {
		for i := range refs {
			convert(&refs[i])
		}
	}
	for i := range r.Notes {
		convert(&r.Notes[i].Passage)
	}
	for _, sets := range [][][]string{r.Drafts, r.Groups} {
		for i := range sets {
			sets[i] = known.all(sets[i])
		}
	}
	r.Reviewed = known.all(r.Reviewed)
}
