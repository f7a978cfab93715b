// Package word splits text into words and reduces each to the hashes by which it is compared.
// Stored fingerprints depend on all of it: a change here needs a new similarity.Scheme.
package word

import (
	"encoding/binary"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// Span is a stretch of a string, in bytes. End is exclusive.
type Span struct{ Start, End int }

type runeClass uint8

const (
	classOther runeClass = iota
	classLetter
	classDigit
	classIdeograph
	classAccent
	classInvisible
	classApostrophe
	classHyphen
	classSpace
)

const softHyphen = '\u00ad'

// Next returns the first word at or after from, or an empty span when there is none.
func Next(text string, from int) Span {
	for from < len(text) {
		if c := text[from]; c < '0' {
			from++
			continue
		}
		if end := from + countASCIILetters(text[from:]); end > from {
			if end < len(text) && text[end] != ' ' {
				end = scanWordEnd(text, end-1)
			}
			return Span{from, end}
		}
		r, size := utf8.DecodeRuneInString(text[from:])
		switch classify(r) {
		case classLetter, classDigit:
			return Span{from, scanWordEnd(text, from)}
		case classIdeograph:
			return Span{from, from + size}
		}
		from += size
	}
	return Span{from, from}
}

func scanWordEnd(text string, at int) int {
	end, afterLetter := at, false
	for at < len(text) {
		if isASCIILetter(text[at]) {
			at += countASCIILetters(text[at:])
			end, afterLetter = at, true
			if at == len(text) || text[at] == ' ' {
				break
			}
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		at += size
		switch class := classify(r); class {
		case classLetter, classDigit:
			end, afterLetter = at, class == classLetter
		case classAccent:
			end = at
		case classInvisible:
		case classApostrophe, classHyphen:
			next, joins := scanJoint(text, at, class == classHyphen)
			if afterLetter && joins {
				at = next
			} else if r != softHyphen {
				return end
			}
		default:
			return end
		}
	}
	return end
}

// scanJoint looks past an apostrophe or a hyphen for the letter that continues the word.
// After a hyphen the line may break, or pasting may have turned the break into a space;
// Portuguese then repeats the hyphen of a compound.
func scanJoint(text string, at int, hyphen bool) (next int, joins bool) {
	lines, repeated := 0, false
	for i, r := range text[at:] {
		switch class := classify(r); {
		case class == classLetter:
			return at + i, true
		case class == classInvisible:
		case hyphen && class == classSpace && !repeated:
			if r == '\n' {
				lines++
			}
			if lines > 1 {
				return 0, false
			}
		case hyphen && class == classHyphen && lines == 1 && !repeated:
			repeated = true
		default:
			return 0, false
		}
	}
	return 0, false
}

// countASCIILetters counts those that start text. It tests eight bytes at once, so that
// most words take no branch that depends on their length.
func countASCIILetters(text string) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	n := 0
	for ; n+8 <= len(text); n += 8 {
		bytes := binary.LittleEndian.Uint64([]byte(text[n : n+8]))
		lower := bytes&^highs | 0x20*ones
		letters := (lower + (0x80-'a')*ones) &^ (lower + (0x7f-'z')*ones) &^ bytes
		if others := highs &^ letters; others != 0 {
			return n + bits.TrailingZeros64(others)/8
		}
	}
	for n < len(text) && isASCIILetter(text[n]) {
		n++
	}
	return n
}

func isASCIILetter(c byte) bool { return (c|0x20)-'a' < 26 }

func classify(r rune) runeClass {
	switch r {
	case ' ', '\n', '\r', '\t', '\u3164', '\uffa0': // the Hangul fillers are letters, but blank
		return classSpace
	case '\'', '’', '‘', 'ʼ', '´', '`', '′', '＇':
		return classApostrophe
	case '-', '‐', '‑', '－', softHyphen:
		return classHyphen
	case 0:
		return classInvisible
	}
	switch {
	case r < utf8.RuneSelf && isASCIILetter(byte(r)):
		return classLetter
	case unicode.IsDigit(r):
		return classDigit
	case unicode.IsSpace(r):
		return classSpace
	case r < utf8.RuneSelf:
		return classOther
	case r <= unicode.MaxLatin1 && unicode.IsLetter(r):
		return classLetter
	case '\u0300' <= r && r <= '\u033f': // the common accents, ahead of the slower tables
		return classAccent
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
		return classInvisible
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
		return classIdeograph
	case unicode.In(r, unicode.L, unicode.Nl):
		return classLetter
	case unicode.IsMark(r):
		return classAccent
	}
	return classOther
}
