package ui_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

func TestFirstUse(t *testing.T) { firstUse(newDesktop(t)) }

// firstUse checks a zip of 60 essays, judges the worst pair, quits and finds it all again.
func firstUse(d *desktop) {
	const note = "Ask both on Monday"
	home, worst, source := d.newHome(), studentName(1), studentName(0)
	writeMoodleZip(d, d.path("essays.zip"), classOf(60))

	u := d.open(home)
	u.see("Try the sample", "Join a community")
	u.click("Check files", "essays.zip", "Choose 1 file")
	u.clicks = 0 // the zip is open
	u.click("Start the check")
	u.see("50%")
	u.seeNo("Stop") // the rows move up as the progress bar goes
	u.click(worst)
	u.see("Passage 1 of 1 · Verbatim")
	opening := prose(1, 300)[:20]
	u.until("the copied passage in both documents", func() bool {
		count := 0
		for _, shown := range u.ask(question{}).Texts {
			count += strings.Count(shown.Text, opening)
		}
		return count == 2
	})
	if u.clicks > 3 {
		d.Errorf("the worst pair took %d clicks", u.clicks)
	}

	u.click("Add a note")
	u.see("Note on this passage")
	u.write(note)
	u.click("Show this note to the student", "Save")
	u.see("Edit the note", "For the student:", note)
	u.click("Export", "For the board", "Continue")
	u.see("Save the report")
	u.see(d.folder)
	u.click("Save")
	u.see("Saved as*")
	u.click("Exclude source", u.nameOf(result.NotReviewed), u.nameOf(result.NoConcern))
	u.see("0%", "Count source")
	u.quit()

	printed, err := exec.Command(testkit.Program(d, "pdftotext"), d.path(worst+" - for the board.pdf"), "-").Output()
	must(d, err)
	for _, want := range []string{worst, source, "50%", note, opening} {
		if !strings.Contains(string(printed), want) {
			d.Errorf("the PDF lacks %q", want)
		}
	}

	u = d.open(home)
	u.click("essays")
	u.see("1 of 60 reviewed")
	u.click("Search by student or source")
	u.write(worst)
	u.see("2 of 60 shown")
	u.clickAt(u.see("Student").X, u.see(u.nameOf(result.NoConcern)).Y, "1")
	u.see(worst, "0%", "Count source", note)
	u.click("Count source")
	u.see("50%")
	u.quit()
}
