//go:build long

package ui_test

import (
	"archive/zip"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/internal/web/webtest"
)

// clickBeside clicks the text that is nearest in height to another, where several read the same.
func (u *user) clickBeside(neighbour, text string) {
	u.Helper()
	u.see(text)
	height := u.see(neighbour).Y
	same := slices.DeleteFunc(u.ask(question{}).Texts, func(t shownText) bool { return t.Text != text })
	distance := func(t shownText) int { return max(t.Y-height, height-t.Y) }
	nearest := slices.MinFunc(same, func(a, b shownText) int { return distance(a) - distance(b) })
	u.clickAt(nearest.X, nearest.Y, "1")
}

// drop drags the only file of a folder from a real file manager to the window.
func (u *user) drop(folder string) {
	u.Helper()
	manager := exec.Command(testkit.Program(u, "pcmanfm"), "--no-desktop", folder)
	manager.Env = u.env
	must(u, manager.Start())
	defer func() {
		_ = manager.Process.Kill()
		_ = manager.Wait()
	}()
	var files string
	u.until("the file manager", func() bool {
		var err error
		files, err = u.xdotool("search", "--all", "--onlyvisible", "--pid", strconv.Itoa(manager.Process.Pid), "--name", ".")
		return err == nil
	})
	u.do("windowmove", "--sync", files, "0", "0")
	u.until("the drop", func() bool {
		u.do("mousemove", "--window", files, "210", "95", "mousedown", "1", "sleep", "0.2",
			"mousemove_relative", "30", "30", "sleep", "0.2", "mousemove", "1000", "600", "sleep", "0.2",
			"mousemove_relative", "5", "5", "sleep", "0.2", "mouseup", "1", "sleep", "0.5")
		_, taken := u.find("New check")
		return taken
	})
}

func TestADroppedZipIsChecked(t *testing.T) {
	d := newDesktop(t)
	must(t, os.Mkdir(d.path("Área de Trabalho"), 0o700))
	writeMoodleZip(t, d.path("Área de Trabalho/redações #1 100%.zip"), classOf(2))
	u := d.open(d.newHome())
	u.see("Try the sample")
	u.drop(d.path("Área de Trabalho"))
	u.turnTo()
	u.shot("dropped", "redações #1 100%.zip")
	u.click("Start the check")
	u.see(studentName(1), "50%")
	u.quit()
}

func TestTheAssignmentAndSuspectedSources(t *testing.T) {
	d := newDesktop(t)
	assignment, page, book := prose(1, 300), prose(2, 150), prose(3, 240)
	writeMoodleZip(t, d.path("essays.zip"), map[string]string{
		"Surfer": assignment + page + prose(4, 150),
		"Reader": assignment + book + prose(5, 60),
	})
	writeText(t, d.path("Questions.txt"), assignment)
	writeText(t, d.path("Book.txt"), prose(6, 900)+book)
	home, server := d.newHome(), webtest.New(t, webtest.Page{Title: "A blog", Text: page})
	must(t, server.Configure(home, 20))

	u := d.open(home)
	u.click("Check files")
	u.choose(d.path("essays.zip"))
	u.clickBeside("The assignment's text", "Add…")
	u.click("Questions.txt")
	u.clickBeside("Sources that you suspect", "Add…")
	u.see("Address of the web page")
	u.write(server.PageURL(0) + "\n")
	u.clickBeside("Sources that you suspect", "Add…")
	u.click("Choose a file instead…", "Book.txt")
	u.shot("form", "Start the check")
	u.click("Start the check")
	u.shot("class", "A blog", "Book", "50% · Web", "80% · Library") // of the 300 words that are not the assignment's
	if sent := server.Queries(); len(sent) > 0 {
		t.Errorf("a suspected page made the check search for %q", sent)
	}
	u.quit()
}

func TestExportingAStudentAndLimitingHistory(t *testing.T) {
	d := newDesktop(t)
	home, essays := d.newHome(), classOf(2)
	writeMoodleZip(t, d.path("essays.zip"), essays)
	u := d.open(home)
	u.click("Check files")
	u.choose(d.path("essays.zip"))
	u.click("Start the check")
	u.see("50%")
	u.seeNo("Stop")
	u.click("Settings", "Find a student")
	u.see("The student's whole name")
	u.write(studentName(1) + "\n")
	u.click("Export all of it…")
	u.see(d.folder)
	u.click("Save")
	u.see("Saved as*")
	exported := filesIn(t, d.path(studentName(1)+".zip"))
	if !slices.Contains(exported, essays[studentName(1)]) || slices.Contains(exported, essays[studentName(0)]) {
		t.Errorf("the export should hold this student's essay and no other: %.60q", exported)
	}

	retention := func() string {
		days, err := config.Home{Dir: home}.Get("history.retention_days")
		must(t, err)
		return days
	}
	u.click("Settings", "Until I delete them", "90 days", "Cancel")
	if u.see("Until I delete them"); retention() != "0" {
		t.Errorf("after Cancel, checks are kept for %s days", retention())
	}
	u.click("Until I delete them", "90 days", "Erase older checks")
	if u.see("90 days"); retention() != "90" {
		t.Errorf("checks are kept for %s days", retention())
	}
	u.click("History")
	u.see("essays")
	u.quit()
}

// filesIn returns what each file of a zip holds.
func filesIn(t *testing.T, path string) (contents []string) {
	archive, err := zip.OpenReader(path)
	must(t, err)
	defer archive.Close()
	for _, entry := range archive.File {
		file, err := entry.Open()
		must(t, err)
		var content strings.Builder
		_, err = io.Copy(&content, file)
		must(t, err)
		contents = append(contents, content.String())
	}
	return contents
}

func TestRemovingAMemberAndLeaving(t *testing.T) {
	d := newDesktop(t)
	writeText(t, d.path("Thesis.txt"), prose(1, 900))
	founder, guest := d.open(d.newHome()), d.open(d.newHome())
	introduce(founder, guest)
	guest.publish(d.path("Thesis.txt"), "humanities@letters@essay@cities")
	guest.click("Community")

	founder.turnTo()
	founder.click("Community")
	founder.see("humanities › letters › essay › cities")
	founder.clickBeside("Prof. Guest", "•••")
	founder.click("Remove from the community…", "Remove")
	founder.shot("removed", "Nothing yet. You can publish from your library.")
	founder.seeNo("Prof. Guest")
	founder.click("More", "Leave this community…", "Leave")
	founder.see("Create a community")
	founder.quit()

	guest.turnTo()
	guest.shot("told", "You were removed from this community*")
	guest.click("More", "Leave this community…", "Leave")
	guest.see("Join a community")
	guest.click("Library")
	guest.see("Thesis", "Private")
	guest.quit()
}
