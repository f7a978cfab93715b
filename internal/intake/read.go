// Package intake reads users' files into the submissions, sources and texts of the result model.
package intake

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/peerdetect/peerdetect/extract"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/metadata"
	"github.com/peerdetect/peerdetect/internal/parallel"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/report"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/submission"
	"github.com/peerdetect/peerdetect/similarity"
)

// TextOf turns what was read from a file into the result model's Text.
func TextOf(file string, doc *extract.Document) *result.Text {
	var indented []result.Span
	for _, span := range doc.Indented {
		indented = append(indented, result.Span(span))
	}
	return result.NewText(file, doc.Text, doc.Pages, indented)
}

// ReadFile returns a file's bytes and what they say.
func ReadFile(ctx context.Context, reader *extract.Reader, file submission.File) ([]byte, *extract.Document, error) {
	data, err := file.Bytes()
	if err != nil {
		return nil, nil, err
	}
	if report.IsReport(data) { // it quotes the whole class, who would all match it
		return data, nil, message.New("own-report")
	}
	doc, err := reader.Read(ctx, file.Name, data)
	return data, doc, err
}

// ReadPath reads one document that the user named. Its errors name the path.
func ReadPath(ctx context.Context, reader *extract.Reader, path string) ([]byte, *extract.Document, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, message.New("no-file-at-path", path)
	case err != nil:
		return nil, nil, err
	case info.IsDir():
		return nil, nil, message.New("folder-for-file", path)
	}
	data, doc, err := ReadFile(ctx, reader, submission.FileAt(path))
	if err != nil {
		return nil, nil, message.Wrap(err, "cannot-read", path)
	}
	return data, doc, nil
}

// SourceAt reads a file that the user named as a suspected source.
func SourceAt(ctx context.Context, reader *extract.Reader, path string) (result.Source, error) {
	data, doc, err := ReadPath(ctx, reader, path)
	if err != nil {
		return result.Source{}, err
	}
	return sourceOf(path, data, doc), nil
}

// TemplatesAt reads the files with an assignment's own text.
func TemplatesAt(ctx context.Context, reader *extract.Reader, paths []string) (templates []result.Source, _ error) {
	for _, path := range paths {
		data, doc, err := ReadPath(ctx, reader, path)
		if err != nil {
			return nil, err
		}
		template := sourceOf(path, data, doc)
		if details := metadata.Read(data); details != nil {
			template.Details = &result.Details{Marks: details.Marks}
		}
		templates = append(templates, template)
	}
	return templates, nil
}

func sourceOf(path string, data []byte, doc *extract.Document) result.Source {
	id, name := result.Hash(data), filepath.Base(path)
	return result.Source{
		ID: result.SourceID(result.Library, id), Origin: result.Library, Title: WithoutExtension(name),
		Location: path, FileID: id, Text: TextOf(name, doc),
	}
}

// WithoutExtension returns a file's name as a title.
func WithoutExtension(name string) string {
	if bare := strings.TrimSuffix(name, filepath.Ext(name)); bare != "" {
		return bare
	}
	return name
}

// ReadSubmissions reads a class on all cores, and returns its files by id too.
func ReadSubmissions(ctx context.Context, reader *extract.Reader, incoming []submission.Submission, watcher progress.Watcher,
) ([]result.Submission, map[string]submission.File, error) {
	if len(incoming) == 0 {
		return nil, nil, message.New("nothing-to-check")
	}
	read, done := make([]result.Submission, len(incoming)), watcher.Counter(progress.Reading, len(incoming))
	if err := parallel.Each(ctx, len(incoming), func(i int) (err error) {
		read[i] = readSubmission(ctx, reader, incoming[i])
		defer done()
		if read[i].Guess == result.GuessedFiles && read[i].Checked() && len(read[i].Text.Parts) > 1 {
			read[i].Alike, err = alikeFiles(ctx, read[i].Text)
		}
		return err
	}); err != nil {
		return nil, nil, err
	}
	reader.Rest() // so that the parsers' memory and the class's index do not add up
	files := map[string]submission.File{}
	for i, s := range read {
		for f, file := range s.Files {
			files[file.ID] = incoming[i].Files[f]
		}
	}
	return read, files, nil
}

// readSubmission reads all of a submission's files. One that cannot be read gives its reason
// and leaves the others to be checked.
func readSubmission(ctx context.Context, reader *extract.Reader, in submission.Submission) result.Submission {
	s := result.Submission{
		Name: in.Name, People: in.People, Group: in.Group, Series: in.Series, Attempt: in.Attempt, Date: in.Date, Guess: result.Guess(in.Guess),
	}
	var texts []*result.Text
	var flags [][]extract.Flag
	var reasons []*message.Message
	for _, file := range in.Files {
		data, doc, err := ReadFile(ctx, reader, file)
		entry := result.File{Name: file.Name, Path: file.Path}
		if len(data) > 0 {
			entry.ID = result.Hash(data)
		}
		if err == nil && !HasWords(doc.Text) {
			err = message.New("file-without-words")
		}
		if err != nil {
			entry.Reason = message.Of(err)
			reasons = append(reasons, message.Wrap(err, "cannot-read", file.Name))
		} else {
			entry.OCR, entry.Advice, entry.Details = doc.OCR, reader.Advice(doc), metadata.Read(data)
			texts, flags = append(texts, TextOf(file.Name, doc)), append(flags, doc.Flags)
		}
		s.Files = append(s.Files, entry)
	}
	switch s.Reason = message.Join(reasons...); len(in.Files) {
	case 0:
		s.Reason = message.New("nothing-handed-in")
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

// HasWords reports whether a text holds any word.
func HasWords(text string) bool {
	for line := range strings.Lines(text) {
		if len(similarity.Words(line)) > 0 {
			return true
		}
	}
	return false
}
