package metadata

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/peerdetect/peerdetect/internal/result"
)

const (
	largestPart = 512 << 10
	// mostSessions bounds the marks of a DOCX. A sample of them would not do: the sessions of a
	// model that everybody has would then seem to be a few students'.
	mostSessions = 128
)

func ofPackage(data []byte) result.Details {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return result.Details{}
	}
	if slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "meta.xml" }) {
		return ofOpenDocument(archive)
	}
	return ofOpenXML(archive)
}

// part decodes an entry of a package, as far as it is well formed and within bounds.
func part[T any](archive *zip.Reader, name string) (decoded T) {
	i := slices.IndexFunc(archive.File, func(f *zip.File) bool { return f.Name == name })
	if i < 0 {
		return decoded
	}
	if r, err := archive.File[i].Open(); err == nil {
		_ = xml.NewDecoder(io.LimitReader(r, largestPart)).Decode(&decoded) // what came before a fault stands
		_ = r.Close()
	}
	return decoded
}

type coreProperties struct {
	Creator  string `xml:"creator"`
	Editor   string `xml:"lastModifiedBy"`
	Created  string `xml:"created"`
	Modified string `xml:"modified"`
}

type appProperties struct {
	Application string `xml:"Application"`
	TotalTime   string `xml:"TotalTime"`
}

// wordSettings has the numbers that Word draws for each session of editing, and for the first.
type wordSettings struct {
	Root     session   `xml:"rsids>rsidRoot"`
	Sessions []session `xml:"rsids>rsid"`
}

type session struct {
	ID string `xml:"val,attr"`
}

func ofOpenXML(archive *zip.Reader) result.Details {
	core, app := part[coreProperties](archive, "docProps/core.xml"), part[appProperties](archive, "docProps/app.xml")
	d := result.Details{
		Author: core.Creator, LastEditor: core.Editor, Program: app.Application, Created: xmlTime(core.Created), Modified: xmlTime(core.Modified),
		EditingMinutes: number(app.TotalTime),
	}
	// A laboratory starts many files in one minute, and a class draws one number twice. So a mark
	// takes two things that agree.
	settings := part[wordSettings](archive, "word/settings.xml")
	root := settings.Root.ID
	if !d.Created.IsZero() && (root != "" || d.Author != "" && d.Created.Second() != 0) {
		d.Marks = append(d.Marks, mark(root, core.Created, core.Creator))
	}
	for _, s := range settings.Sessions {
		if root != "" && s.ID != root && len(settings.Sessions) <= mostSessions {
			d.Marks = append(d.Marks, mark(root, s.ID))
		}
	}
	return d
}

type openDocumentMeta struct {
	Creator   string `xml:"meta>initial-creator"`
	Editor    string `xml:"meta>creator"`
	Generator string `xml:"meta>generator"`
	Created   string `xml:"meta>creation-date"`
	Modified  string `xml:"meta>date"`
	Duration  string `xml:"meta>editing-duration"`
}

var duration = regexp.MustCompile(`^P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?`)

func ofOpenDocument(archive *zip.Reader) result.Details {
	meta := part[openDocumentMeta](archive, "meta.xml")
	d := result.Details{Author: meta.Creator, LastEditor: meta.Editor, Program: meta.Generator, Created: xmlTime(meta.Created), Modified: xmlTime(meta.Modified)}
	if parts := duration.FindStringSubmatch(meta.Duration); parts != nil {
		d.EditingMinutes = (number(parts[1])*24+number(parts[2]))*60 + number(parts[3])
	}
	if d.Created.Nanosecond() != 0 {
		d.Marks = []string{mark(meta.Created)}
	}
	return d
}

// number reads a small count, and gives 0 for anything else.
func number(text string) int {
	n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 20)
	if err != nil {
		return 0
	}
	return int(n)
}

func xmlTime(text string) time.Time {
	text = strings.TrimSpace(text)
	return cmp.Or(timeOf(time.RFC3339, text), timeOf("2006-01-02T15:04:05", text))
}

// timeOf takes a time with no zone for a local one. Programs write 1601 or 1970 for none.
func timeOf(layout, text string) time.Time {
	t, err := time.ParseInLocation(layout, text, time.Local)
	if err != nil || t.Year() <= 1980 || t.Year() > 9000 {
		return time.Time{}
	}
	return t.UTC()
}
