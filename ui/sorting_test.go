package ui_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/message"
)

func TestAGuessedSortingIsShownAndCorrected(t *testing.T) { guessedSorting(newDesktop(t)) }

// says waits until the window's texts, however they are wrapped, hold some words.
func (u *user) says(words string) {
	u.Helper()
	u.until(words, func() bool {
		return strings.Contains(strings.Join(strings.Fields(u.textWhere(func(shownText) bool { return true })), " "), words)
	})
}

// guessedSorting corrects a class of folders in which two folders hold two students' files each.
func guessedSorting(d *desktop, settings ...string) {
	for name, text := range map[string]string{
		"Ana/essay.txt": prose(1, 200), "Ana/.DS_Store": "x", "Bia/first.txt": prose(2, 200), "Bia again/second.txt": prose(3, 200),
		"Pair/Caio.txt": prose(4, 200) + prose(5, 200), "Pair/Davi.txt": prose(4, 200) + prose(6, 200),
		"Kept/Eva.txt": prose(7, 300), "Kept/Fabio.txt": prose(7, 300) + prose(8, 100), "Stray/notes.txt": prose(9, 200),
	} {
		must(d, os.MkdirAll(filepath.Dir(d.path("class/"+name)), 0o700))
		writeText(d, d.path("class/"+name), text)
	}
	home := d.newHome(settings...)
	u := d.open(home)
	u.click("Check files")
	u.choose(d.path("class"))
	u.click("Start the check")
	u.shot("sorting", "Check these submissions", "6 submissions", "1 file skipped", ".DS_Store")
	u.click("Pair", "Split")
	u.see("7 submissions")
	u.click("Bia", "Bia again", "Merge…")
	u.see("The student's or group's name")
	u.write("Ana\n")
	u.says(u.Message(message.New("sorting-name-taken", "Ana"))[1:])
	u.shot("merge", "Save")
	u.press("ctrl+a")
	u.write("Beatriz\n")
	u.see("6 submissions")
	u.click("Caio", "Leave out")
	u.see("5 submissions")
	u.click("Undo")
	u.see("6 submissions")
	u.click("Stray", "Leave out")
	u.see("2 files skipped")
	u.click("Ana", "Rename…")
	u.see("The student's or group's name")
	u.write("Ana Lima\n")
	u.see("5 submissions")
	u.click("Ana Lima")
	u.shot("sorted", "Beatriz")
	u.click("Check these submissions")
	u.see("50%")
	u.seeNo("Stop")
	u.shot("guessed", "Kept")
	u.click("2 files skipped")
	u.shot("skipped", "notes.txt", ".DS_Store")
	u.click("Close")
	u.click("See which")
	u.shot("guesses", "Click one for its details.", "Kept")
	u.click("Close")
	u.clickAt(u.see("Warnings").X, u.see("Kept").Y, "1")
	u.shot("alike", "What was guessed")
	u.says(u.Message(message.New("guessed-files-pair", "Eva.txt", "Fabio.txt", "100%")))
	u.quit()

	e := openEngine(d, home)
	checks, err := e.History(d.Context())
	must(d, err)
	c, err := e.PastCheck(d.Context(), checks[0].ID)
	must(d, err)
	var names []string
	for _, s := range c.Submissions {
		names = append(names, s.Name)
	}
	if slices.Sort(names); !slices.Equal(names, []string{"Ana Lima", "Beatriz", "Caio", "Davi", "Kept"}) {
		d.Errorf("the check has %q", names)
	}
}

func TestVersionsCanBeToldApart(t *testing.T) {
	d := newDesktop(t)
	must(t, os.Mkdir(d.path("class"), 0o700))
	writeText(t, d.path("class/Ana Lima.txt"), prose(1, 200)+prose(2, 200))
	writeText(t, d.path("class/Ana Lima (1).txt"), prose(1, 200)+prose(3, 200))
	u := d.open(d.newHome())
	u.click("Check files")
	u.choose(d.path("class"))
	u.click("Start the check", "Check these submissions")
	u.see("Attempt 1 of 2", "Attempt 2 of 2", "See which")
	u.seeNo("Stop")
	u.seeNo("50% · Class")
	u.click("•••", "Details…", "Not the same student")
	u.see("50% · Class")
	u.seeNo("See which")
	u.seeNo("Attempt 1 of 2")
	u.quit()
}
