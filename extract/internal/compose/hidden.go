package compose

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// TinySize is in points, and below what anyone can read; the labels of a shrunken figure
	// are mostly larger.
	TinySize = 2.5
	// Faint is the greatest difference in a colour channel, of 255, that the eye misses in text.
	Faint = 20

	// minHidden is the weight of about three words. Honest documents hide less: a spacer, a
	// heading that the norm wants unseen, a label under a shape.
	minHidden      = 15
	hiddenReach    = 400
	maxHiddenFlags = 200
	maxHiddenText  = 2000
)

// hiddenText is a stretch of a document in which text was hidden.
type hiddenText struct {
	offset, page int
	last         int // the offset of its latest piece
	text         []byte
}

// Hide records text that a reader cannot see, at the present place.
func (b *Builder) Hide(text string) { b.hideAt(len(b.text), text) }

func (b *Builder) hideAt(offset int, text string) {
	n := len(b.hidden)
	if n == 0 || offset-b.hidden[n-1].last > hiddenReach || b.hidden[n-1].page != len(b.pages) {
		if strings.TrimSpace(text) == "" {
			return
		}
		b.hidden = append(b.hidden, hiddenText{offset: offset, page: len(b.pages), last: offset})
	}
	h := &b.hidden[len(b.hidden)-1]
	if len(h.text) <= maxHiddenText {
		if offset != h.last {
			h.text = append(h.text, ' ')
		}
		h.text = append(h.text, text...)
	}
	h.last = offset
}

// missingPicture is what Word writes, very small, in the frame of a picture that it cannot find.
var missingPicture = regexp.MustCompile(`(?i)^(the (linked )?(image|picture)|a (parte de )?imagem|não é possível (exibir|apresentar)|não foi possível exibir).{0,80}(displayed|not found|exibida|encontrada|imagem)`)

func hiddenWeight(text string) (weight int) {
	if len(text) < hiddenReach && missingPicture.MatchString(text) {
		return 0
	}
	for word := range strings.FieldsSeq(text) {
		switch {
		case strings.ContainsAny(word, `"“”«»`):
			weight += 8 // a white pair passes copied text off as a quotation
		case strings.ContainsFunc(word, unicode.IsLetter):
			weight += 5 + len(word)/8
		case HasWords(word):
			weight++
		}
	}
	return weight
}

func (b *Builder) hiddenFlags() []Flag {
	var flags []Flag
	weight := 0
	for _, h := range b.hidden {
		text := strings.Join(strings.Fields(strings.ToValidUTF8(string(h.text), "")), " ")
		before := weight
		if weight += hiddenWeight(text); weight > before && len(flags) < maxHiddenFlags {
			page := min(max(h.page, 1), len(b.pages))
			offset := min(h.offset, len(b.text))
			for offset < len(b.text) && !utf8.RuneStart(b.text[offset]) {
				offset++
			}
			if page > 0 {
				offset = max(offset, b.pages[page-1])
			}
			flags = append(flags, Flag{Kind: HiddenText, Page: page, Offset: offset, Text: Excerpt(text, maxHiddenText)})
		}
	}
	if weight < minHidden {
		return nil
	}
	return flags
}
