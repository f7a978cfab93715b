package pdfium

import "unicode"

// Old TeX files do not say what their glyphs mean, so PDFium gives the codes of TeX's own
// encodings, OT1 and T1. They also draw an accent as a glyph of its own, over the letter.

// repair puts ordinary characters in place of those codes, and accents on their letters.
func (t *textPage) repair() {
	const lineEndHyphen = 2 // PDFium's mark
	for i := range t.chars {
		c := &t.chars[i]
		switch {
		case (c.r == lineEndHyphen || c.r == 0xFFFE) && t.callInt("FPDFText_IsHyphen", t.text, uint64(i)) == 1:
			c.r = '-'
		case combining(c.r) != 0:
			t.attachAccent(i)
		}
	}
	for i := range t.chars {
		if c := &t.chars[i]; c.r < ' ' && texGlyph(c.r) != 0 && t.nextToLetter(i) && !t.isGenerated(i) {
			c.r = texGlyph(c.r)
		}
	}
}

func texGlyph(code rune) rune {
	switch code {
	case 0x0B, 0x1B:
		return 'ﬀ'
	case 0x0C, 0x1C:
		return 'ﬁ'
	case 0x0D, 0x1D:
		return 'ﬂ'
	case 0x0E, 0x1E:
		return 'ﬃ'
	case 0x0F, 0x1F:
		return 'ﬄ'
	case 0x10:
		return '“'
	case 0x11:
		return '”'
	case 0x15:
		return '–'
	case 0x16:
		return '—'
	}
	return 0
}

// combining returns the combining form of an accent that stands alone, or 0.
func combining(accent rune) rune {
	switch accent {
	case '`', 'ˋ', 0x12:
		return 0x300
	case '´', 'ˊ', 0x13:
		return 0x301
	case '^', 'ˆ':
		return 0x302
	case '~', '˜':
		return 0x303
	case '¯', 'ˉ':
		return 0x304
	case '˘':
		return 0x306
	case '˙':
		return 0x307
	case '¨', 0x7F:
		return 0x308
	case '˚':
		return 0x30A
	case '˝':
		return 0x30B
	case 'ˇ':
		return 0x30C
	case '¸', 0x18:
		return 0x327
	}
	return 0
}

// accentReach is how many characters from its letter PDFium may put an accent: that of a
// capital sits higher than the line, and can come after the rest of the word.
const accentReach = 24

// attachAccent moves the accent at i to the letter that it is drawn over, if there is one. An
// acute typed for an apostrophe is over none.
func (t *textPage) attachAccent(i int) {
	const dotlessCode = 0x10
	accent := t.glyphBox(i)
	x, y := (accent.Left+accent.Right)/2, (accent.Top+accent.Bottom)/2
	for step := 1; step <= 2*accentReach; step++ {
		j := i + (step+1)/2*(step%2*2-1) // i+1, i-1, i+2, …
		if j < 0 || j >= len(t.chars) || combining(t.chars[j].r) != 0 || !unicode.IsLetter(t.chars[j].r) && t.chars[j].r != dotlessCode {
			continue
		}
		letter := t.glyphBox(j)
		height := letter.Bottom - letter.Top
		if slack := height / 8; x < letter.Left-slack || x > letter.Right+slack || y < letter.Top-0.8*height || y > letter.Bottom+0.6*height {
			continue
		}
		if r := t.chars[j].r; r == 'ı' || r == dotlessCode {
			t.chars[j].r = 'i'
		}
		t.chars[j].accent, t.chars[i].r = combining(t.chars[i].r), 0
		t.closeGap(i)
		return
	}
}

// closeGap drops the spaces that PDFium made up around the accent at i, unless the characters
// on either side really are apart.
func (t *textPage) closeGap(i int) {
	blank := func(j int) bool { return t.chars[j].r == 0 || unicode.IsSpace(t.chars[j].r) && t.isGenerated(j) }
	before, after := i, i
	for before >= 0 && i-before < 6 && blank(before) {
		before--
	}
	for after < len(t.chars) && after-i < 6 && blank(after) {
		after++
	}
	if before < 0 || after == len(t.chars) || after-before == 2 {
		return
	}
	a, b := t.advanceBox(before), t.advanceBox(after)
	if gap := b.Left - a.Right; b.Left > a.Left && gap < 0.12*max(a.Bottom-a.Top, b.Bottom-b.Top) {
		for j := before + 1; j < after; j++ {
			t.chars[j].r = 0
		}
	}
}

func (t *textPage) nextToLetter(i int) bool {
	return i > 0 && unicode.IsLetter(t.chars[i-1].r) || i+1 < len(t.chars) && unicode.IsLetter(t.chars[i+1].r)
}

// isGenerated reports whether PDFium added a space or a line's end that is not in the file.
func (t *textPage) isGenerated(i int) bool {
	return t.callInt("FPDFText_IsGenerated", t.text, uint64(i)) == 1
}
