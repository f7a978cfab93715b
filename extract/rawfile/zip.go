package rawfile

import (
	"archive/zip"
	"os"

	"github.com/peerdetect/peerdetect/extract/reason"
)

// ZipMagic starts a zip that has entries.
const ZipMagic = "PK\x03\x04"

const (
	// Prose deflates about 3 to 1 and office XML up to 50 to 1; a bomb reaches 1,000 to 1.
	// Below bombFloor any ratio is harmless.
	maxInflation = 200
	bombFloor    = 32 << 20
)

// IsBomb reports whether packed bytes unfold to more than any real document does.
func IsBomb(packed, unpacked uint64) bool {
	return unpacked > bombFloor && unpacked/maxInflation > packed
}

// IsPackage reports whether a zip is one document, and not an archive of files.
func IsPackage(archive *zip.Reader) bool {
	for _, f := range archive.File {
		switch f.Name {
		case "[Content_Types].xml", "word/document.xml", "mimetype", "META-INF/manifest.xml", "Index/Document.iwa", "index.apxl", "QuickLook/Thumbnail.jpg", "Index.zip":
			return true
		}
	}
	return false
}

// EntryRefusal returns the reason why an entry of a zip is not read, or nil if it is.
func EntryRefusal(entry *zip.File) error {
	const encrypted = 1
	switch {
	case entry.Flags&encrypted != 0:
		return reason.ErrPassword
	case entry.Method != zip.Store && entry.Method != zip.Deflate:
		return reason.ErrCompression
	case IsBomb(entry.CompressedSize64, entry.UncompressedSize64):
		return reason.ErrBomb
	case entry.Mode()&os.ModeSymlink != 0:
		return reason.ErrNotAFile
	}
	return nil
}
