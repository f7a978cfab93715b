package markup

import "github.com/peerdetect/peerdetect/extract/internal/compose"

// ReadHTML reads HTML without its pictures.
func ReadHTML(data []byte) (*compose.Document, error) { return Reader{}.HTML(data) }

// ReadMarkdown reads Markdown without its pictures.
func ReadMarkdown(data []byte) (*compose.Document, error) { return Reader{}.Markdown(data) }
