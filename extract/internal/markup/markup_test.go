package markup

import (
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/format"
	"github.com/peerdetect/peerdetect/extract/internal/readtest"
)

func TestAPageIsDecodedAsABrowserDecodesIt(t *testing.T) {
	const russian, portuguese = "Достоевский написал роман о совести.", "A educação é a própria vida."
	cyrillic, latin := string(readtest.Encode(t, charmap.Windows1251, russian)), string(readtest.Encode(t, charmap.Windows1252, portuguese))
	for _, c := range []struct{ page, contentType, want string }{
		{"<meta charset=windows-1251>" + cyrillic, "", russian},
		{cyrillic, "text/html; charset=windows-1251", russian},
		{latin, "", portuguese},
		{string(readtest.Encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), portuguese)), "", portuguese},
		{"<meta charset=iso-8859-1>" + portuguese, "", portuguese},
		{"<meta charset=utf-8>" + portuguese + "\x93", "", portuguese + "\ufffd"},
	} {
		root, err := parseHTML([]byte(c.page), c.contentType)
		if err != nil {
			t.Fatal(err)
		}
		if got := root.LastChild.LastChild.FirstChild.Data; got != c.want {
			t.Errorf("%q, %q: got %q", c.page, c.contentType, got)
		}
	}
}

// FuzzMarkup reads its input as plain text, as HTML with style sheets, and as Markdown.
func FuzzMarkup(f *testing.F) {
	f.Add([]byte("Ele diz:\n\n    uma cita\xe7\xe3o longa\n    em duas linhas\n\nFim."))
	f.Add([]byte("\xff\xfeo\x00l\x00\xe1\x00"))
	f.Add([]byte("# T\u0435st \u0430\u200bnd w\u043erd[^1]\n\n> quote\n\n[^1]: note"))
	f.Add([]byte(`<style>p.a{color:#fff;font-size:10%}@media print{b{left:-9in}}</style><title>T</title><p class=a>x y z<pre style="background:rgb(1,2,3);margin-left:4cm">a` + "\nb</pre><blockquote>c"))
	f.Add([]byte(`<img width=300 src="data:image/png;base64,AAAA"><bdo dir=rtl>cba</bdo><i style="color:#0000;transform:scaleX(.1);letter-spacing:-1em">x</i>`))
	f.Add([]byte("c0rp0 d0s f0g0s n0v0s p0vo 0 t0d0\n\u202e(se\u0301rt\u202c \u202esiod\nca\u200asas ve\u200alhas mu\u200aitas ce\u200artas la\u200argas"))
	pictures := Reader{Picture: func(b *compose.Builder, _ []byte, _ float64) { b.Unread() }}
	f.Fuzz(func(t *testing.T, data []byte) {
		format.Detect("", data)
		readtest.CheckOutcome(t)(ReadText(data))
		readtest.CheckOutcome(t)(pictures.HTML(data))
		readtest.CheckOutcome(t)(pictures.Markdown(data))
	})
}
