package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/peerdetect/peerdetect/extract"
	"github.com/peerdetect/peerdetect/internal/i18n"
	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// textOf turns what was read from a file into the result model's Text.
func textOf(file string, doc *extract.Document) *result.Text {
	var indented []result.Span
	for _, span := range doc.Indented {
		indented = append(indented, result.Span(span))
	}
	return result.NewText(file, doc.Text, doc.Pages, indented)
}

// readFile returns a file's bytes and what they say.
func readFile(ctx context.Context, reader *extract.Reader, file extract.File) ([]byte, *extract.Document, error) {
	data, err := file.Bytes()
	if err != nil {
		return nil, nil, err
	}
	if report.IsReport(data) { // it quotes the whole class, who would all match it
		return data, nil, errors.New("this is one of PeerDetect's own reports; move it out of the folder")
	}
	doc, err := reader.Read(ctx, file.Name, data)
	return data, doc, err
}

// readPath reads one document that the user named. Its errors name the path.
func readPath(ctx context.Context, reader *extract.Reader, path string) ([]byte, *extract.Document, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, fmt.Errorf("there is no file %s", path)
	case err != nil:
		return nil, nil, err
	case info.IsDir():
		return nil, nil, fmt.Errorf("%s is a folder; name one file", path)
	}
	data, doc, err := readFile(ctx, reader, extract.FileAt(path))
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return data, doc, nil
}

// sourceAt reads a file that the user named as a template or as a suspected source.
func (e *Engine) sourceAt(ctx context.Context, path string) (result.Source, error) {
	data, doc, err := readPath(ctx, e.reader, path)
	if err != nil {
		return result.Source{}, err
	}
	id, name := result.Hash(data), filepath.Base(path)
	return result.Source{
		ID: result.SourceID(result.Library, id), Origin: result.Library, Title: withoutExtension(name),
		Location: path, FileID: id, Text: textOf(name, doc),
	}, nil
}

func withoutExtension(name string) string {
	if bare := strings.TrimSuffix(name, filepath.Ext(name)); bare != "" {
		return bare
	}
	return name
}

// readSubmission reads all of a submission's files. One that cannot be read gives its reason
// and leaves the others to be checked.
func (e *Engine) readSubmission(ctx context.Context, in extract.Submission) result.Submission {
	s := result.Submission{
		Name: in.Name, Author: in.Author, StudentID: in.StudentID, Members: in.Members, Attempt: in.Attempt, Date: in.Date,
	}
	var texts []*result.Text
	var flags [][]extract.Flag
	var reasons []string
	for _, file := range in.Files {
		data, doc, err := readFile(ctx, e.reader, file)
		entry := result.File{Name: file.Name, Path: file.Path}
		if len(data) > 0 {
			entry.ID = result.Hash(data)
		}
		if err == nil && !hasWords(doc.Text) {
			err = errors.New("the file holds no words; ask the student for the text itself")
		}
		if err != nil {
			entry.Reason = err.Error()
			reasons = append(reasons, i18n.English("cannot read %s: %s", file.Name, entry.Reason))
		} else {
			entry.OCR = doc.OCR
			texts, flags = append(texts, textOf(file.Name, doc)), append(flags, doc.Flags)
		}
		s.Files = append(s.Files, entry)
	}
	switch s.Reason = strings.Join(reasons, "; "); len(in.Files) {
	case 0:
		s.Reason = i18n.English("no file was handed in")
	case 1:
		s.Reason = s.Files[0].Reason
	}
	if len(texts) == 0 {
		return s
	}
	s.Text = result.JoinTexts(texts)
	for i, part := range s.Text.Parts {
		for _, f := range flags[i] {
			s.Flags = append(s.Flags, result.Flag{
				Kind: result.FlagKind(f.Kind), File: part.File, Page: f.Page, Offset: part.Start + f.Offset, Text: f.Text,
			})
		}
	}
	return s
}

func hasWords(text string) bool {
	for line := range strings.Lines(text) {
		if len(similarity.Words(line)) > 0 {
			return true
		}
	}
	return false
}
