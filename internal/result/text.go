package result

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"sort"
	"strings"
)

// Text is what was read from a source's file, or from all of a submission's files.
type Text struct {
	ID      string `json:"id"` // Hash of Content, under which it is stored
	Content string `json:"-"`
	Parts   []Part `json:"parts"` // one a file
}

// Part is one file's share of a Text. All its offsets are offsets in the whole Text.
type Part struct {
	Span
	File     string `json:"file"`
	Pages    []int  `json:"pages,omitempty"` // where each page starts
	Indented []Span `json:"indented,omitempty"`
}

// Hash returns the id of a file or text: the hex SHA-256 of its bytes.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// NewText returns the Text of one file.
func NewText(file, content string, pages []int, indented []Span) *Text {
	part := Part{Span: Span{End: len(content)}, File: file, Pages: pages, Indented: indented}
	return &Text{ID: Hash([]byte(content)), Content: content, Parts: []Part{part}}
}

// JoinTexts puts the texts of several files one after another, with an empty line between.
func JoinTexts(texts []*Text) *Text {
	if len(texts) == 1 {
		return texts[0]
	}
	var content strings.Builder
	var parts []Part
	for i, text := range texts {
		if i > 0 {
			content.WriteString("\n\n")
		}
		for _, part := range text.Parts {
			parts = append(parts, part.Moved(content.Len()))
		}
		content.WriteString(text.Content)
	}
	return &Text{ID: Hash([]byte(content.String())), Content: content.String(), Parts: parts}
}

// Only returns one of the text's parts as a Text of its own.
func (t *Text) Only(part Part) *Text {
	alone := part.Moved(-part.Start)
	return NewText(part.File, t.Slice(part.Span), alone.Pages, alone.Indented)
}

// Slice returns the text of a span.
func (t *Text) Slice(s Span) string { return t.Content[s.Start:s.End] }

// PartAt returns the file's part that holds an offset.
func (t *Text) PartAt(offset int) Part {
	after := sort.Search(len(t.Parts), func(i int) bool { return t.Parts[i].Start > offset })
	return t.Parts[max(after-1, 0)]
}

// Page returns the page of its file on which an offset lies, from 1. It is 0 where the format
// has no pages, and for the nil Text of an estimate.
func (t *Text) Page(offset int) int {
	if t == nil {
		return 0
	}
	return sort.SearchInts(t.PartAt(offset).Pages, offset+1)
}

// Moved returns the part with all its offsets raised.
func (p Part) Moved(by int) Part {
	moved := Part{Span: p.Span.Moved(by), File: p.File}
	for _, page := range p.Pages {
		moved.Pages = append(moved.Pages, page+by)
	}
	for _, span := range p.Indented {
		moved.Indented = append(moved.Indented, span.Moved(by))
	}
	return moved
}

// Moved returns the span with both ends raised.
func (s Span) Moved(by int) Span { return Span{s.Start + by, s.End + by} }

// Named returns the text of one file under another name for that file. No text stays none.
func (t *Text) Named(file string) *Text {
	if t == nil {
		return nil
	}
	named := *t
	named.Parts = slices.Clone(t.Parts)
	for i := range named.Parts {
		named.Parts[i].File = file
	}
	return &named
}
