package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/result"
)

// StudentData lists what a home holds about one student.
type StudentData struct {
	Name      string             `json:"name"`
	Checks    []StudentCheck     `json:"checks"`
	Documents []library.Document `json:"documents"`
	Published []Publication      `json:"published"`

	files map[string]bool // the ids of the student's files
}

// StudentCheck is a past check that holds a student's work.
type StudentCheck struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	Created     time.Time `json:"created"`
	Submissions []string  `json:"submissions"` // none where their work is only someone else's source
}

// Empty reports whether nothing is held about the student.
func (d StudentData) Empty() bool { return len(d.Checks)+len(d.Documents) == 0 }

// FindStudent looks for a whole name, whatever its case and accents, in the history, the
// library and what is published.
func (e *Engine) FindStudent(ctx context.Context, name string) (StudentData, error) {
	data := StudentData{
		Name: name, Checks: []StudentCheck{}, Documents: []library.Document{}, Published: []Publication{}, files: map[string]bool{},
	}
	if result.FoldName(name) == "" {
		return data, errors.New("give the student's name")
	}
	// Their files are gathered first, since a copy of one may be stored elsewhere with no name.
	if err := e.eachCheck(ctx, data.gatherFiles); err != nil {
		return data, err
	}
	documents, err := e.library.Documents(ctx)
	if err != nil {
		return data, err
	}
	for _, d := range documents {
		if (&result.Submission{Name: d.Title, Author: d.Author}).By(name) || d.Author == "" && data.files[d.ID] {
			data.Documents, data.files[d.ID] = append(data.Documents, d), true
		}
	}
	published, err := e.Published(ctx, "")
	if err != nil {
		return data, err
	}
	for _, p := range published {
		if slices.ContainsFunc(data.Documents, func(d library.Document) bool { return d.ID == p.ID }) {
			data.Published = append(data.Published, p)
		}
	}
	err = e.eachCheck(ctx, data.noteCheck)
	return data, err
}

func (d *StudentData) gatherFiles(c *result.Check) {
	for _, s := range c.Submissions {
		for _, file := range s.Files {
			if file.ID != "" && s.By(d.Name) {
				d.files[file.ID] = true
			}
		}
	}
	for _, id := range c.SourcesBy(d.Name, nil) {
		if file := c.Sources[id].FileID; file != "" {
			d.files[file] = true
		}
	}
}

func (d *StudentData) noteCheck(c *result.Check) {
	found := StudentCheck{ID: c.ID, Name: c.Name, Created: c.Created, Submissions: []string{}}
	for _, s := range c.Submissions {
		if s.By(d.Name) {
			found.Submissions = append(found.Submissions, s.Name)
		}
	}
	if len(found.Submissions) > 0 || len(c.SourcesBy(d.Name, d.files)) > 0 {
		d.Checks = append(d.Checks, found)
	}
}

// eachCheck visits the stored checks, holding one in memory at a time.
func (e *Engine) eachCheck(ctx context.Context, visit func(*result.Check)) error {
	summaries, err := e.library.Checks(ctx)
	if err != nil {
		return err
	}
	for _, summary := range summaries {
		check, err := e.library.Check(ctx, summary.ID)
		if err != nil {
			return err
		}
		visit(check)
	}
	return nil
}

// studentHeld is FindStudent for a job that needs something to be found.
func (e *Engine) studentHeld(ctx context.Context, name string) (StudentData, error) {
	data, err := e.FindStudent(ctx, name)
	if err == nil && data.Empty() {
		err = fmt.Errorf("nothing is stored under the name %q; write it whole, as the class's table shows it", name)
	}
	return data, err
}

// EraseStudent withdraws and erases all that FindStudent finds, and the caches that may quote
// it. Classmates keep their scores. The checks go last, since they tell which files are the
// student's, so an interrupted erasure can be run again.
func (e *Engine) EraseStudent(ctx context.Context, name string) (StudentData, error) {
	data, err := e.studentHeld(ctx, name)
	if err != nil {
		return data, err
	}
	var documents []string
	for _, d := range data.Documents {
		documents = append(documents, d.ID)
	}
	if err := e.RemoveFromLibrary(ctx, documents...); err != nil {
		return data, err
	}
	if err := e.library.EraseDownloads(ctx, slices.Collect(maps.Keys(data.files))); err != nil {
		return data, err
	}
	if err := e.ForgetWeb(ctx); err != nil {
		return data, err
	}
	for _, found := range data.Checks {
		if err := e.eraseFromCheck(ctx, found.ID, data); err != nil {
			return data, err
		}
	}
	return data, e.withScratch(ctx, func(config.Home) error { return nil }) // what a killed backup left
}

func (e *Engine) eraseFromCheck(ctx context.Context, id string, student StudentData) error {
	check, err := e.library.Check(ctx, id)
	if err != nil {
		return err
	}
	if check.Erase(student.Name, student.files); len(check.Submissions) == 0 {
		return e.library.RemoveCheck(ctx, id)
	}
	return e.library.RewriteCheck(ctx, check)
}
