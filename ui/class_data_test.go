package ui_test

import (
	"archive/zip"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// prose makes up sentences that share nothing with those of another seed.
func prose(seed uint64, words int) string {
	random := rand.New(rand.NewPCG(seed, 1))
	var text strings.Builder
	for i := range words {
		var word string
		for range 1 + random.IntN(4) {
			word += string("bcdfglmnprstv"[random.IntN(13)]) + string("aeiou"[random.IntN(5)])
		}
		if i%15 == 0 {
			word = strings.ToUpper(word[:1]) + word[1:]
		}
		switch text.WriteString(word); {
		case i%90 == 89 || i == words-1:
			text.WriteString(".\n\n")
		case i%15 == 14:
			text.WriteString(". ")
		default:
			text.WriteString(" ")
		}
	}
	return text.String()
}

func studentName(i int) string { return fmt.Sprintf("Student %04d", i+1) }

// classOf returns essays of 600 words by name. Half of the second is the first's, and a tenth
// of every fourth is its predecessor's.
func classOf(students int) map[string]string {
	essays := map[string]string{}
	for i := range students {
		seed := uint64(10 * i)
		switch {
		case i < 2:
			essays[studentName(i)] = prose(seed, 300+150*(1-i)) + prose(1, 300)
		case i%4 == 3:
			essays[studentName(i)] = prose(seed, 540) + prose(seed-9, 60)
		default:
			essays[studentName(i)] = prose(seed, 540) + prose(seed+1, 60)
		}
	}
	return essays
}

func writeText(tb testing.TB, path, text string) { must(tb, os.WriteFile(path, []byte(text), 0o600)) }

// writeMoodleZip packs essays as Moodle does.
func writeMoodleZip(tb testing.TB, path string, essays map[string]string) {
	file, err := os.Create(path)
	must(tb, err)
	defer file.Close()
	archive := zip.NewWriter(file)
	for i, name := range slices.Sorted(maps.Keys(essays)) {
		entry, err := archive.Create(fmt.Sprintf("%s_%d_assignsubmission_file/essay.txt", name, 100+i))
		must(tb, err)
		_, err = entry.Write([]byte(essays[name]))
		must(tb, err)
	}
	must(tb, archive.Close())
}
