package similarity

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

func spelled(text string, spans []Span) []string {
	var parts []string
	for _, s := range spans {
		parts = append(parts, text[s.Start:s.End])
	}
	return parts
}

func TestWordBoundaries(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "",
		" ... -- ":                      "",
		"Não, disse-lhe: d’água!":       "Não|disse-lhe|d’água",
		"'quoted' dogs' bowl":           "quoted|dogs|bowl",
		"one--two - three—four":         "one|two|three|four",
		"1990-1995 covid-19 3.14 H2O":   "1990|1995|covid|19|3|14|H2O",
		"exem-\r\n  plo disse-\n-lhe":   "exem-\r\n  plo|disse-\n-lhe",
		"the end-\n\nNext":              "the|end|Next",
		"\u200bzero\u200bwidth\u200b x": "zero\u200bwidth|x",
		"note¹ 中文 bad\xffbyte":          "note|中|文|bad|byte",
	} {
		if got := strings.Join(spelled(text, Words(text)), "|"); got != want {
			t.Errorf("Words(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestDisguisesChangeNoWord(t *testing.T) {
	const plain = "A eficiência da Ação não é coisa fácil; don't Hope New York finds a well-known copy."
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }
	shifted := func(lowerA rune) string {
		return strings.Map(func(r rune) rune {
			if 'a' <= r && r <= 'z' {
				return lowerA + r - 'a'
			}
			return r
		}, plain)
	}
	lexicon := NewLexicon()
	want := lexicon.Parse(plain)
	for name, text := range map[string]string{
		"capitals":          strings.ToUpper(plain),
		"decomposed":        norm.NFD.String(plain),
		"no accents":        replaced("ê", "e", "ç", "c", "ã", "a", "é", "e", "á", "a"),
		"ligatures":         replaced("fi", "ﬁ"),
		"curly apostrophe":  replaced("'", "’"),
		"soft hyphens":      replaced("ci", "\u00adci", "Ho", "Ho\u00ad\n"),
		"zero width":        replaced("o", "\u200bo\u2060", "a", "a\ufeff", "-", "\u200d-\u200c"),
		"NULs":              replaced("i", "\x00i", " ", " \x00"),
		"Cyrillic":          replaced("a", "а", "c", "с", "o", "о", "p", "р", "y", "у", "e", "е", "i", "і", "H", "Н", "A", "А", "ã", "а\u0303"),
		"Greek":             replaced("o", "ο", "A", "Α", "H", "Η", "N", "Ν", "Y", "Υ", "k", "κ", "c", "ϲ"),
		"full width":        shifted('ａ'),
		"mathematical":      shifted('𝐚'),
		"line-end hyphens":  replaced("eficiência", "efici-\r\nência", "well-", "well-\n"),
		"pasted hyphens":    replaced("coisa", "coi- sa"),
		"compound rejoined": replaced("well-", "well"),
		"odd spaces":        replaced(" a", "\u3164a", " d", "\r\nd", " n", "\u00a0n", " c", "\u2009\tc"),
	} {
		if got := lexicon.Parse(text); !slices.Equal(got.forms, want.forms) || !slices.Equal(got.stems, want.stems) {
			t.Errorf("%s: %q has other words than the plain text", name, text)
		}
	}
}

func TestOtherScriptsFoldAlikeInEitherCase(t *testing.T) {
	for _, word := range []string{"γλώσσα", "ελληνικός", "ψυχή", "καλημέρας", "неделя", "быть", "вместе", "straße"} {
		if upper := strings.ToUpper(word); Fold(upper) != Fold(word) {
			t.Errorf("%s folds to %q, but %s to %q", word, Fold(word), upper, Fold(upper))
		}
	}
}

func TestInflectionsShareAStem(t *testing.T) {
	lexicon, seen := NewLexicon(), map[uint32]string{}
	for _, family := range []string{
		"connect connected connecting connections",
		"study studies studied",
		"teacher teachers teacher's",
		"falar falamos falou falaram falando",
		"informação informações informacao",
		"lento lentas lentamente",
		"professor professores",
		"cidade cidades",
		"possível possíveis",
		"happen happens happened",
		"hablar habla hablan hablamos hablaba hablaban hablaron hablando hablado habló hablarían",
		"escribir escribe escriben escribieron escribiendo escribía escribían",
		"investigación investigaciones investigar investigador",
		"decisión decisiones",
		"universidad universidades",
		"conocimiento conocimientos conocer",
		"imagen imágenes",
	} {
		stems := slices.Compact(lexicon.Parse(family).stems)
		if len(stems) != 1 || seen[stems[0]] != "" {
			t.Errorf("%q has %d stems, or that of %q", family, len(stems), seen[stems[0]])
		}
		seen[stems[0]] = family
	}
}

func TestSpanishFunctionWordsAreStopWords(t *testing.T) {
	text := NewLexicon().Parse("El río y los peces están en una región que también fue del rey")
	var kept []string
	for i := range text.Len() {
		if !text.isStop(i) {
			kept = append(kept, text.spelling(i))
		}
	}
	if !slices.Equal(kept, []string{"río", "peces", "región", "rey"}) {
		t.Errorf("got %q", kept)
	}
}

func TestLanguage(t *testing.T) {
	for text, want := range map[string]string{harbour: "en", porto: "pt"} {
		if got := NewLexicon().Parse(text).Language(); got != want {
			t.Errorf("language of %.20q is %s, want %s", text, got, want)
		}
	}
}

func TestParsingDoesNotDependOnEarlierTexts(t *testing.T) {
	used := NewLexicon()
	letters := rapid.OneOf(rapid.Rune(), rapid.SampledFrom([]rune("aeosΝνΗηςΣ -'\n\u00ad\u0301")))
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(letters).Draw(t, "text")
		got, want := used.Parse(text), NewLexicon().Parse(text)
		if !slices.Equal(got.forms, want.forms) || !slices.Equal(got.stems, want.stems) {
			t.Fatal("a used lexicon parses differently")
		}
		words := Words(text)
		if len(words) != got.Len() {
			t.Fatalf("Words finds %d words and Parse %d", len(words), got.Len())
		}
		for i, word := range words {
			if word != got.Word(i) {
				t.Fatalf("word %d is %v in Words and %v in Parse", i, word, got.Word(i))
			}
		}
	})
}

// The lexicon keeps spellings and folded forms in one table, which is sound only if a
// folded form is its own.
func TestFoldingTwiceChangesNothing(t *testing.T) {
	for r := range rune(0x20000) {
		for _, word := range []string{string(r), "Ν" + string(r)} {
			if once := Fold(word); Fold(once) != once {
				t.Errorf("%U: %q folds to %q, and that to %q", r, word, once, Fold(once))
			}
		}
	}
}
