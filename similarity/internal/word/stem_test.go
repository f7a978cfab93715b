package word

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/kljensen/snowball/english"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

func TestShortcutAgreesWithTheEnglishStemmer(t *testing.T) {
	files, err := filepath.Glob(testkit.Data(t, "pan13", "src") + "/*00.txt")
	if err != nil || len(files) == 0 {
		t.Fatal("no sources", err)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		text := string(data)
		for w := Next(text, 0); w.Start < w.End; w = Next(text, w.End) {
			if word := Fold(text[w.Start:w.End]); len(word) > 3 && stemEnglish(word) != english.Stem(word, true) {
				t.Fatalf("%q becomes %q, not %q", word, stemEnglish(word), english.Stem(word, true))
			}
		}
	}
}
