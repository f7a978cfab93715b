package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"time"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/result"
)

// The types below are the public JSON of `check --json`. Fields may be added, never changed.

type checkJSON struct {
	Version     int              `json:"version"`
	ID          string           `json:"id"`
	Name        string           `json:"name"`
	Created     time.Time        `json:"created"`
	Algorithm   string           `json:"algorithm"`
	Stages      []result.Stage   `json:"stages"`
	Clusters    [][]string       `json:"clusters"`
	Submissions []submissionJSON `json:"submissions"` // last, so that they can be written one by one
}

type submissionJSON struct {
	Name       string       `json:"name"`
	Files      []string     `json:"files"`
	Members    []string     `json:"members,omitempty"`
	Status     string       `json:"status"`
	Incomplete bool         `json:"incomplete,omitempty"`
	Reason     string       `json:"reason,omitempty"`
	OCR        bool         `json:"ocr,omitempty"`
	Words      int          `json:"words"`
	Similarity *float64     `json:"similarity"`
	Reviewed   bool         `json:"reviewed,omitempty"`
	Flags      []flagJSON   `json:"flags"`
	Sources    []sourceJSON `json:"sources"`
}

type flagJSON struct {
	Kind  result.FlagKind `json:"kind"`
	File  string          `json:"file"`
	Page  int             `json:"page,omitempty"`
	Start int             `json:"start"`
	Text  string          `json:"text,omitempty"`
}

type sourceJSON struct {
	ID         string           `json:"id"`
	Origin     result.Origin    `json:"origin"`
	Title      string           `json:"title"`
	Location   string           `json:"location"`
	Author     string           `json:"author,omitempty"`
	Owner      string           `json:"owner,omitempty"`
	Similarity float64          `json:"similarity"`
	Matched    float64          `json:"matched"`
	Estimated  bool             `json:"estimated"`
	Reason     string           `json:"reason,omitempty"`
	OwnWork    bool             `json:"own_work,omitempty"`
	Excluded   result.Exclusion `json:"excluded,omitempty"`
	Passages   []passageJSON    `json:"passages"`
}

type passageJSON struct {
	Start       int              `json:"start"`
	End         int              `json:"end"`
	SourceStart int              `json:"source_start"`
	SourceEnd   int              `json:"source_end"`
	Page        int              `json:"page,omitempty"`
	SourcePage  int              `json:"source_page,omitempty"`
	File        string           `json:"file,omitempty"`
	FileStart   int              `json:"file_start,omitempty"`
	Words       int              `json:"words"`
	Kind        string           `json:"kind"`
	Credit      result.Credit    `json:"credit"`
	Shared      bool             `json:"shared,omitempty"`
	Excluded    result.Exclusion `json:"excluded,omitempty"`
	Note        string           `json:"note,omitempty"`
}

// JSON writes a check as one line of JSON, with offsets in code points.
func JSON(w io.Writer, c *result.Check) error {
	judged := result.Judge(c)
	var part bytes.Buffer
	encoder, out := json.NewEncoder(&part), bufio.NewWriterSize(w, 1<<16)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(checkJSON{
		Version: 1, ID: c.ID, Name: c.Name, Created: c.Created, Algorithm: c.Search.Algorithm, Stages: c.Stages,
		Clusters: judged.Clusters, Submissions: []submissionJSON{},
	})
	if err != nil {
		return err
	}
	// A class that shares one text has a source for every pair: too much to hold twice more.
	const end = "]}\n"
	part.Truncate(part.Len() - len(end))
	points := CodePoints{}
	for i, score := range judged.Scores {
		if i > 0 {
			part.WriteByte(',')
		}
		if err := encoder.Encode(points.submission(score)); err != nil {
			return err
		}
		part.Truncate(part.Len() - len("\n"))
		if _, err := part.WriteTo(out); err != nil {
			return err
		}
	}
	part.WriteString(end)
	if _, err := part.WriteTo(out); err != nil {
		return err
	}
	return out.Flush()
}

func (cp CodePoints) submission(score result.Score) submissionJSON {
	s := score.Submission
	out := submissionJSON{
		Name: s.Name, Files: []string{}, Members: s.Members, Status: "unreadable", Reason: s.Reason, Words: s.Words,
		Reviewed: score.Reviewed, Flags: []flagJSON{}, Sources: make([]sourceJSON, len(score.Sources)),
	}
	if s.Checked() {
		out.Status, out.Similarity, out.Incomplete = "checked", &score.Similarity, s.Incomplete()
	}
	for _, file := range s.Files {
		out.Files, out.OCR = append(out.Files, file.Name), out.OCR || file.OCR
	}
	for _, f := range s.Flags {
		out.Flags = append(out.Flags, flagJSON{Kind: f.Kind, File: f.File, Page: f.Page, Start: cp.Before(s.Text, f.Offset), Text: f.Text})
	}
	for i, source := range score.Sources {
		out.Sources[i] = cp.source(s.Text, source)
	}
	return out
}

func (cp CodePoints) source(text *result.Text, score result.SourceScore) sourceJSON {
	s := score.Source
	out := sourceJSON{
		ID: s.ID, Origin: s.Origin, Title: s.Title, Location: s.Location, Author: s.Author, Owner: s.Owner,
		Similarity: score.Similarity, Matched: score.Matched, Estimated: s.Estimated, Reason: s.Reason,
		OwnWork: score.OwnWork, Excluded: score.Exclusion, Passages: make([]passageJSON, len(score.Passages)),
	}
	for i, p := range score.Passages {
		out.Passages[i] = passageJSON{
			Start: cp.Before(text, p.Start), End: cp.Before(text, p.End), Page: text.Page(p.Start),
			SourceStart: cp.Before(s.Text, p.Source.Start), SourceEnd: cp.Before(s.Text, p.Source.End), SourcePage: s.Text.Page(p.Source.Start),
			Words: p.Words, Kind: p.Kind(), Credit: p.Credit, Shared: p.Shared, Excluded: p.Exclusion, Note: p.Note,
		}
		if len(text.Parts) > 1 {
			part := text.PartAt(p.Start)
			out.Passages[i].File, out.Passages[i].FileStart = part.File, cp.Before(text, part.Start)
		}
	}
	return out
}

// CodePoints turns byte offsets into code points. For each text that it has met it remembers
// the count at every stride bytes.
type CodePoints map[string][]int

const stride = 256

// Before returns the number of code points before a byte offset, or 0 for a nil text.
func (cp CodePoints) Before(text *result.Text, offset int) int {
	if text == nil {
		return 0
	}
	offset = min(offset, len(text.Content))
	counts := cp[text.ID]
	if counts == nil {
		counts = []int{0}
	}
	for at := (len(counts) - 1) * stride; at+stride <= offset; at += stride {
		counts = append(counts, counts[len(counts)-1]+runeStarts(text.Content[at:at+stride]))
	}
	cp[text.ID] = counts
	return counts[offset/stride] + runeStarts(text.Content[offset/stride*stride:offset])
}

func runeStarts(s string) int {
	n := 0
	for i := range len(s) {
		if utf8.RuneStart(s[i]) {
			n++
		}
	}
	return n
}
