package submission

import (
	"archive/zip"
	"cmp"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"github.com/peerdetect/peerdetect/extract/rawfile"
)

// entryName returns the path of a zip entry in UTF-8, with forward slashes.
func entryName(entry *zip.File) string {
	const unicodePath = 0x7075 // Info-ZIP's extra field: a version, a checksum and the name
	name := entry.Name
	for extra := entry.Extra; len(extra) >= 4; {
		size := min(4+int(binary.LittleEndian.Uint16(extra[2:])), len(extra))
		if binary.LittleEndian.Uint16(extra) == unicodePath && size > 9 {
			name = string(extra[9:size])
		}
		extra = extra[size:]
	}
	return strings.ReplaceAll(decodeName(name), `\`, "/")
}

// decodeName reads a name that is not UTF-8 in the DOS code page, as Windows writes it in a zip.
func decodeName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage850.NewDecoder().String(name) // every byte has a letter
	}
	return norm.NFC.String(name) // macOS writes accents apart
}

// cleanName makes a name safe to show: no control codes, and no marks that reverse text.
func cleanName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, decodeName(name))
}

// nameUniquely tells apart submissions of one name, and sorts them all.
func nameUniquely(submissions []Submission) {
	slices.SortStableFunc(submissions, func(a, b Submission) int { return cmp.Compare(a.Files[0].Path, b.Files[0].Path) })
	namesakes := map[string][]*Submission{}
	for i := range submissions {
		s := &submissions[i]
		namesakes[s.Name] = append(namesakes[s.Name], s)
	}
	for _, same := range namesakes {
		if len(same) > 1 {
			qualify(same)
		}
	}
	taken := map[string]int{}
	for i := range submissions {
		s := &submissions[i]
		for name := s.Name; taken[s.Name] > 0; {
			taken[name]++
			s.Name = fmt.Sprintf("%s (%d)", name, taken[name])
		}
		taken[s.Name]++
	}
	slices.SortFunc(submissions, func(a, b Submission) int { return cmp.Compare(a.Name, b.Name) })
}

// qualify adds to each name the first detail in which all the namesakes differ.
func qualify(same []*Submission) {
	for _, detail := range []func(*Submission) string{
		func(s *Submission) string { return s.Series[strings.LastIndex(s.Series, ":")+1:] },
		func(s *Submission) string { return s.Date.Format("2006-01-02 15:04") },
		func(s *Submission) string { return cleanName(filepath.Base(filepath.Dir(s.Files[0].Path))) },
		func(s *Submission) string { return strings.TrimPrefix(rawfile.Extension(s.Files[0].Name), ".") },
	} {
		seen := map[string]bool{}
		for _, s := range same {
			seen[detail(s)] = true
		}
		if len(seen) == len(same) && !seen[""] && !seen["."] {
			for _, s := range same {
				s.Name += " (" + detail(s) + ")"
			}
			return
		}
	}
}
