package submission

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/peerdetect/peerdetect/internal/person"
)

var (
	// teamsFolder holds {Student}/{Assignment}/, where what was handed in lies in a folder for
	// each time that it was.
	teamsFolder  = regexp.MustCompile(`^(Submitted|Working) files$`)
	teamsVersion = regexp.MustCompile(`^Version \d+$`)
)

// takeTeams makes a submission of each version of each assignment, and gives all of one
// student's the same ID.
func (c *collector) takeTeams(items []*item) (rest []*item) {
	ids := map[string]string{}
	for _, it := range items {
		if !isTeamsFolder(it) {
			rest = append(rest, it)
			continue
		}
		for _, student := range it.items {
			if ids[student.Name] == "" {
				c.identified++
				ids[student.Name] = fmt.Sprintf("teams:%s:%d", student.Name, c.identified)
			}
			for _, work := range teamsHandIns(student) {
				c.add(Submission{Name: student.Name, People: []person.Person{{Name: student.Name}}, Series: ids[student.Name], Files: work.files()}, work.Path)
			}
		}
	}
	return rest
}

// isTeamsFolder asks for the layout too, since anyone might give a folder that name.
func isTeamsFolder(it *item) bool {
	return teamsFolder.MatchString(it.Name) && holdsOnlyFolders(it) &&
		!slices.ContainsFunc(it.items, func(student *item) bool { return !holdsOnlyFolders(student) })
}

func holdsOnlyFolders(it *item) bool {
	return it.folder && !slices.ContainsFunc(it.items, func(inner *item) bool { return !inner.folder })
}

func teamsHandIns(student *item) (folders []*item) {
	for _, assignment := range student.items {
		if len(assignment.items) == 0 || slices.ContainsFunc(assignment.items, func(it *item) bool { return !teamsVersion.MatchString(it.Name) }) {
			folders = append(folders, assignment)
		} else {
			folders = append(folders, assignment.items...)
		}
	}
	return folders
}
