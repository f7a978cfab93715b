package ui_test

import (
	"fmt"
	"image"
	_ "image/png"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"codeberg.org/go-pdf/fpdf"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
)

// writePDF sets each text on a page of its own, in black and white.
func writePDF(tb testing.TB, path string, pages ...string) {
	pdf := fpdf.New("P", "mm", "A4", "")
	pdf.SetMargins(25, 25, 25)
	pdf.SetFont("Times", "", 12)
	for _, page := range pages {
		pdf.AddPage()
		pdf.MultiCell(0, 6, page, "", "L", false)
	}
	must(tb, os.MkdirAll(filepath.Dir(path), 0o700))
	must(tb, pdf.OutputFileAndClose(path))
}

// checkFolder checks the files in the folder "essays", and returns the home that has the result.
func (d *desktop) checkFolder(settings ...string) string {
	home := d.newHome(append(settings, "check.meaning", "false")...)
	e, err := engine.Open(d.Context(), home)
	must(d, err)
	_, err = e.Check(d.Context(), engine.CheckRequest{Paths: []string{d.path("essays")}}, progress.Watcher{})
	must(d, err)
	must(d, e.Close())
	return home
}

// redIn returns the box around the first source's colour in a part of the window.
func (u *user) redIn(part image.Rectangle) (red image.Rectangle) {
	path := u.path(".window.png")
	u.picture(path)
	file, err := os.Open(path)
	must(u, err)
	defer file.Close()
	picture, _, err := image.Decode(file)
	must(u, err)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); r > g+0x4000 && r > b+0x4000 {
				red = red.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return red
}

func (u *user) drag(from, to image.Point) {
	move := func(p image.Point) {
		u.do("mousemove", "--window", u.window, strconv.Itoa(p.X), strconv.Itoa(p.Y))
		u.see("*")
	}
	move(from)
	u.do("mousedown", "1")
	move(from.Add(to).Div(2))
	move(to)
	u.do("mouseup", "1")
}

func TestAThesisIsReadOnItsOwnPages(t *testing.T) {
	d := newDesktop(t)
	var thesis []string
	for i, title := range []string{"1 Introduction", "2 Rivers", "3 Lakes", "4 Conclusion"} {
		thesis = append(thesis, title+"\n\n"+prose(uint64(10+i), 180), prose(uint64(20+i), 180))
	}
	thesis[3], thesis[5] = prose(1, 90)+prose(31, 90), "The zebra drinks.\n\n"+prose(32, 90)+prose(2, 45)
	writePDF(t, d.path("essays/Ana.pdf"), thesis...)
	writePDF(t, d.path("essays/Bia.pdf"), prose(40, 200), prose(2, 45)+prose(41, 100), prose(1, 90), prose(42, 450), prose(43, 450), prose(44, 450))
	u := d.open(d.checkFolder("ui.theme", "light"))
	u.click("essays", "Ana")
	u.see("Passage 1 of 2 · Verbatim", "Text", "of 8", "4", "of 6")
	own, source := image.Rect(380, 150, 790, 590), image.Rect(845, 150, 1255, 590)
	u.until("marks on both documents' pages", func() bool { return u.redIn(own).Dy() > 50 && u.redIn(source).Dy() > 50 })
	u.shot("pages")

	// Select two lines on the page, copy them, and paste them into a note.
	marked := u.redIn(own)
	u.drag(image.Pt(marked.Min.X+24, marked.Min.Y+8), image.Pt(marked.Min.X+200, marked.Min.Y+24))
	u.shot("selected")
	u.press("ctrl+c")
	u.click("Add a note")
	u.see("Note on this passage")
	u.press("ctrl+v")
	u.click("Save")
	u.see("Edit the note", prose(1, 90)[:40]+"*")

	u.click("4")
	u.write("1\n")
	u.until("a page without marks", func() bool { return u.redIn(own).Empty() })
	u.press("ctrl+f")
	u.write("ZEBRA drinks")
	u.shot("found", "Found: 1 of 1", "6")
	u.press("Escape")
	u.seeNo("Found: 1 of 1")
	u.click("Text")
	u.shot("text", "The zebra drinks.", "Pages")
	u.click("Chapters")
	u.shot("chapters", "1 Introduction", "2 Rivers", "25%")
	u.click("Pages", "4 Conclusion")
	u.see("Text", "7")
	u.quit()
}

func TestPassagesGoInReadingOrderAndShowWhatDiffers(t *testing.T) {
	d := newDesktop(t)
	home, c := d.newHome("ui.theme", "light"), halfCopied("essays")
	s := &c.Submissions[0]
	paragraphs := []string{prose(3, 30), prose(4, 20), prose(5, 40)}
	s.Text, s.Words, s.Matches = result.NewText("essay.txt", strings.Join(paragraphs, "")+prose(6, 10), nil, nil), 100, nil
	passage := func(i, first int, credit result.Credit) result.Passage {
		words := len(strings.Fields(paragraphs[i]))
		span := spanOf(s.Text, strings.TrimSpace(paragraphs[i]))
		return result.Passage{Span: span, Source: span, FirstWord: first, Words: words, Whole: words, Credit: credit}
	}
	reworded := passage(1, 30, result.CreditCited)
	reworded.Reworded = true
	changed := strings.Fields(paragraphs[1])[5]
	clear(c.Sources)
	for i, passages := range [][]result.Passage{{passage(0, 0, result.CreditNone), passage(2, 50, result.CreditNone)}, {reworded}} {
		text := strings.Replace(s.Text.Content, paragraphs[1], strings.Replace(paragraphs[1], " "+changed+" ", " "+strings.Repeat("x", len(changed))+" ", 1), 1)
		id := fmt.Sprint("library:", i)
		c.Sources[id] = &result.Source{ID: id, Origin: result.Library, Title: fmt.Sprint("Book ", i), Text: result.NewText("book.txt", text, nil, nil)}
		s.Matches = append(s.Matches, result.Match{Source: id, Passages: passages})
	}
	store(t, home, c)
	u := d.open(home)
	u.click("essays", ana)
	u.see("Passage 3 of 3 · Verbatim")
	u.press("Left")
	u.shot("reworded", "Passage 2 of 3 · Reworded", "Words that differ")
	u.click("Passages")
	u.shot("listed", "Neither quoted nor cited (2)", "70%", "Cited, but not quoted (1)", "20%", "Quoted and cited (0)", "Reworded · 20 words")
	u.click("Neither quoted nor cited (2)")
	u.see("Passage 1 of 3 · Verbatim")
	u.seeNo("Reworded · 20 words")
	u.press("Right")
	u.see("Passage 3 of 3 · Verbatim")
	u.quit()
}

func TestAnExcludedPassageCountsInNoSourceAndCanBeForTheClass(t *testing.T) {
	d := newDesktop(t)
	must(t, os.Mkdir(d.path("essays"), 0o700))
	for i, name := range []string{"Ana", "Bia", "Caio"} {
		writeText(t, d.path("essays/"+name+".txt"), prose(uint64(10+i), 90)+prose(1, 90))
	}
	u := d.open(d.checkFolder())
	u.click("essays", "Ana")
	u.see("50%", "also in 1 other")
	u.click("Exclude passage")
	u.shot("excluded", "0%", "This text does not count for this student, whichever source holds it.")
	u.click("Exclude for the whole class")
	u.see("This text counts for nobody in the class.*")
	u.press("Escape")
	u.see("No two students are known*")
	u.click("Caio", "Count passage")
	u.see("50%", "Exclude passage")
	u.quit()
}
