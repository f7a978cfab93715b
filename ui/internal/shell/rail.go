package shell

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

const railWidth = 96

// Section is a place on the rail at the window's left.
type Section int

// The sections, from the top.
const (
	nowhere Section = iota // no home is open
	StartSection
	ResultsSection
	HistorySection
	LibrarySection
	CommunitySection
	RequestsSection
	HelpingSection
	SettingsSection
)

// RailItem is a place on the rail, marked while its section is shown.
func (w *Window) RailItem(s Section, name string, symbol fyne.Resource, open func()) fyne.CanvasObject {
	style := kit.SmallStyle().Aligned(fyne.TextAlignCenter)
	ground := container.NewStack()
	if s == w.Screen.Section {
		style.Color = kit.ColorAccent
		ground = kit.On(kit.ColorCard, 6, kit.Grow())
	}
	return container.NewStack(ground, kit.NewTile(kit.Inset(kit.Near, 0, kit.Column(2, kit.Icon(symbol, style.Color, 22), kit.NewLabel(name, style, 1))), open))
}

// DrawRail catches up with the screen that is shown and the checks that are open.
func (w *Window) DrawRail() {
	if w.Screen.Section == nowhere {
		kit.Fill(w.rail)
	} else {
		kit.Fill(w.rail, w.Screens.RailItems()...)
	}
}
