package metadata

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/peerdetect/peerdetect/internal/result"
)

const (
	trailerSize = 8 << 10 // at the end or, in a linearized file, at the start
	largestInfo = 16 << 10
)

var (
	infoReference = regexp.MustCompile(`/Info\s+(\d{1,9})\s+(\d{1,5})\s+R`)
	permanentID   = regexp.MustCompile(`/ID\s*\[\s*<([0-9A-Fa-f]{32,64})>`)
	infoEntry     = regexp.MustCompile(`/(Author|Creator|Producer|CreationDate|ModDate)\s*[(<]`)
	escape        = regexp.MustCompile(`(?s)\\(?:[0-7]{1,3}|\r\n|.)`)
)

// ofPDF reads the information dictionary where it lies in the open, as word processors write it.
// One that is encrypted or inside a compressed stream gives nothing.
func ofPDF(data []byte) (d result.Details) {
	trailers := string(data[:min(len(data), trailerSize)]) + string(data[max(len(data)-trailerSize, 0):])
	if id := permanentID.FindStringSubmatch(trailers); id != nil && strings.Trim(id[1], "0") != "" {
		d.Marks = []string{mark(strings.ToLower(id[1]))}
	}
	references := infoReference.FindAllStringSubmatch(trailers, -1)
	if references == nil || strings.Contains(trailers, "/Encrypt") {
		return d
	}
	last := references[len(references)-1]
	info, values := object(data, last[1]+" "+last[2]+" obj"), map[string]string{}
	for at := infoEntry.FindStringSubmatchIndex(info); at != nil; at = infoEntry.FindStringSubmatchIndex(info) {
		key := info[at[2]:at[3]]
		values[key], info = pdfString(info[at[1]-1:])
	}
	d.Author, d.Program = values["Author"], cmp.Or(values["Creator"], values["Producer"])
	d.Created, d.Modified = pdfTime(values["CreationDate"]), pdfTime(values["ModDate"])
	return d
}

// object returns the start of the latest object with this heading.
func object(data []byte, heading string) string {
	for end := len(data); ; {
		if end = bytes.LastIndex(data[:end], []byte(heading)); end < 0 {
			return ""
		}
		if end > 0 && (data[end-1] < '0' || data[end-1] > '9') {
			body, _, _ := bytes.Cut(data[end:min(end+largestInfo, len(data))], []byte("endobj"))
			return string(body)
		}
	}
}

// pdfString decodes the string at the start of a text, and returns what follows it.
func pdfString(text string) (value, rest string) {
	if text[0] == '<' {
		digits, rest, _ := strings.Cut(text[1:], ">")
		raw, _ := hex.DecodeString(strings.Join(strings.Fields(digits), "")) // what came before a fault stands
		return decoded(string(raw)), rest
	}
	for i, depth := 0, 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return decoded(escape.ReplaceAllStringFunc(text[1:i], unescaped)), text[i+1:]
			}
		}
	}
	return "", ""
}

func unescaped(sequence string) string {
	if code, err := strconv.ParseUint(sequence[1:], 8, 8); err == nil {
		return string([]byte{byte(code)})
	}
	if i := strings.IndexByte("nrtbf", sequence[1]); i >= 0 {
		return "\n\r\t\b\f"[i : i+1]
	}
	return strings.TrimLeft(sequence[1:], "\r\n")
}

func decoded(raw string) string {
	decoder := charmap.ISO8859_1.NewDecoder() // its letters are those of PDFDocEncoding
	if strings.HasPrefix(raw, "\xfe\xff") {
		decoder = unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM).NewDecoder()
	} else if utf8.ValidString(raw) {
		return raw
	}
	text, _ := decoder.String(raw) // faults become replacement characters
	return text
}

func pdfTime(text string) time.Time {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "D:"), "'", "")
	if i := strings.IndexByte(text, 'Z'); i >= 0 {
		text = text[:i+1]
	}
	return cmp.Or(timeOf("20060102150405Z0700", text), timeOf("20060102150405", text))
}
