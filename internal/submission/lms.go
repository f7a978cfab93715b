package submission

import "path/filepath"

// takeLMS makes submissions of the items that Teams, Moodle, Blackboard or Canvas named, and returns
// the rest. The items lie side by side in the named folder or archive.
func (c *collector) takeLMS(items []*item, folder string) []*item {
	return c.takeCanvas(c.takeBlackboard(c.takeMoodle(c.takeTeams(items))), folder)
}

func isLMSName(name string) bool {
	return moodleName.MatchString(name) || moodleFeedback.MatchString(name) || blackboardName.MatchString(name) || canvasName.MatchString(name)
}

// A roster gathers the files of each submission in the order met.
type roster struct {
	byKey map[[2]string]*handIn
	all   []*handIn
}

// A handIn is a submission being gathered, and the path of its first item.
type handIn struct {
	Submission
	path string
}

// find returns the submission with the given key in the folder of it, starting it as s.
func (r *roster) find(it *item, key string, s Submission) *handIn {
	if r.byKey == nil {
		r.byKey = map[[2]string]*handIn{}
	}
	scoped := [2]string{filepath.Dir(it.Path), key}
	if r.byKey[scoped] == nil {
		r.byKey[scoped] = &handIn{s, it.Path}
		r.all = append(r.all, r.byKey[scoped])
	}
	return r.byKey[scoped]
}

// take adds the files of an item, which the student called original.
func (h *handIn) take(it *item, original string) {
	files := it.files()
	if !it.folder && original != "" {
		files[0].Name = original
	}
	h.Files = append(h.Files, files...)
}

func (c *collector) addAll(all []*handIn) {
	for _, h := range all {
		c.add(h.Submission, h.path)
	}
}
