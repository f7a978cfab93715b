package office

import (
	"bytes"
	"encoding/hex"
	"iter"
	"strconv"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
)

// An rtfToken is a brace, a control word or symbol, or text in the font's code page.
type rtfToken struct {
	word   string // "{" and "}" for braces; empty for text
	number int    // 1 where a word has none
	text   []byte
}

func scanRTF(data []byte) iter.Seq[rtfToken] {
	return func(yield func(rtfToken) bool) {
		for len(data) > 0 {
			var t rtfToken
			switch data[0] {
			case '\r', '\n', 0:
				data = data[1:]
				continue
			case '{', '}':
				t.word, data = string(data[:1]), data[1:]
			case '\\':
				t, data = scanRTFControl(data[1:])
			default:
				end := bytes.IndexAny(data, "\\{}\r\n")
				if end < 0 {
					end = len(data)
				}
				t.text, data = data[:end], data[end:]
			}
			if !yield(t) {
				return
			}
		}
	}
}

// scanRTFControl reads what follows a backslash.
func scanRTFControl(data []byte) (t rtfToken, rest []byte) {
	end := 0
	for end < len(data) && 'a' <= data[end]|0x20 && data[end]|0x20 <= 'z' {
		end++
	}
	switch {
	case len(data) == 0:
		return t, nil
	case data[0] == '\'' && len(data) >= 3:
		t.text, _ = hex.AppendDecode(nil, data[1:3]) // a bad escape stands for nothing
		return t, data[3:]
	case data[0] == '\\', data[0] == '{', data[0] == '}':
		return rtfToken{text: data[:1]}, data[1:]
	case end == 0:
		return rtfToken{word: string(data[:1])}, data[1:]
	}
	t, rest = rtfToken{word: string(data[:end]), number: 1}, data[end:]
	if after := bytes.TrimLeft(bytes.TrimPrefix(rest, []byte("-")), "0123456789"); len(after) < len(rest) {
		if n, err := strconv.ParseInt(string(rest[:len(rest)-len(after)]), 10, 32); err == nil {
			t.number, rest = int(n), after
		}
	}
	rest = bytes.TrimPrefix(rest, []byte(" "))
	if t.word == "bin" {
		size := min(max(t.number, 0), len(rest))
		t.text, rest = rest[:size], rest[size:]
	}
	return t, rest
}

// codePage returns the encoding that Windows gives a number, or nil.
func codePage(number int) encoding.Encoding {
	switch number {
	case 437:
		return charmap.CodePage437
	case 850:
		return charmap.CodePage850
	}
	names := map[int]string{932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5", 10000: "macintosh", 65001: "utf-8"}
	name, ok := names[number]
	if !ok {
		name = "windows-" + strconv.Itoa(number)
	}
	page, _ := htmlindex.Get(name)
	return page
}

// charsetPage returns the code page of a font's character set, or nil for the document's own.
func charsetPage(charset int) encoding.Encoding {
	return codePage(map[int]int{
		77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258,
		177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 255: 850,
	}[charset])
}
