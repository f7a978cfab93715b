package person

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// Each line is a folded given name and its short forms. The list is model-written, and leaves out
// those that often open a sentence, such as Will.
//
//go:embed words/nicknames.txt
var nicknameList string

var shortForms = sync.OnceValue(func() map[string][]string {
	forms := map[string][]string{}
	for line := range strings.Lines(nicknameList) {
		words := strings.Fields(line)
		forms[words[0]] = words[1:]
	}
	return forms
})

// Nicknames returns what classmates may call somebody who has a folded given name: its usual short
// forms and its diminutives, folded. Some are everyday words too, as Marinha is.
func Nicknames(name string) []string {
	nicknames := slices.Clone(shortForms()[name])
	if len(nicknames) == 0 && !is(name, givenName) {
		return nil
	}
	gender, plural := "o", ""
	if strings.HasSuffix(name, "a") {
		gender = "a"
	} else if strings.HasSuffix(name, "os") { // Carlos gives Carlinhos
		plural = "s"
	}
	stem := strings.TrimRight(strings.TrimSuffix(name, plural), "aeio")
	if rest, ok := strings.CutSuffix(stem, "c"); ok && !strings.HasPrefix(name[len(stem):], "i") {
		stem = rest + "qu" // Marcos gives Marquinhos
	}
	return append(nicknames, stem+"inh"+gender+plural, stem+"it"+gender+plural, name+"zinh"+gender)
}
