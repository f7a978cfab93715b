package credit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/peerdetect/peerdetect/internal/result"
)

// This file knows how laws are cited, and how they are worded.

const (
	maxStatuteWords = 14  // from the article to the law's name
	minLegalQuote   = 30  // bytes; anything shorter is a term or a title
	statuteAfter    = 120 // bytes, as in `"…", says article 5 of the Constitution`
)

// statutesAround returns the laws that are cited beside quotations. Elsewhere a law is as often
// the subject of a sentence as its source.
func statutesAround(text string, quotes []Span) []Span {
	var near, citations []Span
	for _, quote := range quotes {
		if quote.End-quote.Start >= minLegalQuote {
			near = append(near,
				Span{Start: spaceAfter(text, max(0, quote.Start-citationReach), quote.Start), End: quote.Start},
				Span{Start: quote.End, End: min(len(text), quote.End+statuteAfter)})
			citations = append(citations, provisionBefore(text, quote.Start)...)
		}
	}
	for _, s := range result.Union(near) {
		for _, citation := range findStatutes(text[s.Start:s.End]) {
			citations = append(citations, citation.Moved(s.Start))
		}
	}
	return citations
}

// provisionBefore finds the article that announces a quotation, as in "Article 5 provides:", where
// the text has named the law shortly before.
func provisionBefore(text string, quote int) []Span {
	const leadBytes, lawBytes = 80, 1500
	if !strings.HasSuffix(strings.TrimRightFunc(text[:quote], unicode.IsSpace), ":") {
		return nil
	}
	from := spaceAfter(text, max(0, quote-lawBytes), quote)
	before, named := text[from:quote], false
	words := legalWords(before)
	for i, w := range words {
		switch legalKindOf(before[w.Start:w.End]) {
		case namedLaw, numberedLaw:
			named = true
		case provisionWord:
			end, numbered := numberAfter(before, words[i+1:])
			if named && numbered && len(before)-w.Start <= leadBytes && !hasSentenceBreak(before, end, len(before)) {
				return []Span{{Start: from + w.Start, End: from + end}}
			}
		case plainWord:
		}
	}
	return nil
}

// findStatutes finds a provision with its law, in either order, and a law with its number.
func findStatutes(text string) (citations []Span) {
	var provision, law Span
	sinceProvision, sinceLaw := maxStatuteWords+1, maxStatuteWords+1
	words := legalWords(text)
	for i, w := range words {
		sinceProvision, sinceLaw = sinceProvision+1, sinceLaw+1
		switch kind := legalKindOf(text[w.Start:w.End]); kind {
		case provisionWord:
			end, numbered := numberAfter(text, words[i+1:])
			if !numbered {
				continue
			}
			provision, sinceProvision = Span{Start: w.Start, End: end}, 0
		case namedLaw, numberedLaw:
			law, sinceLaw = w, 0
			if end, numbered := numberAfter(text, words[i+1:]); numbered && kind == numberedLaw {
				law.End = end
				citations = append(citations, law)
			}
		default:
			continue
		}
		both := Span{Start: min(provision.Start, law.Start), End: max(provision.End, law.End)}
		if max(sinceProvision, sinceLaw) <= maxStatuteWords && !hasSentenceBreak(text, both.Start, both.End-1) {
			citations = append(citations, both)
		}
	}
	return result.Union(citations)
}

// legalWords cuts a text into runs of letters and digits, and section signs. A full stop
// between two of them stays, as in "9.999" and "U.S.C".
func legalWords(text string) (words []Span) {
	start := -1
	for i, r := range text {
		if isAlphanumeric(r) || start >= 0 && (r == '.' || r == '/') && continuesNumberOrInitials(text, i) {
			if start < 0 {
				start = i
			}
			continue
		}
		if start >= 0 {
			words, start = append(words, Span{Start: start, End: i}), -1
		}
		if r == '§' {
			words = append(words, Span{Start: i, End: i + len("§")})
		}
	}
	if start >= 0 {
		words = append(words, Span{Start: start, End: len(text)})
	}
	return words
}

func continuesNumberOrInitials(text string, i int) bool {
	before, after := runeBefore(text, i), runeAt(text, i+1)
	return unicode.IsDigit(before) && unicode.IsDigit(after) || unicode.IsUpper(before) && unicode.IsUpper(after)
}

// numberAfter returns the end of the number that the words start with, as in "Federal nº 12".
func numberAfter(text string, words []Span) (end int, found bool) {
	for _, w := range words[:min(len(words), 4)] {
		word := text[w.Start:w.End]
		if isDigitByte(word[0]) || strings.Trim(word, "IVXL") == "" {
			return w.End, true
		}
		switch strings.ToLower(word) {
		case "n", "nº", "º", "no", "nr", "núm", "número", "federal", "estadual", "municipal", "complementar", "vinculante",
			"orgánica", "normativa", "provisória", "constitucional", "eu", "ue", "ec", "ce":
		default:
			return 0, false
		}
	}
	return 0, false
}

type legalKind int

const (
	plainWord legalKind = iota
	provisionWord
	namedLaw
	numberedLaw // its number alone says which it is
)

func legalKindOf(word string) legalKind {
	switch word {
	case "§", "art", "Art", "ART", "arts", "Arts", "artigo", "Artigo", "artigos", "Artigos", "artículo", "Artículo", "artículos",
		"article", "Article", "articles", "Articles", "section", "Section", "sections", "inciso", "Inciso", "Rule":
		return provisionWord
	case "Lei", "lei", "LEI", "Ley", "ley", "LEY", "Decreto", "decreto", "Súmula", "súmula", "Enunciado", "Portaria", "Resolução",
		"Resolución", "Instrução", "Medida", "Emenda", "Regulation", "Regulamento", "Reglamento", "Directive", "Diretiva", "Directiva":
		return numberedLaw
	case "Constituição", "constituição", "CONSTITUIÇÃO", "Constitución", "Constitution", "Código", "Code", "Estatuto", "Statute", "Act",
		"Consolidação", "Convenção", "Convención", "Convenio", "Convention", "Tratado", "Treaty", "Pacto", "Covenant", "Carta", "Charter",
		"Declaração", "Declaración", "Declaration", "Amendment", "Marco", "Regimento", "Regulations", "Rules",
		"CF", "CRFB", "CLT", "CC", "CP", "CPC", "CPP", "CDC", "CTN", "CTB", "ECA", "LDB", "LGPD", "LINDB",
		"LEC", "RGPD", "GDPR", "ECHR", "TFEU", "U.S.C", "USC", "C.F.R", "CFR":
		return namedLaw
	}
	return plainWord
}

// ReadsAsStatute reports whether a stretch is itself legal text, rather than prose about a law.
// It takes a provision's heading, a formula that only laws use, or two kinds of lesser sign,
// and such signs must go on all through a long stretch.
func ReadsAsStatute(text string) bool {
	const wordsPerSign = 60
	words := strings.Fields(text)
	var headings, items, commands int
	for i, word := range words {
		switch {
		case headsProvision(words, i):
			headings++
		case i+1 < len(words) && isLegalItem(word, words[i+1]):
			items++
		case slices.Contains([]string{"shall", "deverá", "deverão", "poderá", "poderão", "deberá", "deberán", "podrá", "podrán", "salvo", "observados"}, word):
			commands++
		}
	}
	formulas, terms := legalPhrases(strings.ToLower(strings.Join(words, " ")))
	strong := headings + formulas
	kinds := min(items/2, 1) + min(commands, 1) + min(terms, 1)
	return (strong > 0 || terms > 0 && kinds >= 2) && (2*strong+items+commands+terms)*wordsPerSign >= len(words)
}

// headsProvision recognises "Art. 5º Todos" and "§ 2º O", but not "o Art. 5º da Lei".
func headsProvision(words []string, i int) bool {
	word, rest := strings.TrimLeft(words[i], `"“«`), words[i+1:]
	if i > 0 && word == words[i] && unicode.IsLower(runeBefore(words[i-1], len(words[i-1]))) {
		return false
	}
	if word == "§" && len(rest) > 1 && isDash(rest[1]) && isNumber(rest[0]) {
		return false // "§ 2 - Method" outlines a thesis; a law would write "§ 2º -"
	}
	switch strings.TrimRight(word, "0123456789º°.") {
	case "Art", "ART", "Artigo", "Artículo", "Article", "Sec", "SEC", "§":
		if !strings.ContainsAny(word, "0123456789") {
			if len(rest) == 0 || !isDigitByte(rest[0][0]) {
				return false
			}
			rest = rest[1:]
		}
	case "Parágrafo":
		if len(rest) == 0 || !strings.HasPrefix(rest[0], "único") {
			return false
		}
		rest = rest[1:]
	default:
		return false
	}
	return len(rest) > 0 && (unicode.IsUpper(runeAt(rest[0], 0)) && legalKindOf(rest[0]) == plainWord || isDash(rest[0]) || rest[0] == "1." || rest[0] == "(1)")
}

// isLegalItem recognises "II -", "b)" and "(b)".
func isLegalItem(word, next string) bool {
	letter := strings.TrimPrefix(word, "(")
	return strings.Trim(word, "IVXL") == "" && isDash(next) || len(letter) == 2 && letter[1] == ')' && unicode.IsLower(rune(letter[0]))
}

func isDash(word string) bool { return word == "-" || word == "–" || word == "—" }

// legalPhrases counts the formulas that only a law uses, and the terms that its readers use too.
func legalPhrases(lower string) (formulas, terms int) {
	for _, phrase := range []string{
		"para os efeitos desta lei", "para os fins desta lei", "esta lei entra em vigor", "revogam-se as disposições", "pena - ", "pena – ",
		"a efectos de esta ley", "a los efectos de esta ley", "la presente ley", "será castigado con",
		"for the purposes of this act", "no person shall", "no one shall be", "shall be guilty of", "shall be liable", "shall make no law",
	} {
		formulas += strings.Count(lower, phrase)
	}
	for _, phrase := range []string{
		"desta lei", "nesta lei", "deste artigo", "neste artigo", "na forma da lei", "nos termos da lei", "desta constituição", "é vedad",
		"é dever d", "é assegurad", "são assegurad", "compete à", "compete ao", "fica obrigad", "perante a lei",
		"esta ley", "este artículo", "ante la ley", "tiene derecho a", "tienen derecho a", "sin perjuicio de",
		"this act", "subsection", "hereby", "thereof", "pursuant to", "has the right to", "by law",
	} {
		terms += strings.Count(lower, phrase)
	}
	return formulas, terms
}
