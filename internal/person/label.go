package person

import (
	"slices"

	"github.com/peerdetect/peerdetect/internal/lazy"
)

var (
	camelCase = lazy.Regexp(`(\p{Ll})(\p{Lu})`)
	// surnameFirst is how lists of students write a name: "Kowalczyk, Zuleika".
	surnameFirst = lazy.Regexp(`^\p{Lu}[\pL\pM'-]+, ?\p{Lu}[\pL\pM-]+( *$| +[-–(\d]|_)`)
)

// ReadsAsName reports whether a label, such as a file's name without its extension, names a
// person: "Ana Souza", "ana_souza_tcc" or "Souza, Ana - essay 2", but not "Dom Casmurro". A book
// that is called after a person reads as a name too. One name alone is left to IsOneName.
func ReadsAsName(label string) bool {
	if IsOneName(label) {
		return false
	}
	tokens := labelTokens(label)
	handedIn := slices.ContainsFunc(tokens, func(t token) bool { return is(t.folded, coursework) || isStudentNumber(t.folded) })
	for _, phrase := range phrases(tokens) {
		words := nameWords(phrase)
		if len(nameIn(phrase)) > 0 || len(words) > 1 && handedIn || len(words) == 1 && isRunTogether(words[0]) {
			return true
		}
	}
	return surnameFirst().MatchString(label) && len(nameWords(tokens[:min(2, len(tokens))])) == 2
}

// IsOneName reports whether a label is a known name and nothing more. That may be a student's,
// as in ana.docx, or a novel's, as in Helena.pdf.
func IsOneName(label string) bool {
	tokens := labelTokens(label)
	return len(tokens) == 1 && onlyAName(tokens[0].folded)
}

// Titled reports whether a label, such as a file's name, gives this person and no other as its
// author: "Ana Souza (2)", "ana_souza_tcc" or "Rios - Ana Souza", but not "Ana Souza Lima" or
// "Carta a Ana Souza". One name alone must be the whole label.
func Titled(label, name string) bool {
	if whole := (Person{Name: label}).Called(name); whole || !IsFullName(name) {
		return whole
	}
	wanted, found := joined(tokensOf(name)), false
	for _, phrase := range phrases(labelTokens(label)) {
		if joined(phrase) == wanted {
			found = true
		} else if len(nameIn(phrase)) > 0 {
			return false
		}
	}
	return found
}

func labelTokens(label string) []token { return tokensOf(camelCase().ReplaceAllString(label, "$1 $2")) }

// isStudentNumber leaves out years, dates and ISBNs.
func isStudentNumber(word string) bool {
	isDate := len(word) == 8 && word[:2] == "20" && word[4:6] <= "12" && word[6:] <= "31"
	return hasDigit(word) && len(word) >= 6 && len(word) <= 12 && !isDate
}

// nameIn returns the words of a phrase that the vocabulary takes for somebody's name.
func nameIn(phrase []token) []string {
	words := nameWords(phrase)
	if len(words) > 0 {
		first, last := words[0], words[len(words)-1]
		known := len(slices.DeleteFunc(slices.Clone(words), func(w string) bool { return !is(w, anyName) }))
		plain := len(words) == len(phrase) // Rosa Kowalczyk, but not Rosa dos Ventos
		switch {
		case onlyAName(first), len(words) > 1 && known == len(words) && slices.ContainsFunc(words, seldomOrdinary):
			return words
		case len(words) > 1 && plain && (is(first, givenName) || is(last, surname)):
			return words
		}
	}
	// A name may follow a title with nothing between. After "of" or "de" it is the title's subject.
	for i := 1; i+1 < len(phrase); i++ {
		if mayName(phrase[i-1].folded) && is(phrase[i].folded, givenName) && is(phrase[len(phrase)-1].folded, anyName) {
			if words := nameWords(phrase[i:]); words != nil {
				return words
			}
		}
	}
	return nil
}

// isRunTogether reports whether a word is two known names, as in anasouza or souzaana.
func isRunTogether(word string) bool {
	for cut := 3; cut <= len(word)-3; cut++ {
		if a, b := word[:cut], word[cut:]; is(a, anyName) && is(b, anyName) && (is(a, givenName) || is(b, givenName)) && (onlyAName(a) || onlyAName(b)) {
			return true
		}
	}
	return false
}

func seldomOrdinary(word string) bool { return is(word, givenName|surname) }
