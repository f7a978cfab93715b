//go:build linux

package bench

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/internal/zim/zimtest"
)

const (
	zimArticles, zimArticleWords = 200_000, 500
	// zimAsFiles of the articles are also added as text files. Their rate is higher than that of all
	// would be, since a small index merges less.
	zimAsFiles             = zimArticles / 10
	zimClass, zimCopiers   = 40, 10
	zimEssayWords, zimCopy = 1000, 100
	zimCopyAt              = 300
)

// BenchmarkWikipedia adds a ZIM file with the default settings, and checks a class against it.
func BenchmarkWikipedia(b *testing.B) {
	testkit.ModelDir(b)
	dir, home, binary := b.TempDir(), b.TempDir(), testkit.Binary(b)
	textBytes, planted := writeWikipedia(b, dir)
	files, _ := timeProcess(b, dir, binary, "--home", b.TempDir(), "library", "add", "files")
	adding, _ := timeProcess(b, dir, binary, "--home", home, "library", "add", "wikipedia.zim")
	database, err := os.Stat(filepath.Join(home, config.DatabaseFile))
	if err != nil {
		b.Fatal(err)
	}
	const times = zimArticles / zimAsFiles
	rate, size := times*files.cpu.Seconds()/adding.cpu.Seconds(), float64(database.Size())/float64(textBytes)
	b.ReportMetric(0, "ns/op")
	b.Logf("adding: %.0f s, %.0f s of processor time, %.0f MB; %.2f of the rate of text files, %.2f in processor time",
		adding.wall.Seconds(), adding.cpu.Seconds(), adding.megabytes, times*files.wall.Seconds()/adding.wall.Seconds(), rate)
	b.Logf("index: %d MB, %.3f of the text", database.Size()>>20, size)
	if adding.megabytes >= 1000 || rate < 1.0/3 || size > 0.5 {
		b.Error("want under 1 GB, a third of the rate or more, and at most half the size")
	}

	// Alone, a real class spends most of its time in the encoder, which generated essays never reach.
	for i, essay := range englishEssays(b)[:zimClass] {
		name := fmt.Sprint("essay", i, ".txt")
		if i < zimCopiers {
			essay += "\n\n" + strings.Join(strings.Fields(readSpeedFile(b, dir, filepath.Join("class", name)))[zimCopyAt:][:zimCopy], " ")
		}
		writeSpeedFile(b, dir, filepath.Join("english", name), []byte(essay))
	}
	essays := testkit.Data(b, "pt-rewrites", "essays")
	for _, name := range sortedFiles(b, essays)[:zimClass] {
		writeSpeedFile(b, dir, filepath.Join("portuguese", name), []byte(readSpeedFile(b, essays, name)))
	}
	timeAgainstWikipedia(b, home, dir, "english", planted)
	timeAgainstWikipedia(b, home, dir, "portuguese", nil)
	timeAgainstWikipedia(b, home, dir, "class", planted)
}

// englishEssays returns students' essays from ai-rewrites, a prompt's together. Its clean pairs link
// those on one prompt.
func englishEssays(b *testing.B) (essays []string) {
	const fewestOnPrompt = 14
	classmates, dir, seen := map[string][]string{}, testkit.Data(b, "ai-rewrites"), map[string]bool{}
	for _, p := range readSet(b, "ai-rewrites") {
		if p.truth == nil {
			classmates[p.suspect], classmates[p.source] = append(classmates[p.suspect], p.source), append(classmates[p.source], p.suspect)
		}
	}
	for _, first := range slices.Sorted(maps.Keys(classmates)) {
		var texts []string
		for next := []string{first}; len(next) > 0; next = next[1:] {
			if name := next[0]; !seen[name] {
				seen[name], texts, next = true, append(texts, readSpeedFile(b, dir, name)), append(next, classmates[name]...)
			}
		}
		if len(texts) >= fewestOnPrompt && strings.Contains(texts[0], " the ") {
			slices.Sort(texts) // one essay may be a suspect and a source
			essays = append(essays, slices.Compact(texts)...)
		}
	}
	return essays
}

func timeAgainstWikipedia(b *testing.B, home, dir, class string, planted map[[2]string]bool) {
	var alone, against []processCost
	for range 5 {
		cost, _ := timeCheckAsSet(b, b.TempDir(), dir, class)
		alone = append(alone, cost)
		cost, check := timeCheckAsSet(b, copyOfHome(b, home), dir, class) // a home remembers what it has encoded
		if against = append(against, cost); !maps.Equal(check.matches("library"), planted) {
			b.Fatalf("%s: the sources are %v, want %v", class, check.matches("library"), planted)
		}
	}
	a, c := medianCost(alone), medianCost(against)
	b.Logf("%s: %.2f s alone and %.2f s against it; in processor time %.2f s and %.2f s; %.0f MB",
		class, a.wall.Seconds(), c.wall.Seconds(), a.cpu.Seconds(), c.cpu.Seconds(), c.megabytes)
	if c.cpu > 5*a.cpu {
		b.Errorf("%s takes %.1f times as long as alone, want at most 5", class, c.cpu.Seconds()/a.cpu.Seconds())
	}
}

// writeWikipedia writes the file, some of its articles as text files, and a class in which a few have
// copied from it, half of them changing every eighth word. It returns the size of all the articles as
// text, and who copied which.
func writeWikipedia(b *testing.B, dir string) (textBytes int, planted map[[2]string]bool) {
	writer, file := newProseWriter(b), zimtest.New(b, "wikipedia_en_all")
	essays, planted := make([][]string, zimClass), map[[2]string]bool{}
	for i := range essays {
		essays[i] = writer.words(zimEssayWords)
	}
	for i := range zimArticles {
		words, title := writer.words(zimArticleWords), fmt.Sprint("Article ", i)
		var paragraphs []string
		for some := range slices.Chunk(words, 125) {
			paragraphs = append(paragraphs, strings.Join(some, " "))
		}
		file.Article(title, paragraphs...)
		file.Redirect(fmt.Sprint("Other name ", i), title)
		text := strings.Join(paragraphs, "\n\n")
		if textBytes += len(text); i < zimAsFiles {
			writeSpeedFile(b, dir, filepath.Join("files", title+".txt"), []byte(text))
		}
		if apart := zimArticles / zimCopiers; i%apart == apart/2 {
			copier := i / apart
			copied := essays[copier][zimCopyAt:][:zimCopy]
			copy(copied, words[200:])
			for at := 7; copier%2 == 1 && at < len(copied); at += 8 {
				copied[at] = writer.words(1)[0]
			}
			planted[[2]string{fmt.Sprint("essay", copier), title}] = true
		}
	}
	file.Save(filepath.Join(dir, "wikipedia.zim"))
	for i, words := range essays {
		writeSpeedFile(b, dir, filepath.Join("class", fmt.Sprint("essay", i, ".txt")), []byte(strings.Join(words, " ")))
	}
	return textBytes, planted
}

func copyOfHome(b *testing.B, home string) string {
	dir := b.TempDir()
	if err := os.CopyFS(dir, os.DirFS(home)); err != nil {
		b.Fatal(err)
	}
	syscall.Sync() // or the check would wait for the copy to be written
	return dir
}
