package credit

import (
	"slices"
	"strings"
	"unicode"
)

// This file knows what the citation styles put between brackets.

func citationWords(inside string) []string {
	return strings.FieldsFunc(inside, func(r rune) bool {
		return unicode.IsSpace(r) || r == ',' || r == ';' || r == ':' || r == '[' || r == ']'
	})
}

// namesSource recognises ABNT, APA, Harvard and Chicago: "SILVA, 2020, p. 3", "Smith et
// al., n.d.", "apud Souza", "ibid.", "p. 3" after a named author, and an address.
func namesSource(words []string) bool {
	if isPageWord(words[0]) && len(words) > 1 && onlyLocators(words) {
		return true
	}
	for i, word := range words {
		switch strings.ToLower(strings.TrimSuffix(word, ".")) {
		case "apud", "ibid", "ibidem", "ibíd", "ibídem", "ídem", "idem", "cit", "op.cit", "qtd", "http", "https":
			return true
		}
		if i == 0 {
			continue
		}
		previous := strings.Trim(words[i-1], `"“”`)
		named := isName(previous) || previous == "al." || previous == "al" || previous == "otros" || previous == "cols." || previous != words[i-1]
		if named && (isDate(word) || isPageWord(word) && i+1 < len(words) && isNumber(words[i+1])) {
			return true
		}
	}
	return false
}

// isAuthorPage recognises MLA: "Smith 23", "Smith and Jones 23-25".
func isAuthorPage(words []string) bool {
	last := len(words) - 1
	return last > 0 && last <= 6 && isNumber(words[last]) && len(strings.TrimLeft(words[last], "0123456789")) > len(words[last])-4 &&
		onlyNames(words[:last]) && strings.ToUpper(words[0]) != words[0]
}

// isReferenceLabel recognises the numeric and keyed styles: "12", "1, 3-5", "4, p. 7", "^2", "Knu84".
func isReferenceLabel(words []string) bool {
	first := strings.TrimPrefix(words[0], "^")
	if isNumber(first) {
		return first[0] != '0' && !strings.Contains(first, ".") && onlyLocators(words[1:])
	}
	key := strings.TrimRight(first, "0123456789")
	return len(first)-len(key) == 2 && len(key) >= 2 && isName(key)
}

func onlyLocators(words []string) bool {
	for _, word := range words {
		if word == "apud" || word == "as" || word == "grifo" || word == "tradução" || word == "emphasis" ||
			word == "citado" || word == "énfasis" || word == "traducción" {
			return true // a remark follows
		}
		if !isNumber(word) && !isDate(word) && !isPageWord(word) {
			return false
		}
	}
	return true
}

func onlyNames(words []string) bool {
	return isName(words[0]) && !slices.ContainsFunc(words, func(word string) bool {
		switch word {
		case "and", "e", "y", "del", "la", "&", "et", "al.", "de", "da", "do", "dos", "van", "von":
			return false
		}
		return !isName(strings.Trim(word, `"“”`))
	})
}

// isName reports whether a word could be an author's: capitalised, and neither a month
// nor a part of the document itself.
func isName(word string) bool {
	if !unicode.IsUpper(runeAt(word, 0)) {
		return false
	}
	switch strings.ToLower(strings.TrimSuffix(word, ".")) {
	case "figure", "figures", "fig", "figs", "table", "tables", "tab", "section", "sec", "chapter", "appendix", "equation",
		"eq", "step", "part", "item", "page", "question", "group", "phase", "theorem", "algorithm", "see", "in", "since",
		"figura", "figuras", "tabela", "tabelas", "quadro", "gráfico", "seção", "capítulo", "apêndice", "anexo", "equação",
		"etapa", "parte", "página", "questão", "grupo", "fase", "teorema", "algoritmo", "ver", "em", "desde",
		"january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december",
		"janeiro", "fevereiro", "março", "abril", "maio", "junho", "julho", "agosto", "setembro", "outubro", "novembro", "dezembro",
		"tabla", "tablas", "cuadro", "sección", "apéndice", "ecuación", "pregunta", "paso", "véase", "en",
		"enero", "febrero", "marzo", "mayo", "junio", "septiembre", "octubre", "noviembre", "diciembre":
		return false
	}
	return true
}

// isDate recognises a work's date: "2020", "2020a", "1900/2001", "s.d.". "1939-1945" is a period.
func isDate(word string) bool {
	switch word = strings.TrimRight(word, ".?"); word {
	case "s.d", "s/d", "n.d", "s/a", "s.f", "s/f":
		return true
	}
	if !startsWithYear(word) {
		return false
	}
	rest := word[4:]
	return rest == "" || len(rest) == 1 && unicode.IsLower(rune(rest[0])) || rest[0] == '/' && startsWithYear(rest[1:])
}

func startsWithYear(s string) bool {
	return len(s) >= 4 && s[:4] >= "1500" && s[:4] <= "2099" && isDigitByte(s[1]) && isDigitByte(s[2]) && isDigitByte(s[3])
}

// isNumber recognises "3", "23-25" and "3.".
func isNumber(word string) bool {
	return word != "" && isDigitByte(word[0]) && strings.Trim(word, "0123456789-–.") == ""
}

// isPageWord recognises "p.", "p.3" and their kin.
func isPageWord(word string) bool {
	switch strings.TrimRight(word, "0123456789-–") {
	case "p.", "pp.", "pág.", "pag.", "págs.", "párr.", "pg.", "para.", "par.", "cap.", "v.", "s.p.", "n.p.", "s/p", "online", "on-line":
		return true
	}
	return false
}
