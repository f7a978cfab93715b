package shell

import (
	"runtime"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/godbus/dbus/v5"
)

// addTray puts the icon near the clock, where the desktop has such a place. The toolkit can do
// that only before it runs.
func (w *Window) addTray() {
	if _, ok := w.App.(desktop.App); ok && hasTray() {
		w.tray = fyne.NewMenu(ProgramName)
		w.DrawTray()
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

// DrawTray catches the tray's menu up with the settings.
func (w *Window) DrawTray() {
	if w.tray == nil {
		return
	}
	w.tray.Items = []*fyne.MenuItem{
		fyne.NewMenuItem(w.T("Open PeerDetect"), func() { w.Show(); w.RequestFocus() }),
		{Label: w.T("Help colleagues with their web searches"), Checked: w.Settings.Helper, Action: func() {
			w.Set("helper.enabled", strconv.FormatBool(!w.Settings.Helper), func() {
				if w.DrawTray(); w.Screen.Section == HelpingSection {
					w.ShowAgain()
				}
			})
		}},
		{Label: w.T("Quit"), IsQuit: true, Action: w.quit},
	}
	w.App.(desktop.App).SetSystemTrayMenu(w.tray)
}

// closeAsked keeps a helper running in the tray, and otherwise quits.
func (w *Window) closeAsked() {
	if w.tray != nil && w.Settings.Helper {
		w.Hide()
	} else {
		w.quit()
	}
}

// InTray reports whether the program has an icon near the clock.
func (w *Window) InTray() bool { return w.tray != nil }
