package ui_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/meaning/model"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/internal/web/webtest"
)

func TestTheModelIsOfferedOnce(t *testing.T) { modelOffer(newDesktop(t)) }

// modelOffer starts without the model, sees its download fail, checks without it, and then takes
// it from a folder.
func modelOffer(d *desktop, settings ...string) {
	installed := testkit.ModelDir(d)
	var asked atomic.Int32
	failing := make(chan struct{})
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		select {
		case <-failing:
		case <-r.Context().Done():
		}
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	d.Cleanup(hub.Close)
	d.env = append(d.env, "HF_ENDPOINT="+hub.URL, model.FolderVariable+"="+d.path(".model"))
	home := d.newHome(settings...)
	must(d, os.Remove(filepath.Join(home, modelOffered)))
	writeMoodleZip(d, d.path("essays.zip"), classOf(3))
	check := func(u *user) {
		u.click("Start", "Check files")
		u.choose(d.path("essays.zip"))
		u.click("Start the check")
	}

	u := d.open(home)
	check(u)
	u.shot("model-offer", "Download 480 MB")
	if asked.Load() > 0 {
		d.Error("the hub was asked before the user was")
	}
	u.click("Download 480 MB")
	u.shot("model-download", "0 of 480 MB")
	close(failing)
	u.seeNo("0 of 480 MB")
	u.shot("model-failed", "Download 480 MB")
	u.click("Check without it")
	u.shot("model-absent", "50%", "Get the model…")
	u.quit()

	u = d.open(home)
	check(u)
	u.see("50%", "Get the model…")
	u.click("Settings")
	u.shot("model-settings", "Get the model…")
	u.click("Get the model…", "Take it from a folder…")
	u.chooseFolder(installed)
	u.see("The language model is installed.", "Appearance")
	u.seeNo("Get the model…")
	check(u)
	u.see("50%")
	u.seeNo("Stop")
	u.click("Meaning")
	u.see("What was searched")
	if text := u.textWhere(func(shownText) bool { return true }); !strings.Contains(text, u.Message(message.New("meaning-searched"))[1:30]) {
		d.Errorf("with the model, the check says:\n%s", text)
	}
	u.press("Escape")
	u.click("Settings", "Find rewritten and translated text too")
	u.until("meaning to be off", func() bool {
		now, err := config.Home{Dir: home}.Settings()
		return err == nil && !now.Meaning
	})
	u.quit()
}

// The web hangs here, so the search by meaning, which follows it, is still to come when the user stops.
func TestWordMatchesShowBeforeMeaningEnds(t *testing.T) {
	testkit.ModelDir(t)
	d := newDesktop(t)
	home, server := d.newHome(), webtest.New(t)
	server.Intercept(func(_ http.ResponseWriter, r *http.Request, _ int) bool {
		<-r.Context().Done()
		return true
	})
	must(t, server.Configure(home, 20))
	writeMoodleZip(t, d.path("essays.zip"), classOf(2))
	u := d.open(home)
	u.click("Check files", "essays.zip", "Choose 1 file", "The web", "Start the check")
	u.see("This covers the open web.")
	u.click("Send these phrases and check")
	u.shot("unfinished", "Who is searching", "50%+", "Unfinished: rewritten and translated text is still being searched for.")
	u.click("Stop")
	u.says(u.Message(message.New("meaning-stopped"))[1:])
	u.shot("stopped", "50%+")
	u.quit()
}
