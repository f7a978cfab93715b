package word

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold reduces a word to what a reader sees in it: lower-case letters and digits, without
// accents, ligatures, joints or invisible characters, and with the letters of other
// scripts that look Latin made Latin. Honest Greek and Russian go through the same
// mapping on both sides, so they still match themselves.
func Fold(word string) string {
	if isPlain(word) {
		return strings.ToLower(word)
	}
	word = norm.NFKD.String(strings.Map(foldLunateSigma, word))
	if strings.ContainsFunc(word, isUnmistakablyGreek) {
		// Ν looks like N but ν like v, and a Greek word must fold alike in both cases.
		word = strings.ToLower(word)
	}
	var folded strings.Builder
	for _, r := range word {
		switch class := classify(r); {
		case r == 'ß' || r == 'ẞ':
			folded.WriteString("ss")
		case r == 'æ' || r == 'Æ':
			folded.WriteString("ae")
		case r == 'œ' || r == 'Œ':
			folded.WriteString("oe")
		case class == classLetter || class == classDigit || class == classIdeograph:
			folded.WriteRune(foldLetter(r))
		}
	}
	return folded.String()
}

func isPlain(word string) bool {
	for i := range len(word) {
		if !isASCIILetter(word[i]) && word[i]-'0' > 9 {
			return false
		}
	}
	return true
}

// foldLunateSigma runs before decomposition, which would turn this double of c into σ.
func foldLunateSigma(r rune) rune {
	if r == 'ϲ' || r == 'Ϲ' {
		return 'c'
	}
	return r
}

func isUnmistakablyGreek(r rune) bool {
	return unicode.Is(unicode.Greek, r) && foldLetter(r) >= utf8.RuneSelf
}

// foldLetter returns the lower-case letter that r looks like.
func foldLetter(r rune) rune {
	switch r {
	case 'Ν':
		return 'n'
	case 'Η':
		return 'h'
	case 'Υ':
		return 'y'
	case 'Γ':
		return 'γ'
	case 'ς':
		return 'σ'
	}
	r = unicode.ToLower(r)
	if r < utf8.RuneSelf {
		return r
	}
	const (
		cyrillic, cyrillicLooks = "авсԁеһніӏјкморԛѕтѵԝхуүь", "abcdehhiljkmopqstvwxyyb"
		greek, greekLooks       = "αβεζηικμνορτυχγωϳ", "abeznikmvoptuxywj"
		others, othersLooks     = "ıȷɑɡɩøłđօսոհց", "ijagioldounhg"
		lookAlikes, looks       = cyrillic + greek + others, cyrillicLooks + greekLooks + othersLooks
	)
	if i := strings.IndexRune(lookAlikes, r); i >= 0 {
		return rune(looks[i/2]) // each look-alike takes two bytes
	}
	return r
}
