package office

import (
	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/format"
	"github.com/peerdetect/peerdetect/extract/internal/paged"
)

// ReadPackage reads a DOCX, PPTX or OpenDocument file.
func ReadPackage(data []byte, allow func(size uint64), pages *paged.Reader) (*compose.Document, error) {
	return Reader{Allow: allow, Pages: pages}.Read(format.Zip, data)
}

// ReadOLE reads a DOC without its pictures.
func ReadOLE(data []byte) (*compose.Document, error) { return readBlind(format.OLE, data) }

// ReadRTF reads Rich Text Format without its pictures.
func ReadRTF(data []byte) (*compose.Document, error) { return readBlind(format.RTF, data) }

// ReadFlatXML reads OpenDocument in a single file without its pictures.
func ReadFlatXML(data []byte) (*compose.Document, error) { return readBlind(format.FlatXML, data) }

func readBlind(f format.Format, data []byte) (*compose.Document, error) {
	return Reader{Allow: func(uint64) {}, Pages: blind{}}.Read(f, data)
}

type blind struct{}

func (blind) ReadFigure([]byte, float64) paged.Figure { return paged.Figure{} }
func (blind) ReadPictures([]string, func(string) []byte) (*compose.Document, error) {
	return nil, format.Media.Refusal()
}
func (blind) ReadPDF([]byte, string) (*compose.Document, error) { return nil, format.Damaged.Refusal() }
