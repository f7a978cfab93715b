package reading

import (
	"cmp"
	"context"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// chapterList has the student's chapters, each with its share. A click goes to one.
type chapterList struct {
	s        *submissionScreen
	table    *kit.Table
	finding  shell.Latest
	chapters []result.Chapter
}

func newChapterList(s *submissionScreen) *chapterList {
	l, w := &chapterList{s: s}, s.Window
	l.table = kit.NewTable(46, []kit.TableColumn{{Weight: 1}, {Width: 52}}, func(i int) []kit.Cell {
		c := l.chapters[i]
		share := kit.Cell{Color: kit.ColorMuted}
		switch {
		case c.Share > 0:
			share = kit.Cell{Text: w.Percent(c.Share), Share: c.Share, Bold: true}
		case s.score.Standing == result.Whole: // otherwise 0% would say more than is known
			share.Text = w.Percent(0)
		}
		return []kit.Cell{{Text: cmp.Or(c.Title, w.T("Before the first heading")), Under: s.shortPage(c.Start)}, share}
	})
	l.table.Open = func(i int) { s.own.GoTo(l.chapters[i].Span) }
	return l
}

func (l *chapterList) update(ctx context.Context) {
	score := l.s.score
	l.finding.Run(ctx, l.s.Window, func() func() {
		chapters := score.Chapters()
		return func() {
			l.chapters = chapters
			l.table.SetRows(len(chapters), l.s.Window.T("No headings were found in this text."))
		}
	})
}
