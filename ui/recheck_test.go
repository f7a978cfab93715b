package ui_test

import (
	"testing"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/web/webtest"
)

func TestCheckingAgainKeepsDecisionsAndTheEarlierResult(t *testing.T) { checkAgain(newDesktop(t)) }

// checkAgain clears the honest students at once, and then adds a source and the web.
func checkAgain(d *desktop, settings ...string) {
	home, server := d.newHome(settings...), webtest.New(d)
	must(d, server.Configure(home, 1000))
	writeMoodleZip(d, d.path("essays.zip"), classOf(3))
	writeText(d, d.path("Book.txt"), prose(20, 360))
	u := d.open(home)
	u.click("Check files", "essays.zip", "Choose 1 file", "Start the check")
	u.see("50%")
	u.seeNo("Stop")
	u.click("More")
	u.shot("class-menu", "Check again…")
	u.click("Clear several students at once…")
	u.shot("clear", "Mark them")
	u.click("Mark them")
	u.see(u.T("%s of %s reviewed", "1", "3"))

	u.click("More", "Check again…")
	u.see("Sources that you suspect")
	add := u.lowest(u.T("Add…"))
	u.clickAt(add.X, add.Y, "1")
	u.click("Choose a file instead…", "Book.txt", "The web")
	u.shot("again", "Book.txt")
	u.click("Start the check")
	u.see("This covers the open web.")
	if sent := server.Queries(); len(sent) > 0 {
		d.Errorf("before consent, %q was searched", sent)
	}
	u.click("Send these phrases and check")
	u.shot("rechecked", "60%", "New evidence reopened 1 decision.")
	u.seeNo("Stop")
	if len(server.Queries()) == 0 {
		d.Error("the web was not searched")
	}

	u.click("More", "Earlier results…")
	u.shot("earlier-list", "Open")
	u.click("Open")
	u.shot("earlier", "Open the present result", u.T("%s of %s reviewed", "1", "3"))
	u.seeNo("60%")
	u.decideOnNext(result.Talk)
	u.see("That could not be done")
	u.click("Open the present result")
	u.see("60%", u.T("%s of %s reviewed", "0", "3"))
	u.quit()
}
