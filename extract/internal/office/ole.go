package office

import (
	"bytes"
	"io"

	"github.com/richardlehane/mscfb"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// ReadOLE reads a compound file, the container of Office before 2007 and of any Office file
// that has a password.
func ReadOLE(data []byte) (*compose.Document, error) {
	streams, err := oleStreams(data)
	if err != nil {
		return nil, err
	}
	main := field(streams["WordDocument"])
	const secondTable = 0x200
	if main.u16(fibFlags)&secondTable != 0 {
		return readDOC(main, streams["1Table"])
	}
	return readDOC(main, streams["0Table"])
}

// oleStreams returns the streams of a Word file, and refuses any other.
func oleStreams(data []byte) (map[string][]byte, error) {
	file, err := mscfb.New(bytes.NewReader(data))
	if err != nil {
		return nil, reason.ErrDamaged
	}
	streams := map[string][]byte{}
	for _, entry := range file.File {
		if len(entry.Path) > 0 { // part of an embedded object
			continue
		}
		switch entry.Name {
		case "EncryptedPackage":
			return nil, reason.ErrPassword
		case "Workbook", "Book":
			return nil, reason.ErrSpreadsheet
		case "PowerPoint Document":
			return nil, reason.ErrOldOffice
		case "WordDocument", "0Table", "1Table":
			if entry.Size < 0 || entry.Size > int64(len(data)) {
				return nil, reason.ErrDamaged
			}
			streams[entry.Name] = make([]byte, entry.Size)
			if _, err := io.ReadFull(entry, streams[entry.Name]); err != nil {
				return nil, reason.ErrDamaged
			}
		}
	}
	if streams["WordDocument"] == nil {
		return nil, reason.ErrUnsupported
	}
	return streams, nil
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
