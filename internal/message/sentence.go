package message

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	textmessage "golang.org/x/text/message"
	"golang.org/x/text/message/catalog"

	"github.com/peerdetect/peerdetect/assets"
)

// A Language is one in which every message has a sentence.
type Language string

// The languages.
const (
	English    Language = "en"
	Portuguese Language = "pt-BR"
)

// maxDepth bounds the causes that are shown, since a message may come from another peer.
const maxDepth = 12

// wording is one code's entry in the catalogue. Its formats take the count if it has a singular,
// then the arguments, then the cause.
type wording struct {
	English       string `json:"en"`
	Portuguese    string `json:"pt-BR"`
	OneEnglish    string `json:"en.one"`
	OnePortuguese string `json:"pt-BR.one"`
}

// texts returns how many arguments the formats take as text.
func (w wording) texts() int {
	verbs := strings.Count(strings.ReplaceAll(w.English, "%%", ""), "%")
	if w.OneEnglish != "" {
		return verbs - 1
	}
	return verbs
}

type catalogue struct {
	wordings map[string]wording
	printers map[Language]*textmessage.Printer
}

// sentences is embedded and tested, so a fault in it is a fault of the build.
var sentences = sync.OnceValue(func() catalogue {
	c, err := readCatalogue(assets.Translations)
	if err != nil {
		panic(err)
	}
	return c
})

func readCatalogue(files fs.FS) (catalogue, error) {
	c := catalogue{wordings: map[string]wording{}, printers: map[Language]*textmessage.Printer{}}
	names, err := fs.Glob(files, "translations/messages/*.json")
	if err != nil {
		return c, err
	}
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return c, err
		}
		var part map[string]wording
		if err := json.Unmarshal(data, &part); err != nil {
			return c, fmt.Errorf("%s: %w", name, err)
		}
		for code, w := range part {
			if _, taken := c.wordings[code]; taken {
				return c, fmt.Errorf("%s: the code %s is in another file too", name, code)
			}
			c.wordings[code] = w
		}
	}
	for _, in := range []Language{English, Portuguese} {
		builder, tag := catalog.NewBuilder(), language.Make(string(in))
		for code, w := range c.wordings {
			if err := builder.Set(tag, code, w.formIn(in)); err != nil {
				return c, fmt.Errorf("%s: %w", code, err)
			}
		}
		c.printers[in] = textmessage.NewPrinter(tag, textmessage.Catalog(builder))
	}
	return c, nil
}

func (w wording) formIn(in Language) catalog.Message {
	one, other := w.OneEnglish, w.English
	if in == Portuguese {
		one, other = w.OnePortuguese, w.Portuguese
	}
	if one == "" {
		return catalog.String(other)
	}
	return plural.Selectf(1, "%d", "=1", one, plural.Other, other)
}

// In returns the message as a sentence. The items of a list are joined by "; ".
func (m *Message) In(in Language) string { return m.sentence(in, 0) }

func (m *Message) sentence(in Language, depth int) string {
	if m == nil || depth > maxDepth {
		return ""
	}
	if m.Code == verbatimCode {
		return strings.Join(m.Args, " ")
	}
	var causes []string
	for _, cause := range m.Causes {
		causes = append(causes, cause.sentence(in, depth+1))
	}
	if m.Code == listCode {
		return strings.Join(causes, "; ")
	}
	w, known := sentences().wordings[m.Code]
	if !known || w.texts() != len(m.Args)+len(causes) {
		return New("unknown-message", m.Code).In(in)
	}
	var args []any
	if w.OneEnglish != "" {
		args = append(args, m.Count)
	}
	for _, text := range append(m.Args[:len(m.Args):len(m.Args)], causes...) {
		args = append(args, text)
	}
	return sentences().printers[in].Sprintf(m.Code, args...)
}
