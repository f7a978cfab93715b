// Package reading is the screen that sets one student's text beside its sources.
package reading

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/review"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// submissionScreen shows one student's text beside one of its sources.
type submissionScreen struct {
	*review.Review
	id    string // of the submission
	score *result.Score
	// The chosen source and passage, as indexes in the score. The source may be noSource.
	source, passage int
	rows            []sourceRow
	unfolded        map[string]bool
	numbers         map[string]int // by source id

	share, meaning, words  *kit.Label
	reviewed               *kit.Checkbox
	sources                *kit.Table
	own, other             *document
	otherHead, otherAbsent *fyne.Container
	otherText              fyne.CanvasObject
	banner, passageBar     *fyne.Container
}

// Show opens a submission at the longest passage from a source, or from its main one.
func Show(r *review.Review, id, sourceID string) {
	w := r.Window
	w.ShowScreen(func(ctx context.Context) shell.Screen {
		s := &submissionScreen{Review: r, id: id, score: r.Judgement.Score(id), banner: kit.Column(kit.Tight), unfolded: map[string]bool{}}
		head, body := s.head(), fyne.CanvasObject(nil)
		if s.score.Submission.Checked() {
			body = s.sideBySide(ctx)
			s.chooseSource(s.indexOf(sourceID))
		} else {
			body = kit.Grow(kit.Column(0, kit.Card(append([]fyne.CanvasObject{kit.Heading(w.T("This submission could not be read, so it was not checked"))},
				append(s.unreadFiles(), kit.Hint(w.T("When you have a file that can be read, add it as a late submission. It takes this one's place.")))...)...)))
		}
		r.Follow(ctx, s.update)
		return shell.Screen{Section: shell.ResultsSection, Typed: s.typed, Content: kit.Inset(12, kit.Apart, kit.Column(kit.Near, head, s.banner, body))}
	})
}

func (s *submissionScreen) head() fyne.CanvasObject {
	w := s.Window
	s.share, s.meaning = kit.Title("").Unbroken(), kit.Hint("").UpTo(1).Blank()
	s.reviewed = kit.NewCheckbox(w.T("Reviewed"), s.score.Reviewed, func(on bool) { s.MarkReviewed(s.id, on) })
	listed := s.Listed()
	if !slices.Contains(listed, s.score) { // reached through a classmate, past the table's search
		s.View.Query, s.View.Bin = "", review.NoBin
		listed = s.Listed()
	}
	at := slices.Index(listed, s.score)
	place := w.T("Student %d of %d", at+1, len(listed))
	neighbour := func(symbol fyne.Resource, i int) *kit.Button {
		b := kit.NewButton("", symbol, func() { Show(s.Review, listed[i].Submission.ID, "") }).Quiet()
		b.EnableIf(i >= 0 && i < len(listed))
		return b
	}
	return kit.Row(kit.Near,
		kit.NewButton(w.T("Class"), theme.NavigateBackIcon(), s.ShowClass),
		kit.Wide(kit.Tight, kit.Grow()), s.share, kit.Grow(kit.Column(0, kit.Title(s.score.Submission.Name), s.meaning)),
		kit.Row(0, neighbour(theme.MoveUpIcon(), at-1), kit.Hint(place).Unbroken(), neighbour(theme.MoveDownIcon(), at+1)), s.reviewed,
		kit.NewButton(w.T("What counts"), theme.VisibilityIcon(), s.AskWhatCounts),
		kit.MenuButton(w.T("More"), func() []*fyne.MenuItem { return s.StudentMenu(s.score)[1:] }),
		kit.NewButton(w.T("Export"), theme.DownloadIcon(), func() { s.AskToExport(s.score.Submission) }).Primary())
}

func (s *submissionScreen) sideBySide(ctx context.Context) fyne.CanvasObject {
	w := s.Window
	s.own = newDocument(ctx, w, func(m mark) { s.choose(m.source, m.passage, s.other) })
	s.other = newDocument(ctx, w, func(m mark) { s.choose(m.source, m.passage, s.own) })
	s.otherHead, s.otherAbsent, s.otherText, s.passageBar = kit.Column(0), kit.Column(kit.Near), s.other.object(), kit.Column(kit.Tight)
	s.words = kit.Hint(" ").UpTo(1)
	ownHead := kit.Column(0, kit.Heading(w.T("The student's text")), s.words)
	pane := func(head fyne.CanvasObject, body ...fyne.CanvasObject) fyne.CanvasObject {
		return kit.Grow(kit.SheetOf(kit.Column(0, kit.Inset(6, 12, head), kit.Rule(), kit.Grow(body...))))
	}
	return kit.Grow(kit.Panes(kit.Near, kit.Wide(sourcesWidth, s.sourceList()), kit.Grow(kit.Column(kit.Near,
		kit.Grow(kit.Panes(kit.Near, pane(ownHead, s.own.object()), pane(s.otherHead, s.otherText, kit.Inset(kit.Margin, kit.Margin, s.otherAbsent)))),
		s.passageBar))))
}

// aboutText starts with the words that the score is a share of.
func (s *submissionScreen) aboutText() string {
	w, sub := s.Window, s.score.Submission
	files, words := sub.Files[0].Name, w.T("%s words", w.Number(sub.Words))
	if len(sub.Files) > 1 {
		files = w.T("%d files", len(sub.Files))
	}
	if s.score.OwnWords < sub.Words {
		words = w.T("%s own words of %s", w.Number(s.score.OwnWords), w.Number(sub.Words))
	}
	return kit.Dotted(words, files)
}

// asideNames says what is set aside in the student's text.
func (s *submissionScreen) asideNames() string {
	var names []string
	for _, aside := range s.score.Asides {
		if name := s.Window.Role(aside.Role); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return kit.Dotted(names...)
}

func (s *submissionScreen) indexOf(sourceID string) int {
	return slices.IndexFunc(s.score.Sources, func(source result.SourceScore) bool { return source.Source.ID == sourceID })
}

// update follows a new judgement, in which the chosen source may have another place.
func (s *submissionScreen) update() {
	before, now := s.score, s.Judgement.Score(s.id)
	if now == nil || now.Submission.Checked() != before.Submission.Checked() { // erased or replaced meanwhile
		s.Window.CloseDialogs()
		s.ShowClass()
		return
	}
	s.score = now
	s.share.In(review.ShareColor(now, kit.ColorAccent)).Set(s.Window.Share(now))
	s.meaning.Set(s.byMeaning())
	kit.Fill(s.banner, append(s.warnings(), s.meaningGap()...)...)
	s.reviewed.SetQuietly(s.score.Reviewed)
	switch {
	case before == s.score || s.own == nil:
	case s.source == noSource || s.indexOf(before.Sources[s.source].Source.ID) == noSource:
		s.chooseSource(noSource)
	default:
		s.source = s.indexOf(before.Sources[s.source].Source.ID)
		s.passage = min(s.passage, len(s.score.Sources[s.source].Passages)-1)
		s.mark()
		s.point()
	}
}

// chooseSource goes to a source's longest passage. Given noSource, it takes the best, if there is one.
func (s *submissionScreen) chooseSource(source int) {
	if leading := s.leading(); source == noSource && len(leading) > 0 {
		source = leading[0]
	}
	s.source, s.passage = source, 0
	if source != noSource {
		passages := s.score.Sources[source].Passages
		for i, p := range passages {
			best := passages[s.passage]
			counts, bestCounts := p.Exclusion == result.Counts, best.Exclusion == result.Counts
			if counts && !bestCounts || counts == bestCounts && p.Words > best.Words {
				s.passage = i
			}
		}
	}
	s.mark()
	s.point(s.own, s.other)
}

// choose makes a passage the current one, and scrolls the given documents to it.
func (s *submissionScreen) choose(source, passage int, scrolled ...*document) {
	if source >= len(s.score.Sources) || passage >= len(s.score.Sources[source].Passages) {
		return // a mark of an earlier judgement, not yet drawn anew
	}
	changed := source != s.source
	if s.source, s.passage = source, passage; changed {
		s.mark()
	}
	s.point(scrolled...)
}

// step goes through a source's passages, and on to those of the next or previous leading source.
func (s *submissionScreen) step(by int) {
	sources, order := s.score.Sources, s.leading()
	if s.source == noSource {
		return
	}
	source, passage := s.source, s.passage+by
	if passage < 0 || passage >= len(sources[source].Passages) {
		at, leads := slices.BinarySearch(order, source)
		if !leads {
			order = slices.Insert(order, at, source)
		}
		source, passage = order[(at+by+len(order))%len(order)], 0
		if by < 0 {
			passage = len(sources[source].Passages) - 1
		}
	}
	s.choose(source, passage, s.own, s.other)
}

// mark gives both documents their passages: the chosen source's on top, and in the student's
// text what counts above what does not. A source in a fold is marked only while it is chosen.
func (s *submissionScreen) mark() {
	s.numberSources()
	s.words.Set(s.aboutText())
	var layers [4][]mark
	var theirs []mark
	for i, source := range s.score.Sources {
		if i != s.source && foldOf(source) != "" {
			continue
		}
		for j, p := range source.Passages {
			m := mark{p.Span, i, j, s.numbers[source.Source.ID], report.JudgedKind(source.Source, p), p.Exclusion == result.Counts, p.Note.Text != ""}
			layer := 0
			if !m.counts {
				layer = 2
			}
			if i != s.source {
				layer++
			}
			if layers[layer] = append(layers[layer], m); i == s.source {
				m.Span = p.Source
				theirs = append(theirs, m)
			}
		}
	}
	s.own.show(s.score.Submission.Text, slices.Concat(layers[:]...), s.score.Asides)
	s.showSource(theirs)
}

func (s *submissionScreen) point(scrolled ...*document) {
	if s.source != noSource {
		p := s.score.Sources[s.source].Passages[s.passage]
		s.own.point(p.Span, slices.Contains(scrolled, s.own))
		s.other.point(p.Source, slices.Contains(scrolled, s.other))
		s.describePassage()
	}
}

func (s *submissionScreen) typed(key *fyne.KeyEvent) {
	switch {
	case key.Name == fyne.KeyEscape:
		s.ShowClass()
	case s.own == nil:
	case key.Name == fyne.KeyRight || key.Name == fyne.KeyN:
		s.step(1)
	case key.Name == fyne.KeyLeft || key.Name == fyne.KeyP:
		s.step(-1)
	default:
		if lines, moves := kit.ScrollStep(key, s.own.rows); moves {
			for _, d := range []*document{s.own, s.other} {
				d.rows.ScrollTo(d.rows.Offset.Y + float32(lines)*documentRow)
			}
		}
	}
}
