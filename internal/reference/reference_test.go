package reference

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/peerdetect/peerdetect/similarity"
)

// The works and their people are fictional.

func whole(text string) []similarity.Span { return []similarity.Span{{End: len(text)}} }

func describe(entries []Entry) (lines []string) {
	for _, e := range entries {
		lines = append(lines, strings.TrimRight(fmt.Sprintf("%s|%s|%d|%s|%s", e.Author, e.Title, e.Year, e.Address, e.DOI), "|"))
	}
	return lines
}

func wantEntries(t *testing.T, list string, want ...string) {
	t.Helper()
	text := "Referências\n\n" + list
	if got := describe(Find(text, whole(text))); !slices.Equal(got, want) {
		t.Errorf("%s\n got %q\nwant %q", list, got, want)
	}
}

func TestStyles(t *testing.T) {
	for entry, want := range map[string]string{
		"VALADARES, Irene M. de. Abelhas no telhado: um estudo urbano. 2. ed. Recife: Colmeia, 2011. 1999 p.":            "VALADARES|Abelhas no telhado: um estudo urbano|2011",
		"PRADO FILHO, R. A.; LUZ, T. et al. A seca de 1877 e o mel. Revista do Sertão, v. 3, n. 2, p. 1901-1920, 2004.":  "PRADO FILHO|A seca de 1877 e o mel|2004",
		"Quill, A. B., van der Moss, C., & Tern, D. (2019a). Do bees sleep? Journal of Hives, 4(2), 10–19.":              "Quill|Do bees sleep?|2019",
		"Quill, A. (2019, May 3). What is wax? Ideas about combs and their makers. Hive Press.":                          "Quill|What is wax? Ideas about combs and their makers|2019",
		"Quill, A. and Tern, D. (2008) “Smoke, calm and bees”, In: Proceedings of Hives 2007, p. 4-9.":                   "Quill|Smoke, calm and bees|2008",
		"[4] A. B. Quill, C. Moss and D. Tern, \"Counting wings,\" IEEE Trans. Hives, vol. 2, pp. 1–9, 1998.":            "Quill|Counting wings|1998",
		"12. Quill AB, Moss C. Stings in children. J Hive Med. 2001;12(3):45-9.":                                         "Quill|Stings in children|2001",
		"[Qui84] Ada Quill, Carl Moss and Dora Tern. The long winter. Hive Press, 1984.":                                 "Ada Quill|The long winter|1984",
		"QUILL, A., MOSS, C., Hives, Combs, and Frames, Prentice Hall, 2005.":                                            "QUILL|Hives, Combs, and Frames|2005",
		"VALADARES, Irene. LUZ, Tomé. O preço da cera no interior. Recife, 2010.":                                        "VALADARES|O preço da cera no interior|2010",
		"BRASIL. Ministério das Abelhas. Lei nº 1.234, de 5 de maio de 1990. Altera a lei de 1950. Brasília.":            "BRASIL|Lei nº 1.234, de 5 de maio de 1990|1990",
		"Instituto do Mel (2014). Censo das colmeias. Recife.":                                                           "Instituto do Mel|Censo das colmeias|2014",
		"Ortiz, J. y Peña, L. (s.f.). La miel de los tejados. Recuperado de https://example.org/miel":                    "Ortiz|La miel de los tejados|0|https://example.org/miel",
		"LUZ, T. Cera 2.0. Disponível em: <http://example.org/cera>. Acesso em: 3 maio 2015.":                            "LUZ|Cera 2.0|0|http://example.org/cera",
		"[7] Apiário Virtual, www.example.org/apiario, acessado em 10/05/2011.":                                          "|Apiário Virtual|0|http://www.example.org/apiario",
		"LUZ, T. O voo. Recife: Colmeia, 1984 apud PRADO, R. Asas. Olinda: Favo, 2011.":                                  "LUZ|O voo|1984",
		"Quill, A. (2019). Wax. Hives, 4. https://doi.org/10.5555/(SICI)1234-5678(19)4:2<10::AID-H1>3.0.CO;2-X":          "Quill|Wax|2019||10.5555/(sici)1234-5678(19)4:2<10::aid-h1>3.0.co;2-x",
		"Quill, A. (2019). Wax. Hives, 4. doi:10.5555/\nhives.2019.\n04-2.":                                              "Quill|Wax|2019||10.5555/hives.2019.04-2",
		"LUZ, T. Cera. 2012. Disponível em:\n\n<http://www.exam\nple.org/a-\n\ncera/mel.pdf>. Acesso em: 3 maio 2015.":   "LUZ|Cera|2012|http://www.example.org/a-cera/mel.pdf",
		"Luz, T. (2012) “Cera”, https://example.org/textos/\nsobre-a-cera/index.html, Maio.":                             "Luz|Cera|2012|https://example.org/textos/sobre-a-cera/index.html",
		"[2] Ada Quill. Wax notes. url: https : / / example . org / wax - notes/.":                                       "Ada Quill|Wax notes|0|https://example.org/wax-notes/",
		"Luz, T. (2012) “Cera”, https://example.org/cera Acessado em 03/05/2015.":                                        "Luz|Cera|2012|https://example.org/cera",
		"VALADARES, I.; PRADO, R.; LUZ, T.\n\nO mel das cidades\n\nAnais do Encontro de Apicultura, Recife, 2009.\n\n41": "VALADARES|O mel das cidades|2009",
	} {
		wantEntries(t, entry, want)
	}
}

func TestEntriesAreFoundWhateverTheLines(t *testing.T) {
	wantEntries(t, "LUZ, Tomé. O voo. Recife: Colmeia, 1984.\n______. A volta ao favo. In:\n\nENCONTRO DE APICULTURA, 1990, Olinda. Anais.\n"+
		"______; PRADO, R. Duas rainhas. Olinda: Favo, 1995. PRADO, R. A. Zangões em fuga pelo agreste. Olinda: Favo, 1996.\n"+
		"Apiário Virtual. Disponível em: http://example.org/a\nAcesso em: 3 maio 2015.\nhttp://example.org/b",
		"LUZ|O voo|1984", "LUZ|A volta ao favo|1990", "LUZ|Duas rainhas|1995", "PRADO|Zangões em fuga pelo agreste|1996",
		"|Apiário Virtual|0|http://example.org/a", "||0|http://example.org/b")
	wantEntries(t, "[1] A. Quill. Counting wings.\nHive Press, Boston,\n1998. [2] C. Moss. The long winter. Hive Press, 1984.",
		"Quill|Counting wings|1998", "Moss|The long winter|1984")
	wantEntries(t, "8. LUZ, T. O voo. Recife, 1984. 9. PRADO, R. Asas. Olinda, 2011.", "LUZ|O voo|1984", "PRADO|Asas|2011")
	wantEntries(t, "4 Página do apiário: http://example.org/a 5 Loja: http://example.org/b", "|Página do apiário|0|http://example.org/a", "|Loja|0|http://example.org/b")
}

func TestProseIsNoTitle(t *testing.T) {
	for _, prose := range []string{
		"Valadares (2011) explica que as abelhas da cidade vivem mais, e Luz (2012) concorda.",
		"LUZ, T. Eu achei que este livro não era muito bom, mas a professora disse que era para ler mesmo assim. 2012.",
		"Figura 3 - Colmeias por bairro, Recife, 2011.",
	} {
		wantEntries(t, prose)
	}
	note := "3 Conversa com a diretora da escola, em maio de 2019."
	if got := Find(note, whole(note)); got != nil {
		t.Errorf("a note is an entry: %+v", got)
	}
	first, comment, second := "Referências\nLUZ, T. O voo. Recife, 1984.", "\nMinha avó criava abelhas. Perdeu todas em 1998.\n", "PRADO, R. Asas. Olinda, 2011."
	lists := []similarity.Span{{End: len(first)}, {Start: len(first + comment), End: len(first + comment + second)}}
	if got := describe(Find(first+comment+second, lists)); !slices.Equal(got, []string{"LUZ|O voo|1984", "PRADO|Asas|2011"}) {
		t.Errorf("around a comment: %q", got)
	}
}

// read takes what is between ‹ and › for the citations.
func read(body, list string) (List, string) {
	var text string
	var citations []similarity.Span
	for i, piece := range strings.FieldsFunc(" "+body, func(r rune) bool { return r == '‹' || r == '›' }) {
		if i%2 == 1 {
			citations = append(citations, similarity.Span{Start: len(text), End: len(text + piece)})
		}
		text += piece
	}
	list = "Referências\n" + list
	text += "\n" + list
	return Read(text, []similarity.Span{{Start: len(text) - len(list), End: len(text)}}, citations), text
}

func TestCitationsMeetTheirEntries(t *testing.T) {
	for _, c := range []struct {
		body, list string
		cited      []int // how often each entry is
		unlisted   string
	}{{
		body: "Voam ‹(LUZ, 1984; TERN; MOSS, 2001)›. Segundo ‹Luz (1990)›, pousam ‹(QUILL, 1950 apud PRADO, 2011)›. Conforme Tern e ‹Moss (2001)›, dormem " +
			"‹(VALADAREZ, 2011)›. Contam-se ‹(IBA, 2010)› no ‹Windows (2000)› ‹(Fonte: Autor, 2020)›. Para Luz, Reed e ‹Fern (1990)› e para ‹Lark (1999)› picam.",
		list: "LUZ, T. O voo. Recife, 1984.\nLUZ, T. A volta. Recife, 1990.\nPRADO, R.; QUILL, A. Asas. Olinda, 2011.\nVALADARES, I. Mel. Recife, 2011.\n" +
			"INSTITUTO BRASILEIRO DE APICULTURA. Censo. Recife, 2010.",
		cited: []int{1, 2, 1, 0, 0}, unlisted: "[TERN; MOSS, 2001 Lark, 1999]",
	}, {
		body:  "For Quill, Moss, and ‹Tern (2019)› they sleep. Quill; Moss; ‹Tern (2019)› agree, but not Quill, Reed e ‹Fern (2001)›.",
		list:  "Quill, A., Moss, C., & Tern, D. (2019). Do bees sleep? Hives, 4.",
		cited: []int{2}, unlisted: "[]",
	}, {
		body:  "Voam ‹[1-3]› e pousam ‹[2, 5]›, entre ‹[100, 200]› vezes ‹[Qui84]›.",
		list:  "[1] A. Quill. Wings. 1998.\n[2] C. Moss. Legs. 1984.\n[3] D. Tern. Eyes. 1990.\n[Qui84] A. Quill. Wax. 1984.",
		cited: []int{1, 2, 1, 1}, unlisted: "[[5]]",
	}} {
		list, _ := read(c.body, c.list)
		var cited []int
		for _, citations := range list.Citations {
			cited = append(cited, len(citations))
		}
		if unlisted := fmt.Sprint(list.Unlisted); !slices.Equal(cited, c.cited) || unlisted != c.unlisted {
			t.Errorf("%s\ncited %v, want %v; unlisted %s, want %s", c.body, cited, c.cited, unlisted, c.unlisted)
		}
	}
}

func TestAnyListGivesOrderedEntries(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"LUZ", "Luz", "de", "T", "A", "É", "e", "&", "et al", "Jr", "1999", "12", "[3]", "(", ")", "[", "]", "<", ">", "“", "”", `"`, ",", ", ", ". ", ".", "; ", ": ", " ", " ", " - ",
		"\n", "\n\n", "____", "?", "http://a.b/c", "www.", "10.1234/", "In:", "Acesso em", "Disponível em", "apud", "\xff", "\u0301", "\u200b", "ʼ", "Referências",
	})
	if err := flag.Set("rapid.seed", "19"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		list := strings.Join(rapid.SliceOfN(pieces, 0, 60).Draw(t, "list"), "")
		citation := strings.Join(rapid.SliceOfN(pieces, 1, 6).Draw(t, "citation"), "")
		got, text := read("Voam ‹"+citation+"›.", list)
		end := len(text) - len(list) - len("Referências\n")
		for _, e := range got.Entries {
			if e.Start < end || e.End <= e.Start || e.End > len(text) {
				t.Fatalf("%+v after %d", e, end)
			}
			end = e.End
		}
	})
}
