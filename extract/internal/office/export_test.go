package office

import "github.com/peerdetect/peerdetect/extract/internal/compose"

// ReadDOCSample is for the tests that compare DOC with what an extract.Reader gives.
func ReadDOCSample() (*compose.Document, error) {
	main, tables := docSample()
	return readDOC(main, tables, func(*compose.Builder) {})
}
