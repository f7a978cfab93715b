// Package format tells what kind of file some bytes are.
package format

import (
	"bytes"
	"mime"
	"net/http"
	"regexp"
	"strings"

	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// A Format is what the first bytes of a file say that it is.
type Format int

// The formats that are read, and then those that are refused.
const (
	Text Format = iota
	PDF
	Zip // DOCX, PPTX and OpenDocument, told apart by their parts
	OLE // DOC, and any Office file with a password
	RTF
	HTML
	WebPage
	Markdown
	FlatXML // OpenDocument in a single XML file
	Picture

	Damaged
	Shortcut
	Archive
	Media
	MIME // an e-mail, or a web page saved as one file
	Unsupported
)

// Refusal returns the reason why a format is not read, or nil if it is.
func (f Format) Refusal() error {
	switch f {
	case Damaged:
		return reason.ErrDamaged
	case Shortcut:
		return reason.ErrShortcut
	case Archive:
		return reason.ErrArchive
	case Media:
		return reason.ErrMedia
	case MIME:
		return reason.ErrMIME
	case Unsupported:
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

// Detect goes by content, and by name only among the formats that are text.
func Detect(name string, data []byte) Format {
	head := data[:min(len(data), 2048)]
	if f, ok := detectBinary(head); ok {
		return f
	}
	// Without marks and NULs, markup in UTF-16 looks like any other.
	start := strings.TrimLeft(strings.ReplaceAll(string(head), "\x00", ""), "\ufeff\ufffd \t\r\n") // U+FFFD stands for any invalid byte
	ext := rawfile.Extension(name)
	switch {
	case strings.HasPrefix(start, `{\rtf`):
		return RTF
	case isShortcut(ext, start):
		return Shortcut
	case isMIME(ext, data):
		return MIME
	case strings.HasPrefix(start, "%!PS"):
		return Unsupported
	case ext == ".md", ext == ".markdown":
		return Markdown
	case strings.HasPrefix(start, "<") && strings.Contains(start, "<office:document "):
		return FlatXML
	case strings.HasPrefix(start, "<?xml") && strings.Contains(start, "<?mso-application"):
		return Unsupported
	case strings.HasPrefix(start, "<") && htmlStart.MatchString(start), ext == ".html", ext == ".htm", ext == ".xhtml":
		return HTML
	case rawfile.IsBinaryExtension(ext) && (rawfile.LooksBinary(head) || strings.Count(start, " ") < minMisnamedWords):
		return Damaged
	}
	return Text
}

// minMisnamedWords tells an essay saved as text under the name .pdf or .docx from the stub
// that a failed download leaves.
const minMisnamedWords = 10

func detectBinary(head []byte) (Format, bool) {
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
		return Zip, true
	case starts("\xd0\xcf\x11\xe0"):
		return OLE, true
	case starts("%PDF-"), bytes.Contains(head, []byte("%PDF-")) && pdfStart.Match(head):
		return PDF, true
	case starts("\x89PNG", "\xff\xd8\xff", "II*\x00", "MM\x00*"):
		return Picture, true
	case starts("Rar!\x1a", "7z\xbc\xaf", "\x1f\x8b", "\xfd7zXZ", "BZh91AY", "PK\x05\x06"), len(head) > 263 && string(head[257:263]) == "ustar\x00":
		return Archive, true
	case starts("L\x00\x00\x00\x01\x14\x02\x00"):
		return Shortcut, true
	case !rawfile.LooksBinary(head):
		return 0, false
	}
	kind, _, _ := strings.Cut(http.DetectContentType(head), "/")
	return Media, kind == "audio" || kind == "video" || kind == "image" || bytes.HasPrefix(head[min(4, len(head)):], []byte("ftyp"))
}

// DetectPage is Detect for something fetched from the web.
func DetectPage(data []byte, contentType string) Format {
	f := Detect("", data)
	mediaType, _, _ := mime.ParseMediaType(contentType)
	if f == HTML || f == Text && strings.Contains(mediaType, "html") {
		return WebPage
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
