//go:build long

package ui_test

import (
	"context"
	"fmt"
	"os"
	"testing"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/progress"
)

// TestALibraryLongerThanWhatIsRead scrolls, sorts, groups and edits past the rows that are in memory.
func TestALibraryLongerThanWhatIsRead(t *testing.T) {
	d := newDesktop(t)
	home := d.newHome()
	e, err := engine.Open(context.Background(), home)
	must(d, err)
	for class, first := range map[string]int{"Early": 0, "Late": 300} {
		must(d, os.Mkdir(d.path(class), 0o700))
		for i := first; i < first+300; i++ {
			writeText(d, d.path(fmt.Sprintf("%s/essay-%03d.txt", class, i)), prose(uint64(i), 20))
		}
		_, err = e.AddToLibrary(context.Background(), []string{d.path(class)}, engine.Labels{Class: class}, progress.Watcher{})
		must(d, err)
	}
	must(d, e.Close())

	u := d.open(home)
	u.click("Library")
	u.see("600 documents")
	u.click("Title, author, class or code")
	u.press("Tab", "Tab", "End")
	u.see("essay-599")
	u.seeNo("essay-000")
	u.click("Title", "Early")
	u.see("essay-299")
	u.click("Tick all", "Edit…")
	u.see("Edit 300 documents")
	u.write("First term\t9 Mar 2021\n")
	u.shot("edited", "300 documents were changed.", "2021 · 300 documents", "600 documents")
	u.click("First term", "Tick all", "Remove…", "Remove")
	u.seeNo("First term")
	u.see("300 documents", "essay-599")
	u.quit()
}

// TestStoppingAnImportSaysWhatWasKept stops one that has far more than a group of files left.
func TestStoppingAnImportSaysWhatWasKept(t *testing.T) {
	d := newDesktop(t)
	home, filler := d.newHome("check.meaning", "false"), prose(1, 150_000)
	must(d, os.Mkdir(d.path("books"), 0o700))
	for i := range 200 {
		writeText(d, d.path(fmt.Sprintf("books/%03d.txt", i)), prose(uint64(i), 20)+filler)
	}
	e, err := engine.Open(context.Background(), home)
	must(d, err)
	defer e.Close()
	stored := func() int {
		docs, err := e.Documents(context.Background(), "")
		must(d, err)
		return len(docs)
	}
	u := d.open(home)
	u.click("Library", "Add documents")
	u.choose(d.path("books"))
	u.click("Add")
	u.until("the first group", func() bool { return stored() > 0 })
	u.press("Escape")
	u.see("Adding was stopped")
	u.shot("stopped", fmt.Sprintf("%d documents were added by then, and stay in your library.", stored()))
	u.quit()
}
