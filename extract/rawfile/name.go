package rawfile

import (
	"path"
	"strings"
)

// Extension returns the end of a name from its last dot, in lower case.
func Extension(name string) string {
	return strings.ToLower(path.Ext(name))
}

// IsBinaryExtension reports whether an extension is that of a document which is not plain text.
func IsBinaryExtension(ext string) bool {
	switch ext {
	case ".pdf", ".docx", ".doc", ".odt", ".pptx", ".odp", ".rtf":
		return true
	}
	return false
}

// Stem returns a file's name without its extension.
func Stem(name string) string {
	if ext := path.Ext(name); len(ext) < len(name) && len(ext) <= len(".markdown") && !strings.Contains(ext, " ") {
		return strings.TrimSuffix(name, ext)
	}
	return name
}
