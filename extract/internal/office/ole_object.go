package office

import (
	"bytes"
	"compress/zlib"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/format"
	"github.com/peerdetect/peerdetect/extract/rawfile"
)

const oleMagic = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

// oleObject reads the document in a compound file that is an embedded object.
func (r *reading) oleObject(b *compose.Builder, data []byte) error {
	root, err := openStorage(data)
	if err != nil {
		return err
	}
	return r.storedObject(b, root)
}

// storedObject reads a Word 97 object, or the whole file that any other program keeps in a stream.
func (r *reading) storedObject(b *compose.Builder, s *storage) error {
	for _, name := range []string{"Package", "package_stream", "CONTENTS", "Ole10Native"} {
		if f, file := fileIn(s.streams[name]); file != nil {
			return r.include(b, f, file)
		}
	}
	return r.includeFrom(b, func() (*compose.Document, error) { return r.readStorage(s) })
}

// fileIn returns the document in an object's data, which may have a name and a path before it.
func fileIn(data []byte) (f format.Format, file []byte) {
	head := data[:min(len(data), 2048)]
	for _, magic := range []string{oleMagic, rawfile.ZipMagic, "%PDF-", `{\rtf`} {
		if at := bytes.Index(head, []byte(magic)); at >= 0 {
			head, file = head[:at], data[at:]
		}
	}
	return format.Detect("", file), file
}

// docInsets reads the objects and pictures of a Word 97 file.
func (r *reading) docInsets(b *compose.Builder, s *storage) {
	objects := &compose.Builder{}
	if pool := s.inner["ObjectPool"]; pool != nil {
		for _, name := range slices.Sorted(maps.Keys(pool.inner)) {
			r.settle(objects, r.storedObject(objects, pool.inner[name]))
		}
	}
	objects.EndParagraph(compose.Layout{})
	read := strings.Join(strings.Fields(objects.String()), "")
	b.AddAside(objects)
	for _, stream := range []string{"WordDocument", "Data"} {
		r.eachBlip(s.streams[stream], func(picture []byte) {
			// An object's picture repeats its first page.
			drawn, _ := readVector(picture)
			start := strings.Join(strings.Fields(drawn.text()), "")
			if start == "" || !strings.Contains(read, start[:min(len(start), 40)]) {
				r.picture(b, picture, 0)
			}
		})
	}
}

// eachBlip finds the pictures in a stream by the headers of their records ([MS-ODRAW] 2.2.23), which
// spares following the shapes and tables that lead to them.
func (r *reading) eachBlip(stream field, take func(picture []byte)) {
	const header, uid, metafileHeader = 8, 16, 34
	for at := 0; at+header < len(stream) && !r.isBomb(); at++ {
		if stream[at+3] != 0xF0 {
			continue
		}
		instance, record := stream.u16(at)>>4, stream.part(at+header, stream.u32(at+4))
		content := record.from(uid + instance&1*uid)
		switch [2]int{stream.u16(at + 2), instance &^ 1} {
		case [2]int{0xF01A, 0x3D4}, [2]int{0xF01B, 0x216}: // EMF, WMF
			take(r.inflate(content.from(metafileHeader)))
		case [2]int{0xF01D, 0x46A}, [2]int{0xF01D, 0x6E2}, [2]int{0xF01E, 0x6E0}, [2]int{0xF029, 0x6E4}: // JPEG, PNG, TIFF
			take(content.from(1))
		default:
			continue
		}
		at += header + len(record) - 1
	}
}

// inflate returns data as it is unless it is compressed.
func (r *reading) inflate(data []byte) []byte {
	packed, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return data
	}
	data, _ = io.ReadAll(io.LimitReader(packed, rawfile.MaxTextSize)) // a picture that is cut short still shows its start
	r.unpacked += uint64(len(data))
	return data
}
