package testkit

import (
	"math/rand/v2"
	"strings"
)

// Prose returns n made-up words in sentences. Two seeds give texts with almost no word in common.
func Prose(seed uint64, n int) string {
	const consonants, vowels = "bcdfglmnprstv", "aeiouáé"
	random, accented := rand.New(rand.NewPCG(seed, 1)), []rune(vowels)
	var text strings.Builder
	for i := range n {
		var word string
		for range 3 + random.IntN(2) {
			word += string(consonants[random.IntN(len(consonants))]) + string(accented[random.IntN(len(accented))])
		}
		if i%10 == 0 {
			word = strings.ToUpper(word[:1]) + word[1:]
		}
		if text.WriteString(word); i%10 == 9 || i == n-1 {
			text.WriteByte('.')
		}
		text.WriteByte(' ')
	}
	return text.String()
}
