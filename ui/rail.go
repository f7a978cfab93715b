package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

const railWidth = 96

// section is a place on the rail at the window's left.
type section int

const (
	nowhere section = iota // no home is open
	startSection
	resultsSection
	historySection
	librarySection
	communitySection
	helpingSection
	settingsSection
)

func (w *window) drawRail() {
	if w.screen.section == nowhere {
		fill(w.rail)
		return
	}
	items := []fyne.CanvasObject{w.railItem(startSection, w.T("Start"), theme.HomeIcon(), w.showStart)}
	if running := w.running; running != nil {
		items = append(items, w.railItem(resultsSection, w.T("Checking…"), theme.ViewRefreshIcon(), running.showClass))
	} else if w.review != nil {
		items = append(items, w.railItem(resultsSection, w.T("Results"), theme.ListIcon(), w.review.showClass))
	}
	fill(w.rail, append(items,
		w.railItem(historySection, w.T("History"), theme.HistoryIcon(), w.showHistory),
		w.railItem(librarySection, w.T("Library"), theme.FolderIcon(), w.showLibrary),
		w.railItem(communitySection, w.T("Community"), theme.AccountIcon(), func() { w.showCommunity("") }),
		w.railItem(helpingSection, w.T("Helping"), theme.ComputerIcon(), w.showHelping),
		grow(),
		w.railItem(settingsSection, w.T("Settings"), theme.SettingsIcon(), w.showSettings))...)
}

func (w *window) railItem(s section, name string, symbol fyne.Resource, open func()) fyne.CanvasObject {
	style := smallStyle().aligned(fyne.TextAlignCenter)
	ground := container.NewStack()
	if s == w.screen.section {
		style.color = colorAccent
		ground = on(colorCard, 6, grow())
	}
	return container.NewStack(ground, newTile(inset(near, 0, column(2, icon(symbol, style.color, 22), newLabel(name, style, 1))), open))
}
