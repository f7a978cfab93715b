package paged

import (
	"bytes"
	"strings"
	"time"

	"github.com/ledongthuc/pdf"
)

// pdfInfo is what PDFium's page text leaves out.
type pdfInfo struct {
	title, author string
	fields        map[int][]formField // by page, from 0
}

type formField struct {
	value string
	box   [4]float64 // two corners, in the PDF's own coordinates
}

// readPDFInfo returns what it can. Its parser is far less hardened than PDFium, so a file on
// which it hangs or crashes is read again without it.
func (r *Reader) readPDFInfo(data []byte, pages int, hasForm bool) (info pdfInfo) {
	if !r.supervisor.StartExtras() {
		return info
	}
	defer r.supervisor.Allow(time.Second)
	defer func() { _ = recover() }() // it reports malformed files by panicking
	file, err := pdf.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return info
	}
	if hasForm {
		info.fields = map[int][]formField{}
		for i := range pages {
			info.fields[i] = formFields(file.Page(i + 1).V.Key("Annots"))
		}
	}
	about := file.Trailer().Key("Info")
	info.title, info.author = about.Key("Title").Text(), about.Key("Author").Text()
	return info
}

// formFields returns the filled text and choice fields among the annotations of a page.
func formFields(annotations pdf.Value) (fields []formField) {
	const hiddenFlags = 2 | 32
	for i := range annotations.Len() {
		widget := annotations.Index(i)
		if widget.Key("Subtype").Name() != "Widget" || widget.Key("F").Int64()&hiddenFlags != 0 {
			continue
		}
		field := formField{value: inherited(widget, "V").Text()}
		if kind := inherited(widget, "FT").Name(); kind != "Tx" && kind != "Ch" || strings.TrimSpace(field.value) == "" {
			continue
		}
		for j := range field.box {
			field.box[j] = widget.Key("Rect").Index(j).Float64()
		}
		fields = append(fields, field)
	}
	return fields
}

func inherited(field pdf.Value, key string) pdf.Value {
	const maxParents = 16
	for i := 0; i < maxParents && field.Key(key).IsNull(); i++ {
		field = field.Key("Parent")
	}
	return field.Key(key)
}
