package office

import (
	"bytes"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"strings"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
	"github.com/peerdetect/peerdetect/extract/internal/format"
	"github.com/peerdetect/peerdetect/extract/reason"
)

// readSavedPage reads a web page in one file (MHT), which is how converters put HTML and its
// pictures inside a DOCX.
func (r *reading) readSavedPage(data []byte) (*compose.Document, error) {
	page, err := mail.ReadMessage(bytes.NewReader(bytes.TrimLeft(data, "\ufeff \t\r\n")))
	if err != nil {
		return nil, reason.ErrDamaged
	}
	_, options, _ := mime.ParseMediaType(page.Header.Get("Content-Type")) // without a boundary, NextPart fails
	parts := multipart.NewReader(page.Body, options["boundary"])
	var b compose.Builder
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return b.Document()
		} else if err != nil {
			return nil, reason.ErrDamaged
		}
		var body io.Reader = part // which undoes quoted-printable itself
		if strings.EqualFold(part.Header.Get("Content-Transfer-Encoding"), "base64") {
			body = base64.NewDecoder(base64.StdEncoding, part)
		}
		content, err := io.ReadAll(body)
		switch kind := strings.ToLower(part.Header.Get("Content-Type")); {
		case err != nil, strings.HasPrefix(kind, "multipart/"):
			return nil, reason.ErrDamaged
		case strings.HasPrefix(kind, "text/html"):
			if err := r.include(&b, format.HTML, content); err != nil {
				return nil, err
			}
		case strings.HasPrefix(kind, "image/"):
			r.picture(&b, content, 0)
		}
	}
}
