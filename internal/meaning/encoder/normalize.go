package encoder

import (
	"bytes"
	"encoding/binary"
	"unicode"
	"unicode/utf8"
)

// rules are SentencePiece's "precompiled charsmap", which is close to NFKC: the size of a
// double-array trie (Darts), the trie, then the replacements, each ended by a zero.
type rules []byte

// apply appends the normal form of text. Like the Hugging Face tokenizer, it first tries a short
// character together with its accents, and then each part alone.
func (r rules) apply(normal []byte, text string) []byte {
	const longestCluster = 5
	for text != "" {
		cluster := firstCluster(text)
		text = text[len(cluster):]
		if len(cluster) <= longestCluster {
			if replacement, ok := r.find(cluster); ok {
				normal = append(normal, replacement...)
				continue
			}
		}
		for _, c := range cluster {
			if replacement, ok := r.find(string(c)); ok {
				normal = append(normal, replacement...)
			} else {
				normal = utf8.AppendRune(normal, c)
			}
		}
	}
	return normal
}

// firstCluster returns the first character with the marks that follow it.
func firstCluster(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	for i, c := range text[size:] {
		if !extends(c) || !extends(first) && unicode.In(first, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) {
			return text[:size+i]
		}
	}
	return text
}

func extends(c rune) bool {
	const firstMark, nonJoiner, joiner = '\u0300', '\u200c', '\u200d'
	return c >= firstMark && (unicode.IsMark(c) || c == nonJoiner || c == joiner)
}

// find returns the replacement of the shortest start of text that has one.
func (r rules) find(text string) ([]byte, bool) {
	if len(r) == 0 {
		return nil, false
	}
	unit := func(i uint32) uint32 { return binary.LittleEndian.Uint32(r[4+4*i:]) }
	offset := func(unit uint32) uint32 { return unit >> 10 << (unit & (1 << 9) >> 6) }
	const isValue, hasLeaf = 1 << 31, 1 << 8
	at := offset(unit(0))
	for i := 0; i < len(text) && text[i] != 0; i++ {
		at ^= uint32(text[i])
		node := unit(at)
		if node&(isValue|0xff) != uint32(text[i]) {
			break
		}
		at ^= offset(node)
		if node&hasLeaf != 0 {
			replacement := r[4+binary.LittleEndian.Uint32(r)+unit(at)&^isValue:]
			return replacement[:bytes.IndexByte(replacement, 0)], true
		}
	}
	return nil, false
}
