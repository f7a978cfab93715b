// Package metadata reads what a DOCX, PPTX, ODT or PDF says of itself: who made it, when and with
// what. The files are untrusted, so it reads a few small parts, and leaves out what it cannot read.
package metadata

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/internal/result"
)

const longestValue = 120 // characters

// Read returns a file's details, or nil if it has none.
func Read(data []byte) *result.Details {
	var d result.Details
	switch {
	case bytes.HasPrefix(data, []byte(rawfile.ZipMagic)):
		d = ofPackage(data)
	case bytes.Contains(data[:min(len(data), 1024)], []byte("%PDF-")):
		d = ofPDF(data)
	}
	d.Program, _, _ = strings.Cut(d.Program, "$") // LibreOffice adds its build
	d.Author, d.LastEditor, d.Program = oneLine(d.Author), oneLine(d.LastEditor), oneLine(d.Program)
	if len(d.Facts())+len(d.Marks) == 0 {
		return nil
	}
	return &d
}

// oneLine makes a value short, and free of what could move or reorder the text around it.
func oneLine(value string) string {
	runes := []rune(strings.Join(strings.FieldsFunc(value, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }), " "))
	if len(runes) <= longestValue {
		return string(runes)
	}
	return string(runes[:longestValue]) + "…"
}

func mark(parts ...string) string { return result.Hash([]byte(strings.Join(parts, "\x00")))[:12] }
