package ui_test

import (
	"os"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/report"
)

// In place of the desktop's dialog, one that notes what it was asked. It gives the answer that
// waits for it, and is cancelled if there is none.
const systemDialog = `#!/bin/sh
echo "$*" >>"$HOME/.asked"
cat "$HOME/.answer" 2>/dev/null && rm "$HOME/.answer"
`

func TestFilesAreChosenInTheSystemsDialogs(t *testing.T) {
	d := newDesktop(t)
	d.env = append(d.env, "XDG_CURRENT_DESKTOP=Openbox")
	must(t, os.WriteFile(d.path(".bin/qarma"), []byte(systemDialog), 0o700)) // which is preferred to zenity
	folder := d.path("Área de Trabalho")
	must(t, os.Mkdir(folder, 0o700))
	writeMoodleZip(t, folder+"/essays.zip", classOf(3))
	writeText(t, folder+"/board.pdf", "an earlier file")
	asked := func(u *user, words string) {
		u.until("a dialog with "+words, func() bool {
			all, _ := os.ReadFile(d.path(".asked"))
			return strings.Contains(string(all), words)
		})
	}

	u := d.open(d.newHome())
	u.click("Check files")
	u.shot("files-or-folder", "A folder…")
	u.click("A folder…")
	asked(u, "--directory")
	u.see("Try the sample")

	writeText(t, d.path(".answer"), folder+"/essays.zip\n")
	u.click("Check files", "Files or a zip…", "Start the check")
	u.see("50%")
	u.seeNo("Stop")

	writeText(t, d.path(".answer"), folder+"/board\n")
	u.click("Export", "Continue")
	asked(u, "--filename "+folder+"/essays.pdf --confirm-overwrite")
	u.see("Replace board.pdf?")
	u.click("Replace")
	u.see("Saved as*")
	u.quit()
	written, err := os.ReadFile(folder + "/board.pdf")
	if must(t, err); !report.IsReport(written) {
		t.Error("the report is not where the dialog said")
	}
}
