package engine

import (
	"testing"

	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

// Format 1 marked no loose file as a student's.
func TestUnmarkedStudentWorkNeedsPermission(t *testing.T) {
	e := openHome(t)
	if _, err := e.CreateCommunity(t.Context(), "Letras", "Ana"); err != nil {
		t.Fatal(err)
	}
	for i, c := range []struct {
		file, class, cover string
		moreWords          int
		student            bool
	}{
		{file: "ana_souza_tcc.txt", student: true},
		{file: "1.txt", cover: "Aluno(a): Zuleika Kowalczyk\n\n", student: true},
		{file: "2.txt", class: "2024-1", student: true},
		{file: "ana.txt", student: true},
		{file: "Helena.txt", moreWords: 25_000},
		{file: "Dom Casmurro.txt", cover: "Machado de Assis\n\n"},
	} {
		text := c.cover + testkit.Prose(uint64(i), 200+c.moreWords)
		d := e.newDocument(similarity.NewLexicon(), library.Document{File: c.file, Path: c.file, Class: c.class}, []byte(text), result.NewText(c.file, text, nil, nil))
		d.Student = false
		stored, err := e.library.AddDocuments(t.Context(), []library.NewDocument{d}, false)
		if err != nil {
			t.Fatal(err)
		}
		for _, permission := range []bool{false, true} {
			outcome, err := e.Publish(t.Context(), PublishRequest{IDs: []string{stored[0].ID}, Key: "a@b@c@d", Permission: permission}, progress.Watcher{})
			if err != nil {
				t.Fatal(err)
			}
			withheld := c.student && !permission
			if p := outcome.Published[0]; p.FingerprintsOnly != withheld || (p.Label != nil) != withheld || (outcome.Protected == 1) != withheld {
				t.Errorf("%s, permission %t: %+v", c.file, permission, outcome)
			}
		}
	}
}
