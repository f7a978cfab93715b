package main

import (
	"archive/zip"
	"bufio"
	"encoding/json"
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

// member runs commands on a home of its own.
type member struct {
	*testing.T
	home string
}

func newMember(t *testing.T) member {
	m := member{t, t.TempDir()}
	m.must(testkit.Loopback(m.home))
	return m
}

func (m member) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m member) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(m.Context(), "peerdetect", append([]string{"--home", m.home}, args...)...)
	cmd.Stderr = m.Output()
	return cmd
}

func (m member) run(args ...string) string {
	m.Helper()
	out, err := m.command(args...).Output()
	m.must(err)
	return strings.TrimSpace(string(out))
}

func (m member) serve() {
	serve := m.command("serve")
	serve.Stderr = nil
	out, err := serve.StdoutPipe()
	m.must(err)
	m.must(serve.Start())
	m.Cleanup(func() { _ = serve.Wait() }) // the end of the context kills it
	_, err = bufio.NewReader(out).ReadString('\n')
	m.must(err)
}

// wordsOnPage takes 150 words from a page, as another program reads it.
func (m member) wordsOnPage(pdf string, page int) string {
	text, err := exec.Command(testkit.Program(m, "pdftotext"), "-f", strconv.Itoa(page), "-l", strconv.Itoa(page), pdf, "-").Output()
	m.must(err)
	return strings.Join(strings.Fields(string(text))[40:190], " ")
}

type classResult struct {
	Submissions []struct {
		Name       string
		Similarity float64
		Sources    []struct {
			Origin, Title string
			Similarity    float64
			Estimated     bool
			Passages      []struct {
				Start, End int
				SourcePage int `json:"source_page"`
			}
		}
	}
}

func (m member) checkMoodleZip(essays []string, order []int) (class classResult) {
	path := filepath.Join(m.TempDir(), "class.zip")
	file, err := os.Create(path)
	m.must(err)
	archive := zip.NewWriter(file)
	for _, i := range order {
		w, err := archive.Create(fmt.Sprintf("Student %c_%d_assignsubmission_file_/essay.txt", 'A'+i, 1000+i))
		m.must(err)
		_, err = w.Write([]byte(essays[i]))
		m.must(err)
	}
	m.must(archive.Close())
	m.must(file.Close())
	m.must(json.Unmarshal([]byte(m.run("check", path, "--key", "letras@literatura", "--json")), &class))
	return class
}

func TestAClassIsCheckedAgainstAColleagueTheLibraryAndItself(t *testing.T) {
	t.Parallel()
	published, own := testkit.Data(t, "pt-novels", "helena.pdf"), testkit.Data(t, "pt-novels", "domCasmurro.pdf")
	ana, rui := newMember(t), newMember(t)
	var essays []string
	var order []int
	for i := range 20 {
		text, err := os.ReadFile(testkit.Data(t, "pt-rewrites", "essays", fmt.Sprintf("prompt00-%02d.txt", i)))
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
	class := rui.checkMoodleZip(essays, order)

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
	if slices.Reverse(order); !reflect.DeepEqual(class, rui.checkMoodleZip(essays, order)) {
		t.Error("the order of the files changed the result")
	}
}
