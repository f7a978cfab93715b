//go:build long

package ui_test

import (
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
)

// panel stands in for the part of a desktop that shows tray icons.
type panel chan dbus.Sender

func (p panel) RegisterStatusNotifierItem(from dbus.Sender, _ string) *dbus.Error {
	select {
	case p <- from:
	default:
	}
	return nil
}

type trayItem struct {
	ID         int32
	Properties map[string]dbus.Variant
	Children   []dbus.Variant
}

func TestHelpingGoesOnFromTheTray(t *testing.T) {
	const watcher = "org.kde.StatusNotifierWatcher"
	d, icons := newDesktop(t), make(panel, 1)
	bus, err := dbus.Connect(d.service("dbus-daemon", "--session", "--nofork", "--print-address", "--address=unix:path="+d.path(".bus")))
	must(t, err)
	defer bus.Close()
	must(t, bus.Export(icons, "/StatusNotifierWatcher", watcher))
	_, err = bus.RequestName(watcher, dbus.NameFlagDoNotQueue)
	must(t, err)

	u := d.open(d.newHome("helper.enabled", "true"))
	u.until("the icon", func() bool { return len(icons) > 0 })
	menu := bus.Object(string(<-icons), "/StatusNotifierMenu")
	choose := func(label string) {
		u.until(label+" in the tray", func() bool {
			var revision uint32
			var root, item trayItem
			must(t, menu.Call("com.canonical.dbusmenu.GetLayout", 0, 0, -1, []string{}).Store(&revision, &root))
			for _, child := range root.Children {
				if must(t, child.Store(&item)); item.Properties["label"].Value() == label {
					menu.Call("com.canonical.dbusmenu.Event", dbus.FlagNoReplyExpected, item.ID, "clicked", dbus.MakeVariant(0), uint32(time.Now().Unix()))
					return true
				}
			}
			return false
		})
	}
	shown := func() bool {
		windows, _ := d.xdotool("search", "--onlyvisible", "--name", "^PeerDetect$") // it fails when there is none
		return strings.Contains(windows, u.window)
	}
	u.click("Helping")
	u.see("When you close the window*")
	u.press("alt+F4")
	u.until("the window to hide", func() bool { return !shown() })
	choose("Open PeerDetect")
	u.until("the window to return", shown)
	choose("Quit")
	u.ends()
}
