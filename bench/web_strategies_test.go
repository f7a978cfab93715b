//go:build long && linux

package bench

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/internal/web/webtest"
)

// planted is a passage that a submission is known to have from a page, in code points.
type planted struct {
	submission, kind string
	start, end       int
}

// recall runs a check of a folder, and returns the words for each query and, by kind, how many of
// the passages were found and how many there are. Found means that half of it or more is marked.
func (u webUser) recall(dir string, passages []planted) (wordsPerQuery float64, queries int, found map[string][2]int) {
	before := len(u.index.Queries())
	check := u.check("--web", dir)
	queries = len(u.index.Queries()) - before
	words, marked := 0, map[string]map[int]bool{}
	for _, s := range check.Submissions {
		words, marked[s.Name] = words+s.Words, map[int]bool{}
		for _, source := range s.Sources {
			for _, p := range source.Passages {
				for at := p.Start; at < p.End; at++ {
					marked[s.Name][at] = true
				}
			}
		}
	}
	found = map[string][2]int{}
	for _, p := range passages {
		covered, tally := 0, found[p.kind]
		for at := p.start; at < p.end; at++ {
			if marked[p.submission][at] {
				covered++
			}
		}
		if tally[1]++; 2*covered >= p.end-p.start {
			tally[0]++
		}
		found[p.kind] = tally
	}
	return float64(words) / float64(queries), queries, found
}

// TestSearxFindsPassagesOfAHundredWords takes the hardest case: exactly 100 words, cut anywhere,
// each from its own HTML page, in Portuguese and in English.
func TestSearxFindsPassagesOfAHundredWords(t *testing.T) {
	const essays, perEssay = 30, 4
	random, dir := rand.New(rand.NewPCG(1, 1)), t.TempDir()
	var english []string
	for i := 1; len(english) < 2*60_000; i++ {
		english = append(english, strings.Fields(readWebFile(t, "pan13", "src", fmt.Sprintf("source-document%05d.txt", i)))...)
	}
	own := [][]string{strings.Fields(readWebFile(t, "pt-novels", "helena.txt")), english[:60_000]}
	web := [][]string{strings.Fields(readWebFile(t, "pt-novels", "memoriasBras.txt")), english[60_000:]}
	var pages []webtest.Page
	var passages []planted
	for i := range essays {
		name, text, language := strconv.Itoa(i), "", i%2
		take := func(from [][]string, n int) []string {
			words := from[language][:n]
			from[language] = from[language][n:]
			return words
		}
		for range perEssay {
			page := take(web, 500)
			pages = append(pages, webtest.Page{Title: "Page", Text: strings.Join(page, " ")})
			text += strings.Join(take(own, 150+random.IntN(300)), " ") + " "
			start := utf8.RuneCountInString(text)
			text += strings.Join(hundredWords(page[random.IntN(350):]), " ")
			passages = append(passages, planted{name, "verbatim", start, utf8.RuneCountInString(text)})
			text += " "
		}
		writeWebFile(t, dir, name+".txt", text+strings.Join(take(own, random.IntN(300)), " "))
	}
	wordsPerQuery, queries, found := newWebUser(t, testkit.Binary(t), startSearx(t, pages), 200).recall(dir, passages)
	tally := found["verbatim"]
	t.Logf("%d of %d passages, with %d queries, one for each %.1f words", tally[0], tally[1], queries, wordsPerQuery)
	if 100*tally[0] < 95*tally[1] || wordsPerQuery < 75 {
		t.Error("the goal is 95% with at most one query for each 75 words")
	}
}

// hundredWords does not count a dash between spaces as a word.
func hundredWords(fields []string) []string {
	n := 0
	for words := 0; words < 100; n++ {
		if strings.ContainsFunc(fields[n], func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			words++
		}
	}
	return fields[:n]
}

// BenchmarkWebStrategies measures each strategy against searx, for a sample of the suspects of
// PAN 2013 and of the Portuguese rewrites. The pages are their sources, and one in eight of the rest.
func BenchmarkWebStrategies(b *testing.B) {
	dir := b.TempDir()
	var pages []webtest.Page
	var passages []planted
	for set, suspects := range map[string]int{"pan13": 30, "pt-rewrites": 60} {
		sampled, sources := sampleSuspects(b, set, suspects, dir)
		passages = append(passages, sampled...)
		paths, _ := filepath.Glob(filepath.Join(testkit.Data(b, set, "src"), "*.txt"))
		for i, path := range paths {
			if name := "src/" + filepath.Base(path); sources[name] || i%8 == 0 {
				pages = append(pages, webtest.Page{Text: readWebFile(b, set, name), Plain: true})
			}
		}
	}
	b.Logf("%d pages", len(pages))
	program, index := testkit.Binary(b), startSearx(b, pages)
	for _, strategy := range []string{"default", "exhaustive", "first-words", "rare-words", "frequent-words", "readability"} {
		b.Run(strategy, func(b *testing.B) {
			u := newWebUser(b, program, index, 1000)
			u.run("config", "set", "web.strategy", strategy)
			wordsPerQuery, queries, found := u.recall(dir, passages)
			b.ReportMetric(float64(queries), "queries")
			b.ReportMetric(wordsPerQuery, "words/query")
			for kind, tally := range found {
				b.ReportMetric(float64(tally[0])/float64(tally[1]), fmt.Sprintf("%s-of-%d", kind, tally[1]))
			}
		})
	}
}

// sampleSuspects copies into dir suspects of an essay's length, evenly spaced in a set.
func sampleSuspects(tb testing.TB, set string, n int, dir string) (passages []planted, sources map[string]bool) {
	const essayBytes = 6000
	rows := map[string][][]string{}
	for _, line := range strings.Split(strings.TrimSpace(readWebFile(tb, set, "truth.tsv")), "\n")[1:] {
		fields := strings.Split(line, "\t")
		rows[fields[0]] = append(rows[fields[0]], fields)
	}
	suspects := slices.DeleteFunc(slices.Sorted(maps.Keys(rows)), func(name string) bool { return len(readWebFile(tb, set, name)) > essayBytes })
	sources = map[string]bool{}
	for i := range n {
		suspect, name := suspects[i*len(suspects)/n], fmt.Sprint(set[:2], i)
		text := readWebFile(tb, set, suspect)
		writeWebFile(tb, dir, name+".txt", text)
		for _, row := range rows[suspect] {
			p := planted{submission: name, kind: row[2]}
			p.start, _ = strconv.Atoi(row[3])
			p.end, _ = strconv.Atoi(row[4])
			if p.kind == "verbatim" && len(strings.Fields(string([]rune(text)[p.start:p.end]))) < 100 {
				p.kind = "short-verbatim"
			}
			passages, sources[row[1]] = append(passages, p), true
		}
	}
	return passages, sources
}
