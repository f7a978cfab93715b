//go:build long

package similarity_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

// A shelf holds parsed files of an evaluation set.
type shelf struct {
	raw    []string
	texts  []*similarity.Text
	places map[string]int // by folder/name
}

func loadShelf(t *testing.T, set string, patterns ...string) *shelf {
	s, lexicon, root := &shelf{places: map[string]int{}}, similarity.NewLexicon(), testkit.Data(t, set)
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(root, pattern))
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			text := strings.TrimPrefix(string(data), "\ufeff")
			s.places[filepath.ToSlash(path[len(root)+1:])] = len(s.texts)
			s.raw, s.texts = append(s.raw, text), append(s.texts, lexicon.Parse(text))
		}
	}
	return s
}

func readRows(t *testing.T, parts ...string) (rows [][]string) {
	data, err := os.ReadFile(testkit.Data(t, parts...))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows
}

// A planting is all that one suspect took from one source.
type planting struct {
	suspect, source int
	kind            string
	spans           []similarity.Span
}

func loadPlantings(t *testing.T, set string, suspects, sources *shelf) (plantings []planting) {
	for _, row := range readRows(t, set, "truth.tsv")[1:] {
		p := planting{suspect: suspects.places[row[0]], source: sources.places[row[1]], kind: row[2]}
		start, _ := strconv.Atoi(row[3])
		end, _ := strconv.Atoi(row[4])
		runes := []rune(suspects.raw[p.suspect])
		at := slices.IndexFunc(plantings, func(q planting) bool { return q.suspect == p.suspect && q.source == p.source })
		if at < 0 {
			at, plantings = len(plantings), append(plantings, p)
		}
		span := similarity.Span{Start: len(string(runes[:start])), End: len(string(runes[:min(end, len(runes))]))}
		plantings[at].spans = append(plantings[at].spans, span)
	}
	return plantings
}

func TestRecallOfPlantedSources(t *testing.T) {
	for _, set := range []string{"pan13", "pt-rewrites"} {
		all := loadShelf(t, set, "src/*", "essays/*", "susp/*")
		sources := loadShelf(t, set, "src/*", "essays/*").texts
		plantings := loadPlantings(t, set, all, all)
		report := func(way string, found func(planting) bool) {
			share := float64(len(slices.DeleteFunc(slices.Clone(plantings), func(p planting) bool { return !found(p) }))) / float64(len(plantings))
			if t.Logf("%s, %s: %.3f of %d true pairs", set, way, share, len(plantings)); share < 0.97 {
				t.Error("want at least 0.97")
			}
		}
		for _, size := range []int{1, 20, len(sources)} {
			indexes := map[int]*mapIndex{}
			report("libraries of "+strconv.Itoa(size), func(p planting) bool {
				first := p.source / size * size
				if indexes[first] == nil {
					indexes[first] = newMapIndex(nil, sources[first:min(first+size, len(sources))]...)
				}
				return slices.ContainsFunc(indexes[first].retrieve(t, all.texts[p.suspect], similarity.Options{}),
					func(c similarity.Candidate) bool { return first+int(c.Document) == p.source })
			})
		}
		pairs := similarity.Pairs(all.texts, similarity.Options{})
		t.Logf("%s: a batch of %d gives %d pairs", set, len(all.texts), len(pairs))
		report("one batch", func(p planting) bool { return slices.Contains(pairs, [2]int{p.source, p.suspect}) })
	}
}

func overlap(a, b []similarity.Span) (bytes float64) {
	for _, x := range a {
		for _, y := range b {
			bytes += float64(max(0, min(x.End, y.End)-max(x.Start, y.Start)))
		}
	}
	return bytes
}

func TestEstimatesCoverCopiedTextAndLittleElse(t *testing.T) {
	for _, set := range []string{"pan13", "pt-rewrites"} {
		all := loadShelf(t, set, "src/*", "susp/*")
		copied, estimated, both := map[string]float64{}, map[string]float64{}, map[string]float64{}
		for _, p := range loadPlantings(t, set, all, all) {
			copied[p.kind] += overlap(p.spans, p.spans)
			for _, c := range newMapIndex(nil, all.texts[p.source]).retrieve(t, all.texts[p.suspect], similarity.Options{}) {
				estimated[p.kind] += overlap(c.Spans, c.Spans)
				both[p.kind] += overlap(c.Spans, p.spans)
			}
		}
		for kind := range copied {
			recall, precision := both[kind]/copied[kind], both[kind]/estimated[kind]
			t.Logf("%s, %s: %.3f of the copied text is estimated, %.3f of the estimate is copied", set, kind, recall, precision)
			if precision < 0.9 || kind == "verbatim" && recall < 0.9 {
				t.Error("want at least 0.9")
			}
		}
	}
}

func TestHonestEssaysGetNoEstimate(t *testing.T) {
	essays, novels := loadShelf(t, "pt-rewrites", "essays/*"), loadShelf(t, "pt-novels", "*.txt")
	tried, strong := 0, 0
	try := func(name string, text *similarity.Text, index *mapIndex) {
		tried++
		for _, c := range index.retrieve(t, text, similarity.Options{}) {
			if c.Evidence >= similarity.StrongEvidence {
				strong++
			}
			if c.Spans != nil {
				t.Errorf("%s has the estimate %v", name, c.Spans)
			}
		}
	}
	for _, row := range readRows(t, "pt-rewrites", "pairs.tsv") {
		if suspect, isEssay := essays.places[row[0]]; isEssay {
			try(row[0]+" against "+row[1], essays.texts[suspect], newMapIndex(nil, essays.texts[essays.places[row[1]]]))
		}
	}
	index := newMapIndex(nil, novels.texts...)
	for name, place := range essays.places {
		try(name+" against the novels", essays.texts[place], index)
	}
	for name, place := range novels.places {
		try(name+" against the other novels", novels.texts[place], newMapIndex(nil, slices.Delete(slices.Clone(novels.texts), place, place+1)...))
	}
	if t.Logf("%d strong candidates in %d searches", strong, tried); strong > tried/200 {
		t.Error("want at most one in 200")
	}
}

// A thesis on a class's subject is made by joining every other essay of the class.
func TestAThesisOnTheSubjectAccusesOnlyCopies(t *testing.T) {
	essays, lexicon := loadShelf(t, "pt-rewrites", "essays/*"), similarity.NewLexicon()
	for _, size := range []int{6, 30, 150, len(essays.raw)} {
		var honest, accused int
		copied, found := map[int]float64{}, map[int]float64{}
		for class := range slices.Chunk(essays.raw, size) {
			var joined string
			for i := 0; i < len(class); i += 2 {
				joined += class[i] + "\n\n"
			}
			thesis := lexicon.Parse(joined)
			index := newMapIndex(nil, thesis)
			spans := func(text *similarity.Text) []similarity.Span {
				if found := index.retrieve(t, text, similarity.Options{}); len(found) > 0 {
					return found[0].Spans
				}
				return nil
			}
			for i := 1; i < len(class); i += 2 {
				if essay := lexicon.Parse(class[i]); len(similarity.Align(essay, thesis, similarity.Options{Algorithm: similarity.Sim, MinWords: 12})) == 0 {
					if honest++; spans(essay) != nil {
						accused++
						t.Errorf("%d essays: honest work has an estimate: %q", size/2, class[i][spans(essay)[0].Start:spans(essay)[0].End])
					}
				}
				for _, words := range []int{30, 50, 150} {
					from := i * 97 % (thesis.Len() - words)
					pasted := joined[thesis.Word(from).Start:thesis.Word(from+words-1).End]
					copied[words] += float64(len(pasted))
					found[words] += overlap(spans(lexicon.Parse(pasted+" "+class[i])), []similarity.Span{{End: len(pasted)}})
				}
			}
		}
		t.Logf("a source of %d essays: %d of %d honest essays have an estimate; it covers %.2f of 30 copied words, %.2f of 50, %.2f of 150",
			size/2, accused, honest, found[30]/copied[30], found[50]/copied[50], found[150]/copied[150])
		if found[50] < 0.8*copied[50] || found[150] < 0.95*copied[150] {
			t.Error("want at least 0.8 of 50 words and 0.95 of 150")
		}
	}
}

// Each class is aligned in full, which is what `compare` would do with all of its pairs.
func TestPairsLoseLittleThatAligningAllWouldFind(t *testing.T) {
	essays, articles := loadShelf(t, "pt-rewrites", "essays/*"), loadShelf(t, "pan13", "susp/*00[0-2]??.txt")
	var answers []*similarity.Text // the opening words of each essay
	for i, essay := range essays.texts {
		answers = append(answers, similarity.NewLexicon().Parse(essays.raw[i][:essay.Word(min(essay.Len()-1, 35)).End]))
	}
	for _, c := range []struct {
		name  string
		texts []*similarity.Text
		class int
		least float64
	}{
		{"essays", essays.texts, 40, 1},
		{"essays", essays.texts, len(essays.texts), 0.97},
		{"short answers", answers, len(answers), 0.97},
		{"articles", articles.texts, 40, 1},
		{"articles", articles.texts, len(articles.texts), 0.97},
	} {
		var aligned, paired float64
		for class := range slices.Chunk(c.texts, c.class) {
			pairs := similarity.Pairs(class, similarity.Options{})
			for j := range class {
				for i := range j {
					if o := (similarity.Options{}); len(similarity.Align(class[i], class[j], o))+len(similarity.Align(class[j], class[i], o)) > 0 {
						if aligned++; slices.Contains(pairs, [2]int{i, j}) {
							paired++
						}
					}
				}
			}
		}
		if t.Logf("%s in classes of %d: %.0f of %.0f matching pairs", c.name, c.class, paired, aligned); aligned == 0 || paired < c.least*aligned {
			t.Errorf("want %.2f of them", c.least)
		}
	}
}
