package ui_test

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

func TestTheEndOfATerm(t *testing.T) { endOfTerm(newDesktop(t), 4, "ui.language", "pt-BR") }

func (u *user) nameOf(v result.Verdict) string { return u.Message(v.Message()) }

// decideOnNext decides on the first student in the table who has no decision.
func (u *user) decideOnNext(v result.Verdict) {
	u.Helper()
	head := u.see("Decision")
	var cell shownText
	u.until("a student with no decision", func() bool {
		cell = shownText{}
		for _, t := range u.ask(question{}).Texts {
			if t.Text == u.nameOf(result.NotReviewed) && t.Y > head.Y && (cell.Text == "" || t.Y < cell.Y) {
				cell = t
			}
		}
		return cell.Text != ""
	})
	u.clickAt(cell.X, cell.Y, "1")
	u.see("Decision and opinion…")
	u.click(u.nameOf(v))
}

// save answers the dialog that asks for a file's name.
func (u *user) save(name string) {
	u.Helper()
	u.see("File name", u.folder)
	u.press("ctrl+a")
	u.write(name + "\n")
}

func printed(tb testing.TB, pdf []byte) string {
	printer := exec.Command(testkit.Program(tb, "pdftotext"), "-", "-")
	printer.Stdin = bytes.NewReader(pdf)
	text, err := printer.Output()
	must(tb, err)
	return strings.Join(strings.Fields(string(text)), " ")
}

// endOfTerm checks a Moodle zip, decides on every student, returns the results, writes a board's
// report, and sees a late copy reopen a decision.
func endOfTerm(d *desktop, students int, settings ...string) {
	const opinion, institution = "Half of it is not her own", "Faculdade Exemplo"
	worst, source := studentName(1), studentName(0)
	essays := classOf(students)
	writeMoodleZip(d, d.path("essays.zip"), essays)
	u := d.open(d.newHome(settings...))
	reviewed := func(n int) string { return u.T("%s of %s reviewed", u.Number(n), u.Number(students)) }
	u.click("Check files", "essays.zip", "Choose 1 file", "Start the check")
	u.see("50%")
	u.seeNo("Stop")

	u.click("•••", "Decision and opinion…")
	u.see("Your overall opinion")
	u.write(opinion)
	u.click(u.nameOf(result.Referred))
	u.shot("decision", opinion)
	u.click("Save")
	u.see(reviewed(1))
	u.decideOnNext(result.Talk)
	u.shot("decided", reviewed(2))
	u.click("Any decision", u.nameOf(result.NotReviewed))
	for left := students - 2; left > 0; left-- {
		u.see(u.T("%s of %s shown", u.Number(left), u.Number(students)))
		u.decideOnNext(result.NoConcern)
	}
	u.click("Show all")
	u.see(reviewed(students), "Any decision")

	u.click("Return to students")
	u.shot("return", "A zip to upload to Moodle as feedback")
	u.click("Continue")
	u.save("feedback")
	u.shot("returned", u.N("%d report is ready", "%d reports are ready", students))
	u.click("Close")
	feedback, err := zip.OpenReader(d.path("feedback.zip"))
	must(d, err)
	defer feedback.Close()
	if len(feedback.File) != students {
		d.Fatalf("the zip has %d files", len(feedback.File))
	}
	for _, file := range feedback.File {
		if strings.HasPrefix(file.Name, worst+"_101_assignsubmission_file_") {
			entry, err := file.Open()
			must(d, err)
			pdf, err := io.ReadAll(entry)
			must(d, err)
			if text := printed(d, pdf); strings.Contains(text, "50%") && !strings.Contains(text, source) {
				delete(essays, worst)
			}
		}
	}
	if essays[worst] != "" {
		d.Error("the zip lacks the student's copy, or that names a classmate")
	}

	u.click("•••", "Export this student's report…")
	u.shot("export-student", "Student's copy")
	u.click("For the board")
	field := u.see("Institution")
	u.clickAt(field.X, field.Y+30, "1")
	u.write(institution)
	u.shot("export-board", institution)
	u.click("Continue")
	u.save("board")
	u.see(u.T("Saved as %s", d.path("board.pdf")))
	board, err := os.ReadFile(d.path("board.pdf"))
	must(d, err)
	for _, want := range []string{worst, source, "50%", opinion, institution, u.nameOf(result.Referred)} {
		if !strings.Contains(printed(d, board), want) {
			d.Errorf("the board's report lacks %q", want)
		}
	}
	u.click("•••", "Export this student's report…", "Certificate")
	u.shot("export-certificate", institution)
	u.press("Escape")

	writeText(d, d.path("Late.txt"), prose(20, 470)+prose(900, 130))
	u.click("More", "Add late submissions…")
	u.choose(d.path("Late.txt"))
	u.click("Start the check")
	u.see("New evidence reopened 1 decision.")
	u.seeNo("Stop")
	u.shot("reopened", "Reopened")
	u.click("Show only those")
	u.see(u.T("%s of %s shown", "1", u.Number(students+1)), "88%")
	row := u.lowest(u.T("Reopened"))
	u.clickAt(row.X, row.Y, "1")
	u.shot("decide-again", "Your overall opinion")
	said := strings.Join(strings.Fields(u.textWhere(func(shownText) bool { return true })), " ")
	for _, want := range []string{u.nameOf(result.NoConcern) + "”", u.Message(message.Counted("reopened-new-sources", 1)), "88%", "Late"} {
		if !strings.Contains(said, want) {
			d.Errorf("what changed lacks %q: %s", want, said)
		}
	}
	u.click(u.nameOf(result.Talk), "Save", "Show all")
	u.see(u.T("%s of %s reviewed", u.Number(students), u.Number(students+1)))
	u.seeNo("Show only those")
	u.quit()
}
