package result

import (
	"strings"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/person"
)

// Source is a document that a submission shares text with.
type Source struct {
	ID     string `json:"id"` // see SourceID
	Origin Origin `json:"origin"`
	Title  string `json:"title"` // for a classmate's work, that submission's name
	// Label stands for the Title in a view where the program, not a user, chose the words.
	Label    *message.Message `json:"label,omitempty"`
	Location string           `json:"location"`           // a path, a URL, or a community and key
	Document string           `json:"document,omitempty"` // the id of the library's document that this is
	// Link is the public page of a work from a repository or an encyclopedia, of which no file is kept.
	Link string `json:"link,omitempty"`
	// Collection is the name of that repository or encyclopedia, where it is in the library.
	Collection string `json:"collection,omitempty"`
	// Among is how many documents it was picked from, where they are enough for one to be near in
	// meaning by chance. Beyond the words that it shares, it must then be nearer than that.
	Among int `json:"among,omitempty"`
	// Submission is the id of the classmate's work that this is.
	Submission string `json:"submission,omitempty"`
	Author     string `json:"author,omitempty"`
	// People are the authors of a library document, by whom it is known as a student's own.
	People []person.Person `json:"people,omitempty"`
	Class  string          `json:"class,omitempty"`
	Date   string          `json:"date,omitempty"`
	FileID string          `json:"file_id,omitempty"` // hex SHA-256 of the original file
	Owner  string          `json:"owner,omitempty"`   // the colleague who published it: whom to ask
	// Student marks a student's work, which cannot confirm a disputed quotation.
	Student bool `json:"student,omitempty"`
	// Finding is set where this is no document, but a text that many documents hold.
	Finding *Finding `json:"finding,omitempty"`
	// Details has the marks of a template, so that to have begun as its file means nothing.
	Details *Details `json:"details,omitempty"`
	// Estimated is set when only fingerprints were compared; Reason says why.
	Estimated bool             `json:"estimated,omitempty"`
	Reason    *message.Message `json:"reason,omitempty"`
	Text      *Text            `json:"text"` // nil for an estimate, and for a mere holder of a finding
}

// SourceID names a source within a check. The name is the id of a submission, a document or a
// file, or else a URL.
func SourceID(origin Origin, name string) string { return string(origin) + ":" + name }

// ErasedPrefix starts the id of the stand-in for an erased source.
const ErasedPrefix = "erased:"

func (s *Source) erased() bool { return strings.HasPrefix(s.ID, ErasedPrefix) }
