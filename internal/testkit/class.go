package testkit

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The pages that RealClass copies from.
const (
	NovelPage   = 40
	LibraryPage = 25
)

// Class is a Moodle zip of 20 real essays on one prompt, under made-up names. "Aluno 03" has
// 150 words of Novel, "Aluno 07" has 150 words of LibraryPDF, and "Aluno 12" copies "Aluno 15".
type Class struct {
	Zip, Reversed     string // the same entries in opposite orders
	Novel, LibraryPDF string
}

// RealClass builds a Class from the evaluation sets. The copied words come from pdftotext, so
// that they do not depend on the reader under test.
func RealClass(tb testing.TB) Class {
	tb.Helper()
	class := Class{
		Zip: filepath.Join(tb.TempDir(), "turma.zip"), Reversed: filepath.Join(tb.TempDir(), "turma.zip"),
		Novel: Data(tb, "pt-novels", "helena.pdf"), LibraryPDF: Data(tb, "pt-novels", "domCasmurro.pdf"),
	}
	paths, err := filepath.Glob(filepath.Join(Data(tb, "pt-rewrites", "essays"), "*.txt"))
	if err != nil || len(paths) < 20 {
		tb.Fatalf("%d essays: %v", len(paths), err)
	}
	essays, order := make([]string, 20), make([]int, 20)
	for i := range essays {
		data, err := os.ReadFile(paths[i])
		if err != nil {
			tb.Fatal(err)
		}
		essays[i], order[i] = string(data), i
	}
	essays[3] += "\n\n" + wordsOnPage(tb, class.Novel, NovelPage)
	essays[7] = wordsOnPage(tb, class.LibraryPDF, LibraryPage) + "\n\n" + essays[7]
	essays[12] += "\n\n" + essays[15]
	for _, path := range []string{class.Zip, class.Reversed} {
		if err := writeMoodleZip(path, essays, order); err != nil {
			tb.Fatal(err)
		}
		slices.Reverse(order)
	}
	return class
}

func wordsOnPage(tb testing.TB, pdf string, page int) string {
	tb.Helper()
	n := strconv.Itoa(page)
	text, err := exec.CommandContext(tb.Context(), Program(tb, "pdftotext"), "-f", n, "-l", n, pdf, "-").Output()
	words := strings.Fields(string(text))
	if err != nil || len(words) < 200 {
		tb.Fatalf("%d words on page %d of %s: %v", len(words), page, pdf, err)
	}
	return strings.Join(words[30:180], " ")
}

func writeMoodleZip(path string, essays []string, order []int) error {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for _, i := range order {
		w, err := archive.Create(fmt.Sprintf("Aluno %02d_%d_assignsubmission_file_/redação.txt", i, 4100+i))
		if err == nil {
			_, err = w.Write([]byte(essays[i]))
		}
		if err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, content.Bytes(), 0o600)
}
