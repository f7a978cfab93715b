package extract

import (
	"bytes"
	"mime"
	"net/http"
	"regexp"
	"strings"

	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// A format is what the first bytes of a file say that it is.
type format int

const (
	formatText format = iota
	formatPDF
	formatZip // DOCX, PPTX and OpenDocument, told apart by their parts
	formatOLE // DOC, and any Office file with a password
	formatRTF
	formatHTML
	formatWebPage
	formatMarkdown
	formatFlatXML // OpenDocument in a single XML file
	formatPicture

	formatDamaged
	formatShortcut
	formatArchive
	formatMedia
	formatMIME // an e-mail, or a web page saved as one file
	formatUnsupported
)

// refusal returns the reason why a format is not read, or nil if it is.
func (f format) refusal() error {
	switch f {
	case formatDamaged:
		return reason.ErrDamaged
	case formatShortcut:
		return reason.ErrShortcut
	case formatArchive:
		return reason.ErrArchive
	case formatMedia:
		return reason.ErrMedia
	case formatMIME:
		return reason.ErrMIME
	case formatUnsupported:
		return reason.ErrUnsupported
	}
	return nil
}

var (
	pdfStart    = regexp.MustCompile(`(?s)%PDF-\d\.\d.*\d\s+\d+\s+obj`)
	headerLine  = regexp.MustCompile(`^([\w.-]+:|From |[ \t])`)
	encodedBody = regexp.MustCompile(`^content-(type:\s*multipart/|transfer-encoding:\s*(base64|quoted-printable))`)
	htmlStart   = regexp.MustCompile(`(?is)^(<\?xml.*?\?>\s*)?(<!--.*?-->\s*)*<(!doctype\s+html|html|head|body|meta|title|style|div|p|h[1-6]|span|table|article|section)[\s>]`)
)

// detect goes by content, and by name only among the formats that are text.
func detect(name string, data []byte) format {
	head := data[:min(len(data), 2048)]
	if f, ok := detectBinary(head); ok {
		return f
	}
	// Without marks and NULs, markup in UTF-16 looks like any other.
	start := strings.TrimLeft(strings.ReplaceAll(string(head), "\x00", ""), "\ufeff\ufffd \t\r\n") // U+FFFD stands for any invalid byte
	ext := rawfile.Extension(name)
	switch {
	case strings.HasPrefix(start, `{\rtf`):
		return formatRTF
	case isShortcut(ext, start):
		return formatShortcut
	case isMIME(ext, data):
		return formatMIME
	case strings.HasPrefix(start, "%!PS"):
		return formatUnsupported
	case ext == ".md", ext == ".markdown":
		return formatMarkdown
	case strings.HasPrefix(start, "<") && strings.Contains(start, "<office:document "):
		return formatFlatXML
	case strings.HasPrefix(start, "<?xml") && strings.Contains(start, "<?mso-application"):
		return formatUnsupported
	case strings.HasPrefix(start, "<") && htmlStart.MatchString(start), ext == ".html", ext == ".htm", ext == ".xhtml":
		return formatHTML
	case rawfile.IsBinaryExtension(ext) && (rawfile.LooksBinary(head) || strings.Count(start, " ") < minMisnamedWords):
		return formatDamaged
	}
	return formatText
}

// minMisnamedWords tells an essay saved as text under the name .pdf or .docx from the stub
// that a failed download leaves.
const minMisnamedWords = 10

func detectBinary(head []byte) (format, bool) {
	starts := func(magics ...string) bool {
		for _, magic := range magics {
			if len(head) >= len(magic) && string(head[:len(magic)]) == magic {
				return true
			}
		}
		return false
	}
	switch {
	case starts(rawfile.ZipMagic):
		return formatZip, true
	case starts("\xd0\xcf\x11\xe0"):
		return formatOLE, true
	case starts("%PDF-"), bytes.Contains(head, []byte("%PDF-")) && pdfStart.Match(head):
		return formatPDF, true
	case starts("\x89PNG", "\xff\xd8\xff", "II*\x00", "MM\x00*"):
		return formatPicture, true
	case starts("Rar!\x1a", "7z\xbc\xaf", "\x1f\x8b", "\xfd7zXZ", "BZh91AY", "PK\x05\x06"), len(head) > 263 && string(head[257:263]) == "ustar\x00":
		return formatArchive, true
	case starts("L\x00\x00\x00\x01\x14\x02\x00"):
		return formatShortcut, true
	case !rawfile.LooksBinary(head):
		return 0, false
	}
	kind, _, _ := strings.Cut(http.DetectContentType(head), "/")
	return formatMedia, kind == "audio" || kind == "video" || kind == "image" || bytes.HasPrefix(head[min(4, len(head)):], []byte("ftyp"))
}

func detectPage(data []byte, contentType string) format {
	f := detect("", data)
	mediaType, _, _ := mime.ParseMediaType(contentType)
	if f == formatHTML || f == formatText && strings.Contains(mediaType, "html") {
		return formatWebPage
	}
	return f
}

func isShortcut(ext, start string) bool {
	switch ext {
	case ".gdoc", ".gslides", ".gsheet", ".url", ".webloc", ".desktop":
		return true
	}
	return strings.HasPrefix(start, "[InternetShortcut]") ||
		strings.HasPrefix(start, "{") && (strings.Contains(start, `"doc_id"`) || strings.Contains(start, "docs.google.com"))
}

// maxHeaders leaves room for what mail servers put before the headers of the message itself.
const maxHeaders = 64 << 10

// isMIME reports whether a file begins with the headers of a MIME message. Under the name .txt,
// one whose body is not encoded is ordinary text.
func isMIME(ext string, data []byte) bool {
	head := strings.TrimLeft(string(data[:min(len(data), maxHeaders)]), "\ufeff \t\r\n")
	for line := range strings.Lines(head) {
		if !headerLine.MatchString(line) {
			break
		}
		line = strings.ToLower(line)
		if encodedBody.MatchString(line) || strings.HasPrefix(line, "mime-version:") && ext != ".txt" {
			return true
		}
	}
	return false
}
