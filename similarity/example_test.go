package similarity_test

import (
	"fmt"

	"github.com/peerdetect/peerdetect/similarity"
)

func ExampleAlign() {
	const (
		source = "Bees dance. A forager tells her sisters where the flowers are by the angle of her run across the comb."
		essay  = "I read that a FORAGER tells her sis-\nters where the flowers are by the angle of her run, which amazed me."
	)
	lexicon := similarity.NewLexicon()
	for _, p := range similarity.Align(lexicon.Parse(essay), lexicon.Parse(source), similarity.Options{}) {
		fmt.Printf("%q reworded=%v\n", source[p.SourceStart:p.SourceEnd], p.Reworded)
	}
	// Output: "A forager tells her sisters where the flowers are by the angle of her run" reworded=false
}
