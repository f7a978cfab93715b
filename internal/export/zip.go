package export

import (
	"archive/zip"
	"io"
	"strings"
	"time"
	"unicode"
)

// A Zip gives all its files one date.
type Zip struct {
	*zip.Writer
	Date time.Time
}

// Add writes one file.
func (z Zip) Add(name string, write func(io.Writer) error) error {
	w, err := z.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: z.Date})
	if err != nil {
		return err
	}
	return write(w)
}

// SafeName makes a name that a student chose one name on every system.
func SafeName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name)
}
