package reading

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

const sidebarWidth = 252

// sidebar has a tab for each way into the text, above the legend.
func (s *submissionScreen) sidebar() fyne.CanvasObject {
	w := s.Window
	s.passages, s.chapters = newPassageList(s), newChapterList(s)
	lists := []fyne.CanvasObject{s.sourceList(), s.passages.object, s.chapters.table}
	tabs, body := kit.Panes(0), kit.Grow(lists[s.habits.tab])
	for i, name := range []string{w.T("Sources"), w.T("Passages"), w.T("Chapters")} {
		tabs.Add(kit.Grow(kit.NewTile(kit.NewPicture(0, 40, func(p *kit.Pen, size fyne.Size) {
			style := kit.TextStyle{Size: 14, Bold: true, Color: kit.ColorMuted, Align: fyne.TextAlignCenter}
			if i == s.habits.tab {
				style.Color = kit.ColorAccent
				p.Box(0, size.Height-3, size.Width, 3, theme.Color(kit.ColorAccent), 0)
			}
			p.Text(name, style, 0, 0, size.Width, size.Height)
		}), func() {
			s.habits.tab = i
			kit.Fill(body, lists[i])
			tabs.Refresh()
			s.passages.only(allCredits) // or the arrows would skip passages for no reason in sight
		})))
	}
	return kit.Wide(sidebarWidth, kit.SheetOf(kit.Column(0, tabs, kit.Rule(), body, kit.Rule(), legend(w, s.asideNames))))
}
