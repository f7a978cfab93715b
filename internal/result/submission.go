package result

import (
	"slices"
	"time"
)

// Submission is what one student or group handed in.
type Submission struct {
	Name      string    `json:"name"`
	Author    string    `json:"author,omitempty"`     // the student's name, where an archive gives it
	StudentID string    `json:"student_id,omitempty"` // the same for all of one student's attempts
	Members   []string  `json:"members,omitempty"`
	Attempt   int       `json:"attempt,omitempty"`
	Date      time.Time `json:"date,omitzero"`
	Files     []File    `json:"files"`
	// Text is nil when no file could be read; Reason then says why, and there is no score.
	Text *Text `json:"text"`
	// Reason says why some or all of the files were not read.
	Reason  string  `json:"reason,omitempty"`
	Words   int     `json:"words"`
	Flags   []Flag  `json:"flags,omitempty"`
	Matches []Match `json:"matches,omitempty"`
	// Shared is the text that most of the class has too. It is offered as a template.
	Shared []Span `json:"shared,omitempty"`
}

// Checked reports whether the submission was compared, and so has a score.
func (s *Submission) Checked() bool { return s.Text != nil }

// Incomplete reports whether some of what was handed in went unread.
func (s *Submission) Incomplete() bool {
	return s.Reason != "" || slices.ContainsFunc(s.Flags, func(f Flag) bool { return f.Kind == PagesWithoutText && f.Text == "" })
}

// File is one file of a submission.
type File struct {
	Name   string `json:"name"`
	Path   string `json:"path"`
	ID     string `json:"id,omitempty"`     // hex SHA-256 of its bytes
	Reason string `json:"reason,omitempty"` // why it was not read
	OCR    bool   `json:"ocr,omitempty"`
}

// FlagKind names something odd about a file.
type FlagKind string

// The kinds of flag.
const (
	HiddenText         FlagKind = "hidden-text"
	ReplacedCharacters FlagKind = "replaced-characters"
	PagesWithoutText   FlagKind = "pages-without-text"
)

// Flag points to something in a file that a person should look at.
type Flag struct {
	Kind   FlagKind `json:"kind"`
	File   string   `json:"file"`
	Page   int      `json:"page,omitempty"`
	Offset int      `json:"offset"`         // in the submission's text
	Text   string   `json:"text,omitempty"` // for a page that is a picture, the start of what OCR read there
}

// Source is a document that a submission shares text with.
type Source struct {
	ID       string `json:"id"` // see SourceID
	Origin   Origin `json:"origin"`
	Title    string `json:"title"`    // for a classmate's work, that submission's name
	Location string `json:"location"` // a path, a URL, or a community and key
	Author   string `json:"author,omitempty"`
	Class    string `json:"class,omitempty"`
	Date     string `json:"date,omitempty"`
	FileID   string `json:"file_id,omitempty"` // hex SHA-256 of the original file
	Owner    string `json:"owner,omitempty"`   // the colleague who published it: whom to ask
	// Estimated is set when only fingerprints were compared; Reason says why.
	Estimated bool   `json:"estimated,omitempty"`
	Reason    string `json:"reason,omitempty"`
	Text      *Text  `json:"text"` // nil for an estimate
}

// SourceID names a source within a check. The name is a submission's name, a file's id or a URL.
func SourceID(origin Origin, name string) string { return string(origin) + ":" + name }

// Match is all that one submission shares with one source.
type Match struct {
	Source   string    `json:"source"`
	Passages []Passage `json:"passages"` // in order, never overlapping in the submission
}

// Credit says how the student marked a passage as someone else's.
type Credit string

// The kinds of credit.
const (
	CreditNone        Credit = "none"
	CreditCited       Credit = "cited"
	CreditQuoted      Credit = "quoted"
	CreditQuotedCited Credit = "quoted-cited"
)

// Passage is a stretch of a submission found in a source. What the aligner finds is cut
// wherever its credit or role changes, so each Passage counts whole or not at all.
type Passage struct {
	Span
	Source Span `json:"in_source"` // empty for an estimate
	// FirstWord and Words place the passage among the submission's words.
	FirstWord int `json:"first_word"`
	Words     int `json:"words"`
	// Whole is the number of words before the cutting. Short matches are judged by it.
	Whole        int    `json:"whole"`
	Reworded     bool   `json:"reworded,omitempty"`
	Credit       Credit `json:"credit"`
	Bibliography bool   `json:"bibliography,omitempty"`
	Template     bool   `json:"template,omitempty"`
	Shared       bool   `json:"shared,omitempty"`
}

// Kind returns "verbatim" or "reworded".
func (p Passage) Kind() string {
	if p.Reworded {
		return "reworded"
	}
	return "verbatim"
}
