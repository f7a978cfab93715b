// Package reason holds the reasons for not reading a file. Compare them with errors.Is.
package reason

import "github.com/peerdetect/peerdetect/internal/message"

// The sentence of each reason names the cause and what to ask for.
var (
	ErrEmpty     = message.New("file-empty")
	ErrNoText    = message.New("document-has-no-text")
	ErrAllHidden = message.New("all-text-hidden")
	ErrPassword  = message.New("file-has-password")
	ErrDamaged   = message.New("file-damaged")
	ErrNotText   = message.New("file-not-text")

	ErrNeedsOCR   = message.Wrap(HowToInstallOCR(), "scan-needs-ocr")
	ErrIllegible  = message.New("scan-illegible")
	ErrScrambled  = message.Wrap(HowToInstallOCR(), "pdf-fonts-scrambled")
	ErrDynamicPDF = message.New("pdf-needs-adobe-reader")

	ErrApple       = message.New("unsupported-apple-document")
	ErrShortcut    = message.New("file-is-shortcut")
	ErrSpreadsheet = message.New("unsupported-spreadsheet")
	ErrOldOffice   = message.New("unsupported-old-office")
	ErrEmbedded    = message.New("text-in-embedded-file")
	ErrMedia       = message.New("unsupported-media")
	ErrMIME        = message.New("unsupported-email")
	ErrUnsupported = message.New("unsupported-format")
	ErrArchive     = message.New("unsupported-archive")

	ErrTooLarge    = message.New("file-too-large")
	ErrTooLong     = message.New("document-too-long")
	ErrBomb        = message.New("decompression-bomb")
	ErrTooDeep     = message.New("nested-too-deeply")
	ErrTooSlow     = message.New("reading-too-slow")
	ErrCrashed     = message.New("reading-crashed")
	ErrTooMany     = message.New("archive-too-many-files")
	ErrUnsafeName  = message.New("unsafe-name-in-archive")
	ErrCompression = message.New("unsupported-compression")
	ErrBadArchive  = message.New("archive-damaged")
	ErrNoFiles     = message.New("submission-empty")
	ErrNotAFile    = message.New("not-an-ordinary-file")
)
