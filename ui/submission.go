package ui

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
)

// submissionScreen shows one student's text beside one of its sources.
type submissionScreen struct {
	*review
	name  string
	score *result.Score
	// The chosen source and passage, as indexes in the score. They are 0 where it has no sources.
	source, passage int

	share                  *label
	reviewed               *checkbox
	sources                *table
	own, other             *document
	otherHead, otherAbsent *fyne.Container
	otherText              fyne.CanvasObject
	passageBar             *fyne.Container
}

// showSubmission opens a submission at the longest passage from a source, or from its main one.
func (r *review) showSubmission(name, sourceID string) {
	w := r.w
	w.show(func(ctx context.Context) screen {
		s := &submissionScreen{review: r, name: name, score: r.judgement.Score(name)}
		head, body := s.head(), fyne.CanvasObject(nil)
		if s.score.Submission.Checked() {
			body = s.sideBySide(ctx)
			s.chooseSource(max(0, s.indexOf(sourceID)))
		} else {
			body = grow(column(0, card(append([]fyne.CanvasObject{heading(w.T("This submission could not be read, so it was not checked"))},
				append(s.unreadFiles(), hint(w.T("When you have a file that can be read, add it as a late submission. It takes this one's place.")))...)...)))
		}
		r.follow(ctx, s.update)
		return screen{section: resultsSection, typed: s.typed, content: inset(12, apart, column(near, head, s.oddities(), body))}
	})
}

func (s *submissionScreen) head() fyne.CanvasObject {
	w := s.w
	s.share = title("").in(colorAccent).unbroken()
	if sub := s.score.Submission; !sub.Checked() || sub.Incomplete() {
		s.share.in(colorWarning)
	}
	s.reviewed = newCheckbox(w.T("Reviewed"), s.score.Reviewed, func(on bool) { s.markReviewed(s.name, on) })
	listed := s.listed()
	if !slices.Contains(listed, s.score) { // reached through a classmate, past the table's search
		s.view.query, s.view.bin = "", noBin
		listed = s.listed()
	}
	at := slices.Index(listed, s.score)
	place := w.T("Student %d of %d", at+1, len(listed))
	neighbour := func(symbol fyne.Resource, i int) *button {
		b := newButton("", symbol, func() { s.showSubmission(listed[i].Submission.Name, "") }).quiet()
		b.enable(i >= 0 && i < len(listed))
		return b
	}
	return row(near,
		newButton(w.T("Class"), theme.NavigateBackIcon(), s.showClass),
		wide(tight, grow()), s.share, grow(title(s.name)),
		row(0, neighbour(theme.MoveUpIcon(), at-1), hint(place).unbroken(), neighbour(theme.MoveDownIcon(), at+1)), s.reviewed,
		newButton(w.T("What counts"), theme.VisibilityIcon(), s.askWhatCounts),
		menuButton(w.T("More"), func() []*fyne.MenuItem { return s.studentMenu(s.score)[1:] }),
		newButton(w.T("Export"), theme.DownloadIcon(), func() { s.askToExport(s.name) }).primary())
}

func (s *submissionScreen) sideBySide(ctx context.Context) fyne.CanvasObject {
	w, sub := s.w, s.score.Submission
	s.own = w.newDocument(ctx, func(m mark) { s.choose(m.source, m.passage, s.other) })
	s.other = w.newDocument(ctx, func(m mark) { s.choose(m.source, m.passage, s.own) })
	s.otherHead, s.otherAbsent, s.otherText, s.passageBar = column(0), column(near), s.other.object(), column(tight)
	files := sub.Files[0].Name
	if len(sub.Files) > 1 {
		files = w.T("%d files", len(sub.Files))
	}
	ownHead := column(0, heading(w.T("The student's text")), hint(dotted(files, w.T("%s words", w.Number(sub.Words)))).upTo(1))
	pane := func(head fyne.CanvasObject, body ...fyne.CanvasObject) fyne.CanvasObject {
		return grow(sheetOf(column(0, inset(6, 12, head), rule(), grow(body...))))
	}
	return grow(panes(near, wide(sourcesWidth, s.sourceList()), grow(column(near,
		grow(panes(near, pane(ownHead, s.own.object()), pane(s.otherHead, s.otherText, inset(margin, margin, s.otherAbsent)))),
		s.passageBar))))
}

func (s *submissionScreen) indexOf(sourceID string) int {
	return slices.IndexFunc(s.score.Sources, func(source result.SourceScore) bool { return source.Source.ID == sourceID })
}

// update follows a new judgement, in which the chosen source may have another place.
func (s *submissionScreen) update() {
	before := s.score
	s.score = s.judgement.Score(s.name)
	s.share.set(s.w.Share(s.check, s.score))
	s.reviewed.show(s.score.Reviewed)
	switch {
	case before == s.score || s.own == nil:
	case len(before.Sources) == 0 || s.indexOf(before.Sources[s.source].Source.ID) < 0:
		s.chooseSource(0)
	default:
		s.source = s.indexOf(before.Sources[s.source].Source.ID)
		s.passage = min(s.passage, len(s.score.Sources[s.source].Passages)-1)
		s.mark()
		s.point()
	}
}

func (s *submissionScreen) chooseSource(source int) {
	s.source, s.passage = source, 0
	if source < len(s.score.Sources) {
		passages := s.score.Sources[source].Passages
		for i, p := range passages {
			best := passages[s.passage]
			if order := trueFirst(p.Exclusion == result.Counts, best.Exclusion == result.Counts); order < 0 || order == 0 && p.Words > best.Words {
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

// step goes through a source's passages, and on to those of the next or previous source.
func (s *submissionScreen) step(by int) {
	sources := s.score.Sources
	if len(sources) == 0 {
		return
	}
	source, passage := s.source, s.passage+by
	if passage < 0 || passage >= len(sources[source].Passages) {
		source, passage = (source+by+len(sources))%len(sources), 0
		if by < 0 {
			passage = len(sources[source].Passages) - 1
		}
	}
	s.choose(source, passage, s.own, s.other)
}

// mark gives both documents their passages: the chosen source's on top, and in the student's
// text what counts above what does not.
func (s *submissionScreen) mark() {
	var layers [4][]mark
	var theirs []mark
	for i, source := range s.score.Sources {
		for j, p := range source.Passages {
			m := mark{p.Span, i, j, report.KindOf(source.Source, p.Passage), p.Exclusion == result.Counts, p.Note != ""}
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
	s.own.show(s.score.Submission.Text, slices.Concat(layers[:]...))
	s.showSource(theirs)
}

func (s *submissionScreen) point(scrolled ...*document) {
	if len(s.score.Sources) > 0 {
		p := s.score.Sources[s.source].Passages[s.passage]
		s.own.point(p.Span, slices.Contains(scrolled, s.own))
		s.other.point(p.Source, slices.Contains(scrolled, s.other))
		s.describePassage()
	}
}

func (s *submissionScreen) typed(key *fyne.KeyEvent) {
	switch {
	case key.Name == fyne.KeyEscape:
		s.showClass()
	case s.own == nil:
	case key.Name == fyne.KeyRight || key.Name == fyne.KeyN:
		s.step(1)
	case key.Name == fyne.KeyLeft || key.Name == fyne.KeyP:
		s.step(-1)
	default:
		if lines, moves := scrollStep(key, s.own.rows); moves {
			for _, d := range []*document{s.own, s.other} {
				d.rows.scrollTo(d.rows.Offset.Y + float32(lines)*documentRow)
			}
		}
	}
}
