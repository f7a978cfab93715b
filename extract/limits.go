package extract

import "time"

// The limits that docs/formats.md states.
const (
	maxFileSize = 512 << 20
	maxTextSize = 64 << 20 // about 20,000 pages
	maxPages    = 10_000
	maxPartSize = 256 << 20 // one XML part of an office file
	maxPixels   = 120e6     // of a photograph or scan
	maxNesting  = 500       // elements or groups inside each other

	maxEntries      = 100_000 // files in an archive, with those of the archives inside it
	maxArchiveDepth = 4

	// Prose deflates about 3 to 1 and office XML up to 50 to 1; a bomb reaches 1,000 to 1.
	// Below bombFloor any ratio is harmless.
	maxInflation = 200
	bombFloor    = 32 << 20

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

// isBomb reports whether packed bytes unfold to more than any real document does.
func isBomb(packed, unpacked uint64) bool {
	return unpacked > bombFloor && unpacked/maxInflation > packed
}
