package ui

import (
	"runtime"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/godbus/dbus/v5"
)

// addTray puts the icon near the clock, where the desktop has such a place. The toolkit can do
// that only before it runs.
func (w *window) addTray() {
	if _, ok := w.app.(desktop.App); ok && hasTray() {
		w.tray = fyne.NewMenu(programName)
		w.drawTray()
	}
}

// hasTray asks a Unix desktop, since some have none and a hidden window would be lost there.
func hasTray() bool {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return true
	}
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return false
	}
	defer bus.Close()
	var has bool
	return bus.Auth(nil) == nil && bus.Hello() == nil &&
		bus.BusObject().Call("org.freedesktop.DBus.NameHasOwner", 0, "org.kde.StatusNotifierWatcher").Store(&has) == nil && has
}

func (w *window) drawTray() {
	if w.tray == nil {
		return
	}
	w.tray.Items = []*fyne.MenuItem{
		fyne.NewMenuItem(w.T("Open PeerDetect"), func() { w.Show(); w.RequestFocus() }),
		{Label: w.T("Help colleagues with their web searches"), Checked: w.settings.Helper, Action: func() {
			w.set("helper.enabled", strconv.FormatBool(!w.settings.Helper), func() {
				if w.drawTray(); w.screen.section == helpingSection {
					w.showAgain()
				}
			})
		}},
		{Label: w.T("Quit"), IsQuit: true, Action: w.quit},
	}
	w.app.(desktop.App).SetSystemTrayMenu(w.tray)
}

// closeAsked keeps a helper running in the tray, and otherwise quits.
func (w *window) closeAsked() {
	if w.tray != nil && w.settings.Helper {
		w.Hide()
	} else {
		w.quit()
	}
}
