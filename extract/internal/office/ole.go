package office

import (
	"bytes"
	"io"

	"github.com/richardlehane/mscfb"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// readOLE reads a compound file, the container of Office before 2007 and of any Office file
// that has a password.
func (r *reading) readOLE(data []byte) (*compose.Document, error) {
	root, err := openStorage(data)
	if err != nil {
		return nil, err
	}
	return r.readStorage(root)
}

// readStorage reads a Word file, and refuses any other.
func (r *reading) readStorage(s *storage) (*compose.Document, error) {
	has := func(name string) bool { _, ok := s.streams[name]; return ok }
	switch {
	case has("EncryptedPackage"):
		return nil, reason.ErrPassword
	case has("Workbook"), has("Book"):
		return nil, reason.ErrSpreadsheet
	case has("PowerPoint Document"):
		return nil, reason.ErrOldOffice
	case !has("WordDocument"):
		return nil, reason.ErrUnsupported
	}
	const secondTable = 0x200
	main, tables := s.streams["WordDocument"], s.streams["0Table"]
	if main.u16(fibFlags)&secondTable != 0 {
		tables = s.streams["1Table"]
	}
	return readDOC(main, tables, func(b *compose.Builder) { r.docInsets(b, s) })
}

// A storage is a folder in a compound file.
type storage struct {
	streams map[string]field
	inner   map[string]*storage
}

func newStorage() *storage { return &storage{map[string]field{}, map[string]*storage{}} }

// openStorage returns the root of a compound file, with the streams that a reader may want.
func openStorage(data []byte) (*storage, error) {
	file, err := mscfb.New(bytes.NewReader(data))
	if err != nil {
		return nil, reason.ErrDamaged
	}
	root, left := newStorage(), int64(len(data))
	for _, entry := range file.File {
		s := root
		for _, name := range entry.Path {
			if s.inner[name] == nil {
				s.inner[name] = newStorage()
			}
			s = s.inner[name]
		}
		switch entry.Name {
		case "EncryptedPackage", "Workbook", "Book", "PowerPoint Document":
			s.streams[entry.Name] = nil
		case "WordDocument", "0Table", "1Table", "Data", "Package", "package_stream", "CONTENTS", "Ole10Native":
			if left -= entry.Size; entry.Size < 0 || left < 0 {
				return nil, reason.ErrDamaged
			}
			s.streams[entry.Name] = make(field, entry.Size)
			if _, err := io.ReadFull(entry, s.streams[entry.Name]); err != nil {
				return nil, reason.ErrDamaged
			}
		}
	}
	return root, nil
}

// A field is part of a binary file. Whatever lies outside it reads as zero or as empty, so
// that offsets from the file need no checks.
type field []byte

func (f field) part(offset, size int) field {
	if offset < 0 || size < 0 || offset > len(f) || size > len(f)-offset {
		return nil
	}
	return f[offset : offset+size]
}

func (f field) from(offset int) field { return f.part(offset, len(f)-offset) }

func (f field) u8(offset int) int {
	if offset < 0 || offset >= len(f) {
		return 0
	}
	return int(f[offset])
}

func (f field) u16(offset int) int { return f.u8(offset) | f.u8(offset+1)<<8 }
func (f field) u32(offset int) int { return f.u16(offset) | f.u16(offset+2)<<16 }
