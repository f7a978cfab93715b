package similarity

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// Fictional texts.
const (
	silt = "The harbour at Westmere silted up during the long drought, when the river lost the strength to carry its mud out to sea and dropped it between the two stone piers built by the monks."
	wool = "Merchants who had shipped wool from its quays for three centuries moved their warehouses to the deeper water at Colby, taking their clerks, their horses and most of the town's money with them."
	eels = "Only the eel fishermen stayed, because their flat boats could cross the new marshes at any tide."
	rail = "A railway promised in the boom years was surveyed twice and never laid, although the embankment still runs across the fields north of the church."
	bird = "Today the old basin is a nature reserve where avocets nest each spring, and visitors pay to climb the lighthouse that stands two miles inland."

	harbour = silt + " " + wool + " " + eels + " " + rail + " " + bird

	opening = "My grandmother grew up near a harbour and often told me about it."
	aside   = "I find this the saddest part of the whole story, and it explains a lot."
	closing = "I would like to see Westmere myself one day, perhaps by bicycle."

	porto = "O porto de Vila Serena ficou assoreado durante a longa estiagem, quando o rio perdeu a força para levar o barro até o mar. " +
		"Os comerciantes que exportavam café havia três gerações mudaram seus armazéns para as águas profundas de Barra Nova. " +
		"Somente os pescadores de camarão permaneceram, pois suas canoas atravessavam os mangues em qualquer maré."
	portoReworded = "Na longa estiagem o rio perdeu força e não levava mais o barro ao mar, e o porto de Vila Serena assoreou. " +
		"Havia três gerações os comerciantes exportavam café, mas os armazéns foram mudados para Barra Nova, de águas profundas. " +
		"Permaneceu só quem pescava camarão, porque a canoa atravessa o mangue com qualquer maré."
)

func joined(parts ...string) string { return strings.Join(parts, " ") }

// found returns each passage as its kind and its text in the suspect.
func found(suspect, source string, o Options) []string {
	lexicon := NewLexicon()
	var passages []string
	for _, p := range Align(lexicon.Parse(suspect), lexicon.Parse(source), o) {
		if text := suspect[p.Start:p.End]; p.Reworded {
			passages = append(passages, reworded(text))
		} else {
			passages = append(passages, verbatim(text))
		}
	}
	return passages
}

func alignBoth(a, b *Text, o Options) (inA, inB []Passage) { return Align(a, b, o), Align(b, a, o) }

func verbatim(text string) string { return "verbatim: " + strings.TrimSuffix(text, ".") }
func reworded(text string) string { return "reworded: " + strings.TrimSuffix(text, ".") }

func TestDefaultFindsWholePassages(t *testing.T) {
	const (
		clause   = "moved their warehouses to the deeper water at Colby, taking their clerks, their horses and most"
		synonyms = "Traders who had exported wool from its docks for three centuries shifted their warehouses to the deeper water at Colby, " +
			"bringing their staff, their horses and most of the town's wealth along. Just the eel fishermen remained, since their flat boats could cross the fresh marshes at every tide."
		summary = "The harbour at Westmere silted up in a long drought. A railway was surveyed twice and never laid. " +
			"The old basin is now a nature reserve where avocets nest."
		railReworded = "A railway planned in the boom years was surveyed twice and never built, although the embankment still goes across the fields north of the chapel."
		axis         = "0 10 20 30 40 50 60 70 80 90 100 110 120 130 140 150 160"
		russian      = "Старая гавань обмелела во время долгой засухи, и купцы перевезли свои склады к глубокой воде, забрав приказчиков, лошадей и почти все деньги города."
	)
	filler := func(seed uint64) string { return madeUpText(seed, 200) + "." }
	phrases := []string{
		"when the river lost the strength to carry its mud out", "their horses and most of the town's money with them",
		"although the embankment still runs across the fields north of the", "because their flat boats could cross the new marshes at",
	}
	book := joined(silt, madeUpText(4, 9000), wool, madeUpText(5, 9000), eels, madeUpText(6, 9000), rail)
	shuffled := joined(rail, eels, wool)
	slip := strings.Replace(joined(silt, wool), "stone", "stome", 1)
	for name, c := range map[string]struct {
		suspect, source string
		want            []string
	}{
		"honest":          {joined(opening, aside, closing), harbour, nil},
		"verbatim":        {joined(opening, silt, closing), harbour, []string{verbatim(silt)}},
		"one slip":        {joined(opening, slip, closing), harbour, []string{verbatim(slip)}},
		"mid-sentence":    {joined(opening, "Sadly they", clause, "never came back.", closing), harbour, []string{verbatim(clause)}},
		"pasted twice":    {joined(wool, wool, closing), harbour, []string{verbatim(wool), verbatim(wool)}},
		"own words amid":  {joined(silt, aside, wool), harbour, []string{verbatim(silt), verbatim(wool)}},
		"chance word":     {joined(wool, "Fishermen were my favourite people."), harbour, []string{verbatim(wool)}},
		"alternating":     {joined(eels, aside, rail, opening, bird), harbour, []string{verbatim(eels), verbatim(rail), verbatim(bird)}},
		"reworded, amid":  {joined(synonyms, aside, railReworded), harbour, []string{reworded(synonyms), reworded(railReworded)}},
		"stock phrase":    {joined(opening, phrases[0], closing), book, nil},
		"mosaic":          {strings.Join(phrases, ". "+aside+" "), book, []string{verbatim(phrases[0]), verbatim(phrases[1]), verbatim(phrases[2]), verbatim(phrases[3])}},
		"chart's axis":    {joined(opening, axis, closing), joined(silt, axis, wool), nil},
		"synonyms":        {joined(opening, synonyms, closing), harbour, []string{reworded(synonyms)}},
		"reordered":       {joined(opening, shuffled, closing), harbour, []string{reworded(shuffled)}},
		"summary":         {joined(opening, summary, closing), joined(silt, filler(1), rail, filler(2), bird), []string{reworded(summary)}},
		"far apart":       {joined(silt, wool), joined(wool, madeUpText(3, 5000), silt), []string{verbatim(silt), verbatim(wool)}},
		"mixed languages": {joined(rail, bird, portoReworded, closing), joined(porto, aside), []string{reworded(portoReworded)}},
		"Russian":         {joined(opening, russian), joined(porto, russian), []string{verbatim(russian)}},
		"shared name":     {"I study at the Federal University of Santa Clara do Norte School of Applied Marine Sciences.", "Federal University of Santa Clara do Norte, School of Applied Marine Sciences, opened late.", nil},
	} {
		if got := found(c.suspect, c.source, Options{}); !slices.Equal(got, c.want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c.want)
		}
	}
}

func TestSimTakesTheLongestRuns(t *testing.T) {
	source := joined(eels[:60], "and so on.", eels, rail)
	got := found(joined(opening, eels, rail, aside, eels, "Merchants who had shipped wool"), joined(source, wool), Options{Algorithm: Sim})
	if want := []string{verbatim(joined(eels, rail)), verbatim(eels)}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHapaxMatchesWholeDocumentsOnly(t *testing.T) {
	o := Options{Algorithm: Hapax}
	shuffled := joined(bird, silt, eels, rail, wool)
	if got := found(shuffled, harbour, o); !slices.Equal(got, []string{reworded(shuffled)}) {
		t.Errorf("a shuffled copy gives %q", got)
	}
	if got := found(joined(silt, madeUpText(1, 300)), joined(harbour, porto), o); got != nil {
		t.Errorf("one shared sentence gives %q", got)
	}
}

func TestMinWords(t *testing.T) {
	const phrase = "and most of the town's money"
	suspect := joined(opening, "We lost", phrase, "too.", aside, aside, silt)
	for _, algorithm := range []Algorithm{Default, Sim} {
		for minWords, want := range map[int][]string{
			6:           {verbatim(phrase), verbatim(silt)},
			7:           {verbatim(silt)},
			35:          {verbatim(silt)},
			36:          nil,
			math.MaxInt: nil,
		} {
			if got := found(suspect, harbour, Options{Algorithm: algorithm, MinWords: minWords}); !slices.Equal(got, want) {
				t.Errorf("%s from %d words:\n got %q\nwant %q", algorithm, minWords, got, want)
			}
		}
	}
}

func TestATextMatchesAllOfItself(t *testing.T) {
	for _, text := range []string{"a", "Yes, it is", harbour, strings.Repeat(eels+" ", 1000) + "the", strings.Repeat("x", 1<<20)} {
		for _, algorithm := range []Algorithm{Default, Sim, Hapax} {
			if got := found(text, text, Options{Algorithm: algorithm}); !slices.Equal(got, []string{verbatim(text)}) {
				t.Errorf("%s: %.20q against itself gives %.60q", algorithm, text, got)
			}
		}
	}
	if got := found("...", "...", Options{}); got != nil {
		t.Errorf("a text without words gives %q", got)
	}
}

// Small vocabularies make texts repeat themselves, which is where a search can lose a run.
func TestPassagesAreOrderedAndCoverEveryLongRun(t *testing.T) {
	lexicon := NewLexicon()
	rapid.Check(t, func(t *rapid.T) {
		suspect, source := drawPatchwork(t, lexicon)
		o := Options{
			Algorithm: rapid.SampledFrom([]Algorithm{Default, Default, Sim, Hapax}).Draw(t, "algorithm"),
			MinWords:  rapid.SampledFrom([]int{0, 0, 0, 1, 4, 50}).Draw(t, "minWords"),
		}
		passages, reached := Align(suspect, source, o), 0
		for _, p := range passages {
			if p.Start < reached || p.End <= p.Start || p.SourceEnd <= p.SourceStart {
				t.Fatalf("passages are empty or out of order: %v", passages)
			}
			if words := len(Words(suspect.text[p.Start:p.End])); words < o.MinWords && words < suspect.Len() {
				t.Fatalf("%v has only %d words", p, words)
			}
			reached = p.End
		}
		if o.Algorithm != Default || o.MinWords > 1 {
			return
		}
		grams := map[[blockWords]uint32]bool{}
		for j := range source.Len() - blockWords + 1 {
			grams[[blockWords]uint32(source.forms[j:])] = true
		}
		covered := coveredWords(suspect, passages)
		for i := range suspect.Len() - blockWords + 1 {
			if grams[[blockWords]uint32(suspect.forms[i:])] && slices.Contains(covered[i:i+blockWords], false) {
				t.Fatalf("the run at word %d is not covered by %v", i, passages)
			}
		}
	})
}

// drawPatchwork returns a source, and a suspect of its pieces and of other words.
func drawPatchwork(t *rapid.T, lexicon *Lexicon) (suspect, source *Text) {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	vocabulary := strings.Fields("the of " + harbour + " " + madeUpText(0, 2000))
	vocabulary = vocabulary[:rapid.SampledFrom([]int{1, 2, 5, 40, 2000}).Draw(t, "vocabulary")]
	patchwork := func(cloth []string) (words []string) {
		for range 1 + random.IntN(12) {
			for range random.IntN(3) * random.IntN(20) {
				words = append(words, vocabulary[random.IntN(len(vocabulary))])
			}
			from := random.IntN(len(cloth) + 1)
			words = append(words, cloth[from:min(from+random.IntN(70), len(cloth))]...)
		}
		return words
	}
	sourceWords := patchwork(patchwork(nil))
	return lexicon.Parse(joined(patchwork(sourceWords)...)), lexicon.Parse(joined(sourceWords...))
}

func coveredWords(t *Text, passages []Passage) []bool {
	covered := make([]bool, t.Len())
	for i := range covered {
		for len(passages) > 0 && passages[0].End <= t.Word(i).Start {
			passages = passages[1:]
		}
		covered[i] = len(passages) > 0 && passages[0].Start <= t.Word(i).Start
	}
	return covered
}

// madeUpText returns words that are in no language and rarely repeat.
func madeUpText(seed uint64, words int) string {
	random := rand.New(rand.NewPCG(seed, 1))
	parts := make([]string, words)
	for i := range parts {
		parts[i] = fmt.Sprintf("w%d", random.IntN(1_000_000))
	}
	return joined(parts...)
}

func TestConcurrentUseGivesTheSamePassages(t *testing.T) {
	suspect := joined(opening, silt, aside, portoReworded)
	alone := NewLexicon()
	wantHere, wantThere := alignBoth(alone.Parse(suspect), alone.Parse(joined(porto, harbour)), Options{})
	if len(wantHere) != 2 || len(wantThere) == 0 {
		t.Fatalf("found %v and %v", wantHere, wantThere)
	}
	lexicon := NewLexicon()
	source := lexicon.Parse(joined(porto, harbour))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			here, there := alignBoth(lexicon.Parse(suspect), source, Options{})
			if !slices.Equal(here, wantHere) || !slices.Equal(there, wantThere) {
				t.Errorf("got %v and %v, want %v and %v", here, there, wantHere, wantThere)
			}
		})
	}
	group.Wait()
}

func TestParseAlgorithm(t *testing.T) {
	for name, want := range map[string]Algorithm{"": Default, "default": Default, "sim": Sim, "hapax": Hapax, "fuzzy": ""} {
		if got, err := ParseAlgorithm(name); got != want || (err != nil) != (want == "") {
			t.Errorf("ParseAlgorithm(%q) = %q, %v", name, got, err)
		}
	}
}

func TestMatchingWords(t *testing.T) {
	const (
		suspect = "Just the eel fishermen remained, since the tides suited their flat boat."
		source  = "Only the eel fishermen stayed, because their flat boats could cross at any tide."
	)
	here, there := MatchingWords(suspect, source)
	if got, want := spelled(suspect, here), []string{"the eel fishermen", "tides", "their flat boat"}; !slices.Equal(got, want) {
		t.Errorf("in the suspect: got %q, want %q", got, want)
	}
	if got, want := spelled(source, there), []string{"the eel fishermen", "their flat boats", "tide"}; !slices.Equal(got, want) {
		t.Errorf("in the source: got %q, want %q", got, want)
	}
}
