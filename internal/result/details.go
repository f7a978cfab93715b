package result

import (
	"fmt"
	"slices"
	"time"

	"github.com/peerdetect/peerdetect/internal/message"
)

// Details is what a file says of itself. Anyone can change it, so it never bears on a score.
type Details struct {
	Author         string    `json:"author,omitempty"`
	LastEditor     string    `json:"last_editor,omitempty"`
	Program        string    `json:"program,omitempty"`
	Created        time.Time `json:"created,omitzero"`
	Modified       time.Time `json:"modified,omitzero"`
	EditingMinutes int       `json:"editing_minutes,omitempty"`
	// Marks are hashes of what a file gets when it is made or saved, and keeps in all its copies.
	Marks []string `json:"marks,omitempty"`
}

// Fact is one detail of a file, with the ordinary reasons for which it may look odd.
type Fact struct {
	Name        *message.Message
	Value       string    // empty for a date
	Time        time.Time // set for a date
	Personal    bool      // it may be somebody's name
	Explanation *message.Message
}

// Facts lists the details that are known.
func (d *Details) Facts() []Fact {
	if d == nil {
		return nil
	}
	editing := ""
	if d.EditingMinutes > 0 {
		editing = fmt.Sprintf("%d h %02d min", d.EditingMinutes/60, d.EditingMinutes%60)
	}
	return slices.DeleteFunc([]Fact{
		{Name: message.New("detail-author"), Value: d.Author, Personal: true, Explanation: message.New("about-detail-author")},
		{Name: message.New("detail-last-editor"), Value: d.LastEditor, Personal: true, Explanation: message.New("about-detail-last-editor")},
		{Name: message.New("detail-program"), Value: d.Program, Explanation: message.New("about-detail-program")},
		{Name: message.New("detail-created"), Time: d.Created, Explanation: message.New("about-detail-created")},
		{Name: message.New("detail-modified"), Time: d.Modified, Explanation: message.New("about-detail-modified")},
		{Name: message.New("detail-editing-time"), Value: editing, Explanation: message.New("about-detail-editing-time")},
	}, func(f Fact) bool { return f.Value == "" && f.Time.IsZero() })
}

// AboutCommonOrigin says what CommonOrigins means, and what it does not.
func AboutCommonOrigin() *message.Message { return message.New("about-common-origin") }

// CommonOrigins returns, for each submission that began as one file with another student's, the
// fewest submissions that have one of its marks, itself included. The marks of a template do not
// count, nor do those that most of the class has, whose file was handed out to it.
func CommonOrigins(c *Check) map[string][]*Submission {
	students, class := newAuthorship(c).students, map[string]bool{}
	holders := map[string][]*Submission{}
	for i := range c.Submissions {
		s := &c.Submissions[i]
		for _, mark := range s.marks() {
			if held := holders[mark]; len(held) == 0 || held[len(held)-1] != s {
				holders[mark], class[students.find(s.ID)] = append(held, s), true
			}
		}
	}
	for _, template := range c.Templates {
		for i := 0; template.Details != nil && i < len(template.Details.Marks); i++ {
			delete(holders, template.Details.Marks[i])
		}
	}
	for mark, held := range holders {
		distinct := map[string]bool{}
		for i := 0; len(held) > 1 && i < len(held); i++ {
			distinct[students.find(held[i].ID)] = true
		}
		if len(distinct) < 2 || IsMostOfClass(len(distinct), len(class)) {
			delete(holders, mark)
		}
	}
	origins := map[string][]*Submission{}
	for i := range c.Submissions {
		s := &c.Submissions[i]
		for _, mark := range s.marks() {
			if held := holders[mark]; held != nil && (origins[s.ID] == nil || len(held) < len(origins[s.ID])) {
				origins[s.ID] = held
			}
		}
	}
	return origins
}

func (s *Submission) marks() (marks []string) {
	for _, file := range s.Files {
		if file.Details != nil {
			marks = append(marks, file.Details.Marks...)
		}
	}
	return marks
}
