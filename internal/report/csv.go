package report

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/peerdetect/peerdetect/internal/result"
)

// Excel reads a CSV as UTF-8 only after a byte-order mark, and splits it at the list separator
// of its own locale, which is a semicolon wherever Portuguese is spoken. Numbers are whole, so
// no decimal mark can be misread. encoding/csv is not used because it cannot quote every text,
// which LibreOffice needs: its import splits at both separators.

var (
	// formula finds where a formula could start: at the start of a cell or, in a spreadsheet
	// that splits at the other separator, inside it.
	formula = regexp.MustCompile(`(^|[,;])([\s"]*[=+\-@＝＋－＠])`)
	// A spreadsheet makes a number or a date of what numeric matches. Only a plainNumber survives that.
	numeric     = regexp.MustCompile(`(?i)^(?:[\d\s.,:/%$()e+-]*\d[\d\s.,:/%$()e+-]*|true|false|verdadeiro|falso)$`)
	plainNumber = regexp.MustCompile(`^[1-9]\d{0,10}$`)
)

// cell is a value as it stands in the file.
type cell string

func textCell(text string) cell {
	text = formula.ReplaceAllString(shortened(text, 30_000), "$1'$2") // Excel's cells hold 32,767 characters
	if numeric.MatchString(text) && !plainNumber.MatchString(text) {
		text = "'" + text
	}
	return cell(`"` + strings.ReplaceAll(text, `"`, `""`) + `"`)
}

func numberCell(n int) cell { return cell(strconv.Itoa(n)) }

func (s *scope) percentCell(share float64) cell { return cell(strings.Trim(s.Percent(share), "<%")) }

func writeCSV(w io.Writer, s *scope) error {
	separator := ","
	if s.Language() != "en" {
		separator = ";"
	}
	out := bufio.NewWriter(w)
	line := func(cells []cell) {
		texts := make([]string, len(cells))
		for i, c := range cells {
			texts[i] = string(c)
		}
		fmt.Fprint(out, strings.Join(texts, separator), "\r\n")
	}
	fmt.Fprint(out, "\ufeff")
	line(textCells(
		s.T("Student"), s.T("Status"), s.T("Similarity (%%)"), s.T("Words"), s.T("Matched words that count"), s.T("Matched words not counted"),
		s.T("Main source"), s.T("Found in"), s.T("Main source (%%)"), s.T("Sources"), s.T("Cluster"), s.T("Reviewed"),
		s.T("Warnings"), s.T("Notes"), s.T("Files"), "SHA-256", s.T("Searches"), s.T("How to read this"),
		s.T("LMS id"), s.T("Decision"), s.T("Opinion"), s.T("Handed in on"),
		s.T("By meaning alone (%%)"), s.T("Sentences found by meaning"), s.T("Own words"),
	))
	var searches []string
	for _, stage := range s.stages() {
		status := strings.ToLower(s.Status(stage.Status))
		if stage.Name == result.ByMeaning && stage.Status != result.Complete && stage.Detail != nil {
			status = s.message(stage.Detail)
		}
		searches = append(searches, s.Origin(stage.Name)+": "+status)
	}
	ending := textCells(strings.Join(searches, " | "), s.Caveat())
	clusters := s.clusterNumbers()
	for i := range s.scores {
		score := &s.scores[i]
		var cluster, own cell
		if n := clusters[score.Submission.ID]; n > 0 {
			cluster = numberCell(n)
		}
		if score.Submission.Checked() {
			own = numberCell(score.OwnWords)
		}
		line(slices.Concat(
			textCells(s.names.submission(score.Submission), s.Standing(score.Standing)),
			s.scoreCells(score), []cell{cluster}, s.remarkCells(score), ending, s.decisionCells(score), s.meaningCells(score), []cell{own},
		))
	}
	return out.Flush()
}

func textCells(texts ...string) []cell {
	cells := make([]cell, len(texts))
	for i, text := range texts {
		cells[i] = textCell(text)
	}
	return cells
}

// scoreCells leaves empty what is not known, since a spreadsheet would sort and average a zero.
func (s *scope) scoreCells(score *result.Score) []cell {
	cells := make([]cell, 8)
	if score.Submission.Checked() {
		cells[1] = numberCell(score.Submission.Words)
	}
	if score.Standing.Scored() {
		words := s.breakdownOf(score)
		cells[0], cells[2], cells[3] = s.percentCell(score.Similarity), numberCell(words.counted()), numberCell(words.excluded)
		cells[7] = numberCell(len(slices.DeleteFunc(score.Leading(), func(source result.SourceScore) bool { return source.Similarity == 0 })))
	}
	if score.Standing.Scored() && score.Similarity > 0 {
		main := score.Sources[0]
		cells[4], cells[5], cells[6] = textCell(s.sourceTitle(main.Source)), textCell(s.Origin(main.Source.Origin)), s.percentCell(main.Similarity)
	}
	return cells
}

func (s *scope) remarkCells(score *result.Score) []cell {
	sub, reviewed := score.Submission, s.T("No")
	if score.Reviewed {
		reviewed = s.T("Yes")
	}
	var notes, files, hashes []string
	for _, source := range score.Sources {
		for _, p := range source.Passages {
			if p.Note.Text != "" {
				notes = append(notes, s.noteLabel(p.Note)+" "+s.names.remark(p.Note.Text))
			}
		}
	}
	for _, f := range sub.Files {
		files, hashes = append(files, s.file(sub, f.Name)), append(hashes, f.ID)
	}
	warnings := slices.Concat(s.unread(sub), s.Warnings(score), []string{s.Reopening(s.decisionOn(score)), s.Replaced(s.check)})
	return textCells(reviewed, joined(" | ", warnings...),
		joined(" | ", notes...), joined(" | ", files...), joined(" | ", hashes...))
}

// clusterNumbers returns the cluster of each submission's id, from 1. One student's report has none.
func (s *scope) clusterNumbers() map[string]int {
	numbers := map[string]int{}
	if s.student != nil {
		return numbers
	}
	for i, cluster := range s.judged.Clusters {
		for _, sub := range cluster {
			numbers[sub.ID] = i + 1
		}
	}
	return numbers
}
