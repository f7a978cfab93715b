//go:build long

package ui_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/internal/web/webtest"
)

func TestTwoWindows(t *testing.T) { twoWindows(newDesktop(t)) }

func TestUnderTheRaceDetector(t *testing.T) {
	racing := filepath.Join(t.TempDir(), "window")
	if out, err := exec.Command("go", "test", "-race", "-vet=off", "-c", "-o", racing).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, script := range map[string]func(*desktop){"first use": firstUse, "two windows": twoWindows} {
		t.Run(name, func(t *testing.T) {
			d := newDesktop(t)
			d.program = racing
			script(d)
		})
	}
}

// introduce has one user create a community, and another paste its invitation.
func introduce(founder, guest *user) {
	founder.turnTo()
	founder.click("Community", "Create a community")
	founder.see("The community's name")
	founder.write("Letras\tProf. Founder\n")
	founder.click("Invite a colleague", "Make the invitation", "Copy the invitation")
	founder.see("The invitation is copied*")
	guest.turnTo()
	guest.click("Join a community")
	guest.see("Invitation")
	guest.press("ctrl+v")
	guest.write("\tProf. Guest\n")
	guest.shot("joined", "Prof. Founder", "Online")
}

func (u *user) addToLibrary(path string) {
	u.click("Library", "Add documents")
	u.choose(path)
	u.click("Add")
	u.see("1 document is in your library.")
}

func (u *user) publish(path, key string) {
	u.addToLibrary(path)
	u.click("Tick all", "Publish…")
	u.see("Area")
	u.write(key + "\n")
	u.shot("published", "1 document is published.", "Shared")
}

// twoWindows has a guest join, publish and help, while the founder checks against all of it.
func twoWindows(d *desktop) {
	essays := classOf(8)
	essays["Borrower"] = prose(7000, 300) + prose(7001, 300)
	essays["Surfer"] = prose(7002, 300) + prose(7003, 300)
	writeMoodleZip(d, d.path("essays.zip"), essays)
	writeText(d, d.path("Thesis.txt"), prose(7004, 900)+prose(7001, 300))
	own := webtest.New(d, webtest.Page{Title: "A blog", Text: prose(7003, 300)})
	helpers := own.Twin(d)
	founderHome, guestHome := d.newHome(), d.newHome()
	must(d, own.Configure(founderHome, 2))
	must(d, helpers.Configure(guestHome, 20))
	founder, guest := d.open(founderHome), d.open(guestHome)

	introduce(founder, guest)
	guest.publish(d.path("Thesis.txt"), "humanities@letters@essay@cities")
	guest.click("Helping", "Help colleagues with their web searches")

	founder.turnTo()
	founder.click("Start", "Check files")
	founder.choose(d.path("essays.zip"))
	founder.click("humanities", "letters", "The web", "Share the search with colleagues' computers", "Start the check")
	founder.see("This covers the open web.")
	founder.click("Send these phrases and check")
	founder.see("Thesis", "A blog")
	founder.seeNo("Stop")
	founder.shot("class", "50% · Community", "50% · Web")
	founder.seeNo("See why")

	guest.turnTo()
	guest.shot("helped", "for Prof. Founder*")
	if len(helpers.Queries()) == 0 {
		d.Error("the guest searched for nothing")
	}
	guest.click("Community")
	guest.shot("downloaded", "Thesis", "Prof. Founder ·*")
	guest.click("Library", "Tick all", "Withdraw…", "Withdraw")
	guest.see("Private")
	guest.quit()

	// The evidence outlives the withdrawal.
	founder.turnTo()
	founder.click("History", "essays", "Borrower")
	founder.see("Thesis", "Passage 1 of 1 · Verbatim")
	founder.quit()
}

// TestRealClass checks real essays against a library PDF and a novel that a colleague publishes.
func TestRealClass(t *testing.T) {
	class, d := testkit.RealClass(t), newDesktop(t)
	professor, colleague := d.open(d.newHome()), d.open(d.newHome())
	introduce(professor, colleague)
	colleague.publish(class.Novel, "letras@literatura@romance@machado")
	professor.turnTo()
	professor.addToLibrary(class.LibraryPDF)
	professor.click("Start", "Check files")
	professor.choose(class.Zip)
	professor.click("Start the check")
	professor.see("helena")
	professor.seeNo("Stop")
	professor.shot("class", "Aluno 03")
	for _, copied := range [][3]string{
		{"Aluno 03", "helena", fmt.Sprintf("page %d of the source", testkit.NovelPage)},
		{"Aluno 07", "domCasmurro", fmt.Sprintf("page %d of the source", testkit.LibraryPage)},
		{"Aluno 12", "Aluno 15", "words"},
	} {
		professor.click("Search by student or source")
		professor.write(copied[0])
		professor.see("Show all")
		professor.clickAt(professor.see("Student").X, professor.see("•••").Y, "1")
		professor.shot("pair", "Exclude passage", copied[1])
		if shown := fmt.Sprint(professor.ask(question{}).Texts); !strings.Contains(shown, copied[2]) {
			t.Errorf("%s: %q is not among %s", copied[0], copied[2], shown)
		}
		professor.click("Class", "Show all")
	}
	professor.quit()
	colleague.quit()
}
