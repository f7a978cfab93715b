// Package person says who somebody is, and when two names or accounts are one person's.
package person

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The learning platforms whose archives give an id for each student.
const (
	Moodle      = "moodle"
	Canvas      = "canvas"
	Blackboard  = "blackboard"
	Brightspace = "brightspace"
	Sakai       = "sakai"
)

// A Person is a name, with a learning platform's id where there is one.
type Person struct {
	Name    string `json:"name,omitempty"` // empty under blind marking
	System  string `json:"system,omitempty"`
	Account string `json:"account,omitempty"` // the person's id in System
}

// Key is equal for two people exactly when all that is known of them agrees.
func (p Person) Key() string { return Fold(p.Name) + "\x00" + p.System + "\x00" + p.Account }

// Is reports whether two people are one. Two ids from one system are two people, whatever their
// names. One id under two names is two people as well, since another site gives the same numbers.
func (p Person) Is(other Person) bool {
	if p.System != "" && p.System == other.System {
		return p.Account == other.Account && (Fold(p.Name) == Fold(other.Name) || p.Namesake(other))
	}
	return p.Namesake(other)
}

// Namesake reports whether two people bear one name.
func (p Person) Namesake(other Person) bool { return p.Called(other.Name) || other.Called(p.Name) }

// Called reports whether a whole name is the person's, whatever its case and accents.
func (p Person) Called(name string) bool {
	own, words := Fold(p.Name), strings.Fields(Fold(name))
	if own == "" {
		return false
	}
	if p.System != Canvas {
		return own == strings.Join(words, " ")
	}
	// Canvas writes the surnames and then the given names, with no spaces.
	own = strings.ReplaceAll(own, " ", "")
	for cut := range words {
		if own == strings.Join(slices.Concat(words[cut:], words[:cut]), "") {
			return true
		}
	}
	return false
}

// Names returns the names that are known, in order.
func Names(people []Person) []string {
	var names []string
	for _, p := range people {
		if p.Name != "" {
			names = append(names, p.Name)
		}
	}
	return names
}

// Fold returns a name without its case, accents and punctuation, so that "José_da Silva" and
// "jose da silva" are equal.
func Fold(name string) string {
	folded := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFKD.String(name))
	return strings.Join(strings.Fields(folded), " ")
}

// AnyCalled reports whether a whole name is that of one of the people.
func AnyCalled(people []Person, name string) bool {
	return slices.ContainsFunc(people, func(p Person) bool { return p.Called(name) })
}

// Listed returns the people of an author's field, in which semicolons part the names. A comma
// does not, since it also follows a surname.
func Listed(authors string) []Person {
	var people []Person
	for name := range strings.SplitSeq(authors, ";") {
		if name = strings.TrimSpace(name); name != "" {
			people = append(people, Person{Name: name})
		}
	}
	return people
}
