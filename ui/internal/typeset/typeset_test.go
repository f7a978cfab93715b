package typeset

import (
	"image/color"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/image/font/gofont/goregular"
	"pgregory.net/rapid"

	"github.com/peerdetect/peerdetect/internal/result"
)

func testFace(t *testing.T) *Face {
	face, err := NewFace(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	return face
}

func TestLinesHoldAllOfTheTextAndFit(t *testing.T) {
	face := testFace(t)
	piece := rapid.SampledFrom([]string{"a", "Água", "слово", "語", " ", " ", "\n", "\r\n", "\u200b", ".", strings.Repeat("m", 40)})
	rapid.Check(t, func(t *rapid.T) {
		first, second := strings.Join(rapid.SliceOf(piece).Draw(t, "first"), ""), strings.Join(rapid.SliceOf(piece).Draw(t, "second"), "")
		text, width := result.NewText("a.pdf", first+second, []int{0, len(first)}, nil), float32(rapid.IntRange(2, 40).Draw(t, "width"))
		lines := face.Lines(text, width)
		for _, line := range lines {
			if shown := strings.TrimRight(Printable(text.Slice(line.Span)), " "); face.Width(shown) > width+0.01 {
				t.Fatalf("%q is wider than %v", shown, width)
			}
		}
		for offset, r := range text.Content {
			if i := LineAt(lines, offset); !unicode.IsSpace(r) && (i == len(lines) || lines[i].Start > offset) {
				t.Fatalf("%q at %d is on no line", r, offset)
			}
		}
	})
}

func TestOnlyTheAuthorsLineBreaksStay(t *testing.T) {
	text := result.NewText("a.pdf", "Title\nA line that the page\nbroke.\n\nNext.", []int{0}, nil)
	var got []string
	for _, line := range testFace(t).Lines(text, 100)[1:] {
		got = append(got, Printable(text.Slice(line.Span)))
	}
	if want := []string{"Title", "A line that the page broke.", "", "Next."}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestFitCutsWithAnEllipsis(t *testing.T) {
	face := testFace(t)
	if got := face.Fit("two\nlines", 100); got != "two lines" {
		t.Errorf("got %q", got)
	}
	if got := face.Fit(strings.Repeat("word ", 50), 10); !strings.HasSuffix(got, "…") || face.Width(got) > 10 || face.Width(got) < 8 {
		t.Errorf("got %q", got)
	}
}

func TestDrawnTextIsAsWideAsMeasured(t *testing.T) {
	face := testFace(t)
	const text, size = "Ação “слово” m", 20
	if !face.Simple(text) || face.Simple("語") || face.Simple("a\u0301") {
		t.Error("only the font's own, unshaped characters are simple")
	}
	picture, right := face.Draw(text, size, color.Black, 400, 30), 0
	for i := 3; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] > 0 {
			right = max(right, i%picture.Stride/4)
		}
	}
	if want := int(face.Width(text) * size); right > want || right < want-3 {
		t.Errorf("the ink ends at %d, and the text at %d", right, want)
	}
}
