package pdf

import (
	"testing"
	"unicode"
)

func TestFontsCoverLatinGreekAndCyrillic(t *testing.T) {
	fonts, err := loadFonts()
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range [][2]rune{{0x41, 0x2af}, {0x370, 0x3e1}, {0x3f0, 0x52f}, {0x1e00, 0x1fff}, {0x2c60, 0x2c7f}} {
		for r := block[0]; r <= block[1]; r++ {
			if unicode.IsLetter(r) && (fonts.regular.advance(r) <= 0 || fonts.bold.advance(r) <= 0) {
				t.Errorf("no glyph for %#U", r)
			}
		}
	}
}
