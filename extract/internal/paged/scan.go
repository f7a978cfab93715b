package paged

import (
	"slices"
	"strings"
	"unicode"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/format"
	"github.com/peerdetect/peerdetect/extract/internal/ink"
	"github.com/peerdetect/peerdetect/extract/internal/pdfium"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// FewWords is about what a scanner's stamp, a head and a page number come to.
const FewWords = 15

// judgePage says whether the text of a page can be trusted to be what it shows.
func judgePage(lines []line, g pdfium.Graphics, bounds pdfium.Rect, layered bool) pageState {
	const manyOutlines = 400 // letters turned into shapes
	words, inBody := countWords(lines), 0
	for _, l := range lines {
		if y := l.baseline / bounds.Bottom; !l.tilted && y > marginShare/1.5 && y < 1-marginShare/1.5 {
			inBody += len(l.words)
		}
	}
	enough := FewWords
	if bounds.Right > bounds.Bottom {
		enough = 2 // a slide may have a title and a photograph
	}
	switch share := g.PictureArea / bounds.Area(); {
	case isScrambled(lines):
		return pageScrambled
	case layered && words >= 3:
	case inBody < enough && words < 4*enough && share > 0.45, words < 3 && (share > 0.05 || g.Count > manyOutlines):
		return pagePicture
	}
	return pageOfText
}

func countWords(lines []line) (n int) {
	for _, l := range lines {
		n += len(l.words)
	}
	return n
}

// isScrambled recognizes the glyph numbers that come out of a font with no character map: they
// are control or private codes, or letters with hardly a vowel among them.
func isScrambled(lines []line) bool {
	var all, unknown, latin, vowels int
	for _, l := range lines {
		for _, w := range l.words {
			for _, r := range w.text {
				switch all++; {
				case 'a' <= r|0x20 && r|0x20 <= 'z':
					if latin++; strings.IndexByte("aeiouy", byte(r|0x20)) >= 0 {
						vowels++
					}
				case unicode.IsControl(r), r == unicode.ReplacementChar, r >= 0xE000 && unicode.Is(unicode.Co, r):
					unknown++
				}
			}
		}
	}
	return all > 100 && (unknown > all/3 || latin > all/3 && vowels < latin/5 && unknown > all/20)
}

// wayWithPictures tells a scan, whose own words come to no more than a title for each picture,
// from a text with figures.
func wayWithPictures(pages []page) pictureWay {
	words, pictures := 0, 0
	for _, p := range pages {
		if p.state == pagePicture {
			pictures++
		} else {
			words += countWords(p.lines)
		}
	}
	switch {
	case words < 2*FewWords*pictures:
		return recognizePictures
	case 2*pictures >= len(pages):
		return recognizeWriting
	}
	return recognizeProse
}

func (s *sheet) hasWriting() bool {
	drawing := s.RenderBackdrop(s.Bounds, screenScale)
	return drawing == nil || ink.HasWriting(drawing.Gray)
}

// recognizePage replaces the lines of a page by what OCR reads in it, if that is more.
func (r *Reader) recognizePage(s *sheet, result *page) {
	if lines := r.recognizeWhole(s); countWords(lines) > countWords(result.lines)+2 {
		result.lines, result.state = lines, pageRecognized
	}
}

// flagPictures flags the pages that have no text of their own, or refuses a document in which
// too little was read to say anything of it.
func (r *Reader) flagPictures(pages []page, b *compose.Builder) (flags []compose.Flag, err error) {
	count := map[pageState]int{}
	read := 0
	for i, p := range pages {
		if count[p.state]++; p.state == pageOfText || p.state == pageRecognized {
			read += countWords(p.lines)
		}
		if p.state == pageOfText && !p.partlyUnread {
			continue
		}
		flag := compose.Flag{Kind: compose.PagesWithoutText, Page: i + 1, Offset: b.Pages()[i]}
		if p.state == pageRecognized && !p.partlyUnread && len(p.lines) > 0 {
			flag.Text = compose.Excerpt(p.lines[0].String(), 200)
		}
		flags = append(flags, flag)
	}
	switch {
	case read > 0 && count[pageOfText] == 0:
		// All of it is a scan, which Document.OCR says.
		return slices.DeleteFunc(flags, func(f compose.Flag) bool { return f.Text != "" }), nil
	case read > 0 || len(flags) == 0:
		return flags, nil
	case count[pageDamaged] == len(flags):
		return nil, reason.ErrDamaged
	case r.tesseract().Installed():
		return nil, reason.ErrIllegible
	case count[pageScrambled] > 0:
		return nil, reason.ErrScrambled
	}
	return nil, reason.ErrNeedsOCR
}

// a4Width, in points, is taken for the width of a picture, which has no size of its own.
const a4Width = 595

// ReadPicture reads a photograph or scan in PNG, JPEG or TIFF.
func (r *Reader) ReadPicture(data []byte) (*compose.Document, error) {
	return r.assemble(r.recognizePicture(data))
}

func (r *Reader) recognizePicture(data []byte) []page {
	if r.tesseract().Installed() && ink.IsPicture(data) {
		if pages := r.recognize(data, a4Width); len(pages) > 0 {
			return pages
		}
	}
	return []page{{state: pagePicture}}
}

// ReadPictures reads files as the pages of one scan. One that is no picture is a page not read.
func (r *Reader) ReadPictures(names []string, content func(name string) []byte) (*compose.Document, error) {
	var pages []page
	for _, name := range names {
		if data := content(name); format.Detect(name, data) == format.Picture {
			pages = append(pages, r.recognizePicture(data)...)
		} else {
			pages = append(pages, page{state: pagePicture})
		}
	}
	return r.assemble(pages)
}
