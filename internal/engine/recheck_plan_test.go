package engine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/internal/web/webtest"
)

func TestARecheckSendsOnlyWhatItsPlanShowed(t *testing.T) {
	home, class, server := t.TempDir(), t.TempDir(), webtest.New(t)
	form, template := testkit.Prose(9, 80), filepath.Join(t.TempDir(), "form.txt")
	files := map[string]string{template: form}
	for i := range uint64(3) {
		files[filepath.Join(class, fmt.Sprintf("%c.txt", 'A'+i))] = form + "\n\n" + testkit.Prose(i+1, 200)
	}
	for path, text := range files {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(testkit.Loopback(home), server.Configure(home, 1000)); err != nil {
		t.Fatal(err)
	}
	e, err := Open(t.Context(), home)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	c, err := e.Check(t.Context(), CheckRequest{Paths: []string{class}}, progress.Watcher{})
	if err != nil {
		t.Fatal(err)
	}

	req := RecheckRequest{ID: c.ID, Templates: []string{template}, Search: c.Search}
	req.Search.Web = true
	plan, err := e.PlanWebAgain(t.Context(), req, progress.Watcher{})
	if err != nil || len(server.Queries()) > 0 {
		t.Fatalf("planning sent %q, and ended with %v", server.Queries(), err)
	}
	var shown []string
	for _, text := range plan.Texts {
		shown = slices.Concat(shown, text.Phrases, text.Keywords)
	}
	if _, err := e.Recheck(t.Context(), req, progress.Watcher{}); err != nil || len(server.Queries()) == 0 {
		t.Fatalf("the recheck sent %q, and ended with %v", server.Queries(), err)
	}
	for _, query := range server.Queries() {
		if !slices.Contains(shown, query) {
			t.Errorf("%s was sent, and is not among %q", query, shown)
		}
	}
}
