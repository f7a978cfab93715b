package main

import (
	"archive/zip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

func (u user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

// wordsOnPage takes 150 words from a page, as another program reads it.
func (u user) wordsOnPage(pdf string, page int) string {
	text, err := exec.Command(testkit.Program(u, "pdftotext"), "-f", strconv.Itoa(page), "-l", strconv.Itoa(page), pdf, "-").Output()
	u.must(err)
	return strings.Join(strings.Fields(string(text))[40:190], " ")
}

func (u user) checkMoodleZip(path string, essays []string, order []int) printedCheck {
	file, err := os.Create(path)
	u.must(err)
	archive := zip.NewWriter(file)
	for _, i := range order {
		w, err := archive.Create(fmt.Sprintf("Student %c_%d_assignsubmission_file_/essay.txt", 'A'+i, 1000+i))
		u.must(err)
		_, err = w.Write([]byte(essays[i]))
		u.must(err)
	}
	u.must(archive.Close())
	u.must(file.Close())
	return decode[printedCheck](u.T, u.run("check", path, "--key", "letras@literatura", "--json"))
}

func TestAClassIsCheckedAgainstAColleagueTheLibraryAndItself(t *testing.T) {
	t.Parallel()
	published, own := testkit.Data(t, "pt-novels", "helena.pdf"), testkit.Data(t, "pt-novels", "domCasmurro.pdf")
	ana, rui := newUser(t), newUser(t)
	var essays []string
	var order []int
	paths, err := filepath.Glob(filepath.Join(testkit.Data(t, "pt-rewrites", "essays"), "prompt*.txt"))
	rui.must(err)
	for i, path := range paths[:20] {
		text, err := os.ReadFile(path)
		rui.must(err)
		essays, order = append(essays, string(text)), append(order, i)
	}
	essays[0] += "\n\n" + rui.wordsOnPage(published, 57)
	essays[1] += "\n\n" + rui.wordsOnPage(own, 23)
	essays[2] += "\n\n" + essays[3]

	ana.run("community", "create", "Letras")
	ana.serve()
	rui.run("community", "join", ana.run("community", "invite"))
	ana.run("publish", published, "--key", "Letras@Literatura@Romance@Machado")
	rui.run("library", "add", own)
	download := filepath.Join(t.TempDir(), "class.zip")
	class := rui.checkMoodleZip(download, essays, order)

	var found []string
	for _, s := range class.Submissions {
		for _, source := range s.Sources {
			if source.Similarity > 0.15 && !source.Estimated {
				found = append(found, fmt.Sprintf("%s: %s %s, page %d", s.Name, source.Origin, source.Title, source.Passages[0].SourcePage))
			} else if source.Origin != "batch" {
				t.Errorf("%s also matches %+v", s.Name, source)
			}
		}
	}
	want := []string{
		"Student A: community helena, page 57", "Student B: library domCasmurro, page 23",
		"Student C: batch Student D, page 0", "Student D: batch Student C, page 0",
	}
	if slices.Sort(found); !slices.Equal(found, want) || len(class.Submissions) != len(essays) {
		t.Errorf("found %q, want %q", found, want)
	}
	if slices.Reverse(order); !reflect.DeepEqual(class, rui.checkMoodleZip(download, essays, order)) {
		t.Error("the order of the files changed the result")
	}
}
