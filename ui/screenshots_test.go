//go:build long

package ui_test

import (
	"os"
	"path/filepath"
	"testing"
)

// TestScreenshots is `make screenshots`: the README's pictures, of the fictional sample class.
func TestScreenshots(t *testing.T) {
	folder := os.Getenv("PEERDETECT_SCREENSHOTS")
	if folder == "" {
		t.Skip("run by `make screenshots`")
	}
	d := newDesktop(t)
	u := d.open(d.newHome("ui.theme", "light"))
	u.click("Try the sample")
	u.see("Fábio Exemplo", "Searched")
	u.picture(filepath.Join(folder, "class.png"))
	u.click("Daniel Example", "Add a note")
	u.see("Note on this passage")
	u.write("The source is not cited. Ask to see the drafts.")
	u.click("Save")
	u.see("Edit the note")
	u.picture(filepath.Join(folder, "submission.png"))
	u.quit()
}
