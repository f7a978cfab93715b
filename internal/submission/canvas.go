package submission

import (
	"regexp"
	"strings"

	"github.com/peerdetect/peerdetect/extract/reason"
	"github.com/peerdetect/peerdetect/internal/person"
)

// canvasName is {lastfirst}[_LATE]_{user}_{file}_{original}, or ends in text.html or link.html
// for what was typed in. Older archives write last--first.
var canvasName = regexp.MustCompile(`^(\p{Ll}[\p{Ll}\d'-]*)(?:_(?:LATE|late))?_([1-9]\d*)_(?:([1-9]\d*)_(.+)|((?:\d+_)?(?:text|link)\.html))$`)

func (c *collector) takeCanvas(items []*item, folder string) (rest []*item) {
	if !isCanvas(items, folder) {
		return items
	}
	var students roster
	for _, it := range items {
		m := canvasName.FindStringSubmatch(it.Name)
		if m == nil {
			rest = append(rest, it)
			continue
		}
		name, user, original := m[1], m[2], m[4]+m[5]
		if original == "link.html" {
			it.refusal = reason.ErrShortcut
		}
		s := Submission{Name: name, Series: "canvas:" + name + ":" + user}
		s.People = []person.Person{{Name: name, System: person.Canvas, Account: user}}
		students.find(it, s.Series, s).take(it, original)
	}
	c.addAll(students.all)
	return rest
}

// isCanvas tells Canvas's names from look-alikes such as essay_2024_11_ana.pdf, which must not
// be joined: there, each user number has one name, and there are several names.
func isCanvas(items []*item, folder string) bool {
	users, names, matched := map[string]string{}, map[string]bool{}, 0
	for _, it := range items {
		m := canvasName.FindStringSubmatch(it.Name)
		if m == nil {
			continue
		}
		name, user := m[1], m[2]
		if known, ok := users[user]; ok && known != name {
			return false
		}
		users[user], names[name] = name, true
		matched++
	}
	return 2*matched >= len(items) && (len(names) > 1 || strings.HasPrefix(folder, "submissions") && matched <= maxStudentDocuments)
}
