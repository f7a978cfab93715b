package newcheck

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/submission"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/review"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// sortingScreen shows whose each file was taken to be, and takes corrections. They are kept in the
// form's request, and the engine applies them again when it checks.
type sortingScreen struct {
	*checkForm
	ctx     context.Context
	rows    []submission.Submission
	ticked  []string // names
	busy    bool     // a correction is being tried
	table   *kit.Table
	count   *kit.Label
	skipped *fyne.Container

	split, merge, rename, leaveOut, undo *kit.Button
}

// sorted gets the sorting of the form's files.
func (f *checkForm) sorted(then func(engine.Sorting)) {
	if len(f.request.Paths) == 0 {
		f.w.Tell(f.w.T("There is nothing to check yet"), kit.Paragraph(f.w.T("Add the submissions first.")))
		return
	}
	if !slices.Equal(f.corrected, f.request.Paths) { // corrections name the submissions of other files
		f.request.Corrections, f.corrected = nil, f.request.Paths
	}
	request := f.request
	shell.Load(f.shown, f.w, func(ctx context.Context) (engine.Sorting, error) { return f.w.Engine.Sort(ctx, request) }, then)
}

func (f *checkForm) showSorting(sorting engine.Sorting) {
	w := f.w
	w.ShowScreen(func(ctx context.Context) shell.Screen {
		s := &sortingScreen{checkForm: f, ctx: ctx, count: kit.Hint("").Unbroken(), skipped: kit.Panes(0)}
		s.table = kit.NewTable(48, []kit.TableColumn{
			{Title: w.T("Student"), Weight: 1}, {Title: w.T("Files"), Weight: 1.2}, {Title: w.T("What was guessed"), Weight: 1.2},
		}, s.cells)
		s.table.Open = s.tick
		s.split = kit.NewButton(w.T("Split"), nil, func() { s.correct(submission.Split, "", w.Fail) })
		s.merge = kit.NewButton(w.T("Merge…"), nil, func() { s.askName(w.T("Merge into one submission"), submission.Merge) })
		s.rename = kit.NewButton(w.T("Rename…"), nil, func() { s.askName(w.T("Whose is this submission?"), submission.Rename) })
		s.leaveOut = kit.NewButton(w.T("Leave out"), nil, func() { s.correct(submission.LeaveOut, "", w.Fail) })
		s.undo = kit.NewButton(w.T("Undo"), theme.ContentUndoIcon(), func() {
			s.try(f.request.Corrections[:len(f.request.Corrections)-1], w.Fail)
		}).Quiet()
		s.take(sorting)
		tools := kit.Row(kit.Near, s.split, s.merge, s.rename, s.leaveOut, s.undo, kit.Grow(), s.count)
		return shell.Screen{Section: shell.StartSection, Dropped: func([]string) {}, Content: kit.Page(
			kit.PageHead(w.T("Who handed in what"), w.T("Each row is checked as one student's work. Tick the rows that are wrong, and correct them."),
				kit.NewButton(w.T("Back"), theme.NavigateBackIcon(), f.show),
				kit.NewButton(w.T("Check these submissions"), theme.MediaPlayIcon(), s.confirm).Primary()),
			kit.Grow(kit.Panes(12, kit.Grow(kit.SheetOf(kit.Column(0, kit.Inset(kit.Near, 12, tools), kit.Rule(), kit.Grow(s.table)))), s.skipped)))}
	})
}

// take shows a sorting, with the guesses first.
func (s *sortingScreen) take(sorting engine.Sorting) {
	w := s.w
	var guessed, known []submission.Submission
	for _, row := range sorting.Submissions {
		if row.Guess != "" {
			guessed = append(guessed, row)
		} else {
			known = append(known, row)
		}
	}
	s.rows, s.ticked = slices.Concat(guessed, known), nil
	s.count.Set(w.N("%d submission", "%d submissions", len(s.rows)))
	s.table.SetRows(len(s.rows), w.T("Everything is left out."))
	if kit.Fill(s.skipped); len(sorting.Skipped) > 0 {
		skipped := make([]result.SkippedFile, len(sorting.Skipped))
		for i, file := range sorting.Skipped {
			skipped[i] = result.SkippedFile(file)
		}
		heading := kit.Inset(14, 12, kit.Heading(review.SkippedCount(w, len(skipped))))
		kit.Fill(s.skipped, kit.Wide(kit.SideWidth, kit.SheetOf(kit.Column(0, heading, kit.Rule(), kit.Grow(review.SkippedList(w, skipped))))))
	}
	s.offerTools()
}

func (s *sortingScreen) cells(i int) []kit.Cell {
	w, row := s.w, s.rows[i]
	name := kit.TickCell(row.Name, slices.Contains(s.ticked, row.Name))
	var members, files []string
	for _, p := range row.People {
		members = append(members, p.Name)
	}
	if len(members) > 1 {
		name.Under = strings.Join(members, ", ")
	}
	for _, file := range row.Files {
		files = append(files, filepath.Base(file.Name))
	}
	var guess kit.Cell
	if row.Guess != "" {
		guess = kit.Cell{Text: kit.Capitalised(w.Message(row.Guess.Message())), Icon: theme.QuestionIcon(), Color: kit.ColorWarning, Wraps: true}
	}
	return []kit.Cell{name, {Text: kit.Dotted(files...), Wraps: true}, guess}
}

func (s *sortingScreen) tick(i int) {
	name := s.rows[i].Name
	s.ticked = result.With(s.ticked, name, !slices.Contains(s.ticked, name))
	s.table.Rows.Arrange(true)
	s.offerTools()
}

func (s *sortingScreen) offerTools() {
	s.split.EnableIf(slices.ContainsFunc(s.rows, func(row submission.Submission) bool {
		return slices.Contains(s.ticked, row.Name) && (row.Guess != "" || len(row.Files) > 1)
	}))
	s.merge.EnableIf(len(s.ticked) > 1)
	s.rename.EnableIf(len(s.ticked) == 1)
	s.leaveOut.EnableIf(len(s.ticked) > 0)
	s.undo.EnableIf(len(s.request.Corrections) > 0)
}

func (s *sortingScreen) askName(question string, action submission.Action) {
	w := s.w
	name := kit.NewEntry("", s.ticked[0])
	w.Ask(question, w.T("Save"), func(d *shell.Dialog) {
		s.correct(action, name.Text, func(err error) { d.Problem.Set(w.Explain(err)) })
	}, kit.Field(w.T("The student's or group's name"), name)).Focus(name)
	name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (s *sortingScreen) correct(action submission.Action, name string, failed func(error)) {
	s.try(append(slices.Clone(s.request.Corrections), submission.Correction{Action: action, Submissions: s.ticked, Name: name}), failed)
}

// try keeps a list of corrections if the engine can apply it.
func (s *sortingScreen) try(corrections []submission.Correction, failed func(error)) {
	if s.busy {
		return
	}
	w, request := s.w, s.request
	s.busy, request.Corrections = true, corrections
	w.Spawn(func() {
		sorting, err := w.Engine.Sort(s.ctx, request)
		shell.Do(s.ctx, func() {
			if s.busy = false; err != nil {
				failed(err)
				return
			}
			w.CloseDialogs()
			s.request.Corrections = corrections
			s.take(sorting)
		})
	})
}

func (s *sortingScreen) confirm() {
	switch w := s.w; {
	case s.busy:
	case len(s.rows) == 0:
		w.Tell(w.T("There is nothing to check yet"), kit.Paragraph(w.T("Everything is left out.")))
	default:
		s.begin()
	}
}
