package credit

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

// unmark takes the braces out of a test's text, and returns the spans that they enclosed.
func unmark(marked string) (string, []Span) {
	var text string
	var spans []Span
	for {
		before, rest, found := strings.Cut(marked, "{")
		text += before
		if !found {
			return text, spans
		}
		var inside string
		inside, marked, _ = strings.Cut(rest, "}")
		spans = append(spans, Span{Start: len(text), End: len(text) + len(inside)})
		text += inside
	}
}

func checkMarks(t *testing.T, of func(Marks) []Span, cases ...string) {
	t.Helper()
	for _, marked := range cases {
		text, want := unmark(marked)
		if got := of(Find(text, nil)); !slices.Equal(got, want) {
			var found []string
			for _, s := range got {
				found = append(found, text[s.Start:s.End])
			}
			t.Errorf("in %q\nfound %q", marked, found)
		}
	}
}

func TestCreditQuotes(t *testing.T) {
	checkMarks(t, func(m Marks) []Span { return m.Quotes },
		`He said {"one two"} and {“three”}, then {“four"} and {"five."}`,
		"Ela disse {«um dois»}, {« três »}, {„vier“}, {»fünf«}, {”sex”} e {``seven''} e {「八」}.",
		`It is {'a plain case'} and {‘it’s the students’ own’} work.`,
		`Nested {"outer "inner" and 'single' end"} here.`,
		`Spaced: {" one two "} and then {" three "} too.`,
		`Glued,{"one two"}and said:{“three”}.`,
		`He broke off, {"I never—"} and left. She said {"yes"} again.`,
		`Don't touch the students' books or the teachers' pens, d'água, in the '90s, 'tis James' way.`,
		`A 12" record and a 7" single.`,
		`An "unclosed mark runs on. Later comes {"a real one"} and more.`,
		`A "stray mark. The record was 12" (Silva, 2020), and {"chapter 12"} is quoted.`,
		"“One.\n\nTwo.\n\nThree.\n\nFour.” (Silva, 2020)",
		`A stray” closing mark, then {“a real one”}.`,
		`An 'unclosed mark runs on. Much later the students' books came.`,
		"An \"unclosed mark.\n\nAnother paragraph has a 12\" record in it.",
		"An “unclosed mark. "+strings.Repeat("Words go on. ", 600)+"The end.”",
		"{“First paragraph.\n\n“Second paragraph.\n\n“Third.”} After.",
		"{«Primeiro parágrafo.\n\n»Segundo parágrafo.»} Depois.",
		"{“Primeiro parágrafo.\n\nSegundo parágrafo.”} Depois.",
		"{\"A line broken\nby the page\n\nand its margin\"} after.",
		"An \"unclosed mark.\n\nA whole paragraph between.\n\n{\"A real one.\"}",
	)
}

func TestCreditCitations(t *testing.T) {
	checkMarks(t, func(m Marks) []Span { return m.Citations },
		"Texto {(SILVA, 2020, p. 3)}, {(Silva; Souza, 2020a)}, {(SILVA et al.,\n2019)} e {(BRASIL, [1988])}.",
		"Segundo {Silva (2020)}, {Araújo et al. (2019, p. 3-4)} e {Freire (1987 apud LIMA, 2001)}.",
		"Texto {(FREIRE, 1987 apud LIMA, 2001, p. 2)}, {(Ibid., p. 4)}, {(LIMA, s.d.)}, {(op. cit.)}.",
		"Text {(Smith & Jones, 2020, pp. 3–5)}, {(see Smith, n.d.)}, {(Freud 1900/2001)}, {Smith's (2020)} idea {(p. 4)}.",
		"Text {(Smith 23)}. More {(Smith and Jones 23-25)}. More {(qtd. in Smith 4)}.",
		"Text {[12]}, {[1, 3-5]}, {[4, p. 7]}, {[Knu84]}, {[Silva 2020]}, {[^2]} and {(https://example.org/a)}.",
		`A note.{¹²} A word{³} and "a quote"{4} and "another" {(23)} and "a third" {(Smith)}.`,
		"A guerra (1939-1945), a Guerra Fria (1947–1991), a lei (de 1988), o prazo (em março de 2020), a ONU (Nações Unidas).",
		"The plot (Figure 2). The date (March 2020), (May 5, 2020), a count (23), (n = 2000), the range [0, 1], [sic], [...].",
		`An area of 30 km² or 10³ m³, and "a remark" (my emphasis).`,
	)
}

func TestCreditIndented(t *testing.T) {
	const own = "O texto do aluno vem aqui e ocupa boa parte da página.\n"
	for marked, want := range map[string]int{
		own + "{Uma citação longa.}\n\n{Seu segundo parágrafo (SILVA, 2020).}\n" + own: 1,
		own + "{A primeira linha tem recuo e}\ncontinua na margem.":                    0,
		"Título\n{" + own + "}{" + own + "}":                                           0,
	} {
		if got := Find(unmark(marked)).Quotes; len(got) != want {
			t.Errorf("in %q found %v, want %d quotations", marked, got, want)
		}
	}
}

func TestCreditSplit(t *testing.T) {
	const (
		words    = "the river carries sand from the hills down to the sea"
		sentence = "Each year the town must dig its harbour out of the mud again. "
	)
	long := strings.Repeat(sentence, 10)
	none, cited, quoted, both := Piece{Credit: result.CreditNone}, Piece{Credit: result.CreditCited}, Piece{Credit: result.CreditQuoted}, Piece{Credit: result.CreditQuotedCited}
	for _, c := range []struct {
		marked string // braces enclose the pieces of one passage
		want   []Piece
	}{
		{"{" + long + "}", []Piece{none}},
		{`"{` + words + `}" he said.`, []Piece{quoted}},
		{`"{` + words + `}" (SILVA, 2020, p. 3).`, []Piece{both}},
		{`“{` + words + `}.” (SILVA, 2020)`, []Piece{both}},
		{`“{` + words + `}.”¹ Next.`, []Piece{both}},
		{`{Como afirma Silva (2020, p. 3), "` + words + `" (grifo nosso)}.`, []Piece{both}},
		{`Silva et al. (2020) studied it. For them, "{` + words + `}".`, []Piece{both}},
		{`It is known (Silva, 2020). But "{` + words + `}".`, []Piece{quoted}},
		{`"{` + words + `}." Silva (2020) disagrees.`, []Piece{quoted}},
		{`"{` + words + `}". It rains too (Silva, 2020).`, []Piece{quoted}},
		{`"{` + strings.Repeat(long, 6) + `}" (Silva, 2020).`, []Piece{quoted}},
		{`"{only five words are quoted}" [3].`, []Piece{both}},
		{`"{five words are quoted here" and "five more are quoted here}" [3].`, []Piece{both}},
		{"{" + long + `}{So "` + words + `" (Silva, 2020). }{` + long + "}", []Piece{none, both, none}},
		{"{" + long + `The "Old Harbour" is one of them. ` + long + "}", []Piece{none}},
		{"{" + long + "}{" + sentence + "And " + words + "} (Silva, 2020).", []Piece{none, cited}},
		{"Silva (2020) says that {" + words + ". " + sentence + "}{" + long + "}", []Piece{cited, none}},
		{"It is known (Silva, 2020). {" + long + "}", []Piece{none}},
	} {
		text, spans := unmark(c.marked)
		for i := range c.want {
			c.want[i].Span = spans[i]
		}
		got := Find(text, nil).Split(text, Span{Start: spans[0].Start, End: spans[len(spans)-1].End})
		if !slices.Equal(got, c.want) {
			t.Errorf("in %q\n got %v\nwant %v", strings.ReplaceAll(c.marked, long, "…"), got, c.want)
		}
	}
}

func TestCreditOfBlockQuotation(t *testing.T) {
	const own, block = "O aluno escreve aqui o que pensa sobre o assunto da aula. ", "A cidade ensina tanto quanto a escola. Quem anda por ela aprende a conviver"
	for marked, want := range map[string]result.Credit{
		own + "\n{" + block + " (SILVA, 2020, p. 3).}\n" + own:       result.CreditQuotedCited,
		own + "\n{" + block + ".}\n(SILVA, 2020, p. 3)\n" + own:      result.CreditQuotedCited,
		"Silva (2020, p. 3) explica:\n\n{" + block + ".}\n\n" + own:  result.CreditQuotedCited,
		own + "\n{" + block + ".}\nOutro ponto (SILVA, 2020)." + own: result.CreditQuoted,
	} {
		text, indented := unmark(marked)
		if got := Find(text, indented).Split(text, indented[0]); len(got) != 1 || got[0].Credit != want {
			t.Errorf("in %q got %v, want %v", marked, got, want)
		}
	}
}

func TestCreditIgnoresQuoteMarksThatWereCopiedToo(t *testing.T) {
	const story, speech = "The old pilot walked down to the quay and looked at the water. ", "no ship of mine will cross that bar again this winter"
	marked := story + "“" + speech + ".” " + story
	for source, want := range map[string]int{marked: 1, story + speech + ". " + story: 3} {
		markup := NewMarkup(result.NewText("", marked, nil, nil), similarity.NewLexicon().Parse(marked))
		got := markup.Passages([]similarity.Passage{{End: len(marked), SourceEnd: len(source)}}, result.NewText("", source, nil, nil))
		if len(got) != want {
			t.Errorf("against %q there are %d passages, want %d", source, len(got), want)
		}
	}
}

func TestCreditPiecesMakeUpThePassage(t *testing.T) {
	parts := []string{"uma frase com oito palavras bem aqui mesmo", "é", " ", " ", ". ", "\n", "\n\n", `"`, "“", "”", "'", "’", "«", "»", "(", ")", "[", "]",
		"Silva", " (2020)", "(SILVA, 2020)", "¹", "3", ":", "\nReferências\n", "SILVA, J. Obra. Rio, 2020.\n"}
	rapid.Check(t, func(t *rapid.T) {
		drawn := rapid.SliceOfN(rapid.SampledFrom(parts), 2, 150).Draw(t, "parts")
		text := strings.Join(drawn, "")
		span := func(label string) Span {
			first := rapid.IntRange(0, len(drawn)-1).Draw(t, label)
			last := rapid.IntRange(first+1, len(drawn)).Draw(t, label)
			return Span{Start: len(strings.Join(drawn[:first], "")), End: len(strings.Join(drawn[:last], ""))}
		}
		passage := span("passage")
		at := passage.Start
		for _, piece := range Find(text, []Span{span("indented")}).Split(text, passage) {
			if piece.Start != at || piece.End <= at || !utf8.ValidString(text[piece.Start:piece.End]) {
				t.Fatalf("piece %v does not follow on from %d", piece, at)
			}
			at = piece.End
		}
		if at != passage.End {
			t.Fatalf("the pieces end at %d, the passage at %d", at, passage.End)
		}
	})
}

func BenchmarkCredit(b *testing.B) {
	paths, _ := filepath.Glob(filepath.Join(testkit.Data(b, "pan13", "susp"), "*.txt"))
	var texts []string
	size := 0
	for _, path := range paths[:1000] {
		data, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		texts, size = append(texts, string(data)), size+len(data)
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		for _, text := range texts {
			Find(text, nil)
		}
	}
}

// The speed should be the same at both sizes.
func BenchmarkCreditPathological(b *testing.B) {
	for name, unit := range map[string]string{
		"brackets": "(", "quotes": `"a" `, "unclosed": "“a.\n", "possessives": "'as' b cs' d ", "citations": `"a" [1] `, "superscripts": "¹",
		"headings": "References\n", "entries": "References\nSILVA, J.\n", "closers": "[1]", "letters": "a",
	} {
		for _, size := range []int{1 << 17, 1 << 20} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					Find(text, nil).Split(text, Span{End: len(text)})
				}
			})
		}
	}
}
