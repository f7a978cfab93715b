// Package ocr finds and runs Tesseract, and says how to install it.
package ocr

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/extract/internal/child"
	"github.com/peerdetect/peerdetect/extract/internal/language"
)

// Tesseract is the program of that name. The zero value is one that is not installed.
type Tesseract struct {
	path      string
	languages []string
}

// Find looks for Tesseract on PATH and where its installers put it. Of several, it takes the
// first that has Portuguese.
func Find() Tesseract {
	return findAmong(places(runtime.GOOS, os.Getenv))
}

// places lists where the program may be. The Windows installer does not add its folder to PATH,
// and a macOS app that is started from the Dock does not get the shell's.
func places(system string, getenv func(string) string) []string {
	list := []string{"tesseract"}
	switch system {
	case "windows":
		for _, place := range [][2]string{
			{"ProgramFiles", "Tesseract-OCR"}, {"ProgramFiles(x86)", "Tesseract-OCR"},
			{"LOCALAPPDATA", "Programs/Tesseract-OCR"}, {"LOCALAPPDATA", "Tesseract-OCR"},
		} {
			if root := getenv(place[0]); root != "" {
				list = append(list, filepath.Join(root, place[1], "tesseract.exe"))
			}
		}
	case "darwin": // Homebrew on Apple's processors and on Intel's, then MacPorts
		list = append(list, "/opt/homebrew/bin/tesseract", "/usr/local/bin/tesseract", "/opt/local/bin/tesseract")
	}
	return list
}

func findAmong(paths []string) (best Tesseract) {
	for _, path := range paths {
		t := Tesseract{path: path}
		list, _ := t.run(nil, "--list-langs") // on failure there are none
		have := strings.Fields(list)
		t.languages = slices.DeleteFunc([]string{"por", "eng", "spa"}, func(l string) bool { return !slices.Contains(have, l) })
		if slices.Contains(t.languages, "por") {
			return t
		}
		if !best.Installed() {
			best = t
		}
	}
	return best
}

// Installed reports whether the program is there, with the data of a language that it can use.
func (t Tesseract) Installed() bool { return len(t.languages) > 0 }

// Read is ReadIn for a picture whose language is not known.
func (t Tesseract) Read(picture []byte, turn bool) (table string, err error) {
	return t.ReadIn(picture, 0, turn)
}

// ReadIn returns Tesseract's table of the words in a picture. It reads in one language, since two
// take twice as long: the given one if it has that data, or else Portuguese, whose letters are
// nearly all those of the others. With turn, it first finds the way up, which takes longer.
//
// The caller must know that it is a picture: Tesseract takes anything else for a list of files
// and addresses to open.
func (t Tesseract) ReadIn(picture []byte, in language.Set, turn bool) (table string, err error) {
	mode := "3"
	if turn {
		mode = "1"
	}
	return t.run(picture, "stdin", "stdout", "-l", t.dataFor(in), "--psm", mode, "-c", "tessedit_create_tsv=1")
}

// HasOwnData reports whether ReadIn reads a language otherwise than it reads an unknown one.
func (t Tesseract) HasOwnData(in language.Set) bool { return t.dataFor(in) != t.dataFor(0) }

func (t Tesseract) dataFor(in language.Set) string {
	name := map[language.Set]string{language.English: "eng", language.Spanish: "spa"}[in]
	if !t.Installed() || slices.Contains(t.languages, name) {
		return name
	}
	return t.languages[0]
}

// Encode returns a picture in a format that Read takes and that costs nothing to write.
func Encode(picture *image.Gray) []byte {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	data := fmt.Appendf(make([]byte, 0, width*height+32), "P5 %d %d 255\n", width, height)
	for y := range height {
		data = append(data, picture.Pix[y*picture.Stride:][:width]...)
	}
	return data
}

func (t Tesseract) run(input []byte, args ...string) (string, error) {
	cmd := exec.Command(t.path, args...)
	cmd.Stdin, cmd.SysProcAttr = bytes.NewReader(input), child.Attributes()
	// Its threads cost more than they save, and several run at once.
	cmd.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	output, err := cmd.Output()
	return string(output), err
}
