package extract

import "time"

// The limits that docs/formats.md states.
const (
	maxPages    = 10_000
	maxPartSize = 256 << 20 // one XML part of an office file
	maxPixels   = 120e6     // of a photograph or scan
	maxNesting  = 500       // elements or groups inside each other

	maxChildMemory  = 2 << 30
	pdfMemory       = 700 << 20 // for a small PDF; more for a large one
	maxPDFiumMemory = 1 << 30
	// patience is how long a parser may work without finishing a page.
	patience = 30 * time.Second
)

// timeToParse allows for a slow, busy machine.
func timeToParse(size uint64) time.Duration {
	return time.Duration(size) * time.Second / (2 << 20)
}
