package meaning

import (
	"strings"

	"github.com/peerdetect/peerdetect/similarity"
)

// isSignpost reports whether a sentence is about its own document: "chapter 2 presents the method".
// Everybody writes those alike, and in the same order.
func isSignpost(plain string) bool {
	var previous string
	speaksOfWork := false
	for _, w := range similarity.Words(plain) {
		word := strings.ToLower(plain[w.Start:w.End])
		switch word {
		case "palavras-chave", "palavras-chaves", "keywords":
			return true
		case "trabalho", "monografia", "dissertação", "tese", "artigo", "work", "thesis", "dissertation", "paper", "trabajo", "tesis", "artículo":
			speaksOfWork = speaksOfWork || points(previous)
		case "estruturado", "estruturada", "organizado", "organizada", "dividido", "dividida", "structured", "organized", "organised", "divided", "estructurado":
			if speaksOfWork {
				return true
			}
		}
		if isSection(word) && points(previous) || isSection(previous) && strings.Trim(word, "0123456789ivx") == "" {
			return true
		}
		previous = word
	}
	return false
}

func isSection(word string) bool {
	switch word {
	case "seção", "seções", "secção", "subseção", "section", "sections", "sección", "secciones",
		"capítulo", "capítulos", "capitulo", "chapter", "chapters":
		return true
	}
	return false
}

func points(word string) bool {
	switch word {
	case "este", "esta", "esse", "essa", "neste", "nesta", "nessa", "deste", "desta", "presente", "próxima", "próximas", "seguintes", "siguiente",
		"nesse", "próximo", "primeiro", "segundo", "terceiro", "quarto", "quinto", "último",
		"this", "present", "next", "following":
		return true
	}
	return false
}
