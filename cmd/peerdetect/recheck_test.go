package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAFormat1CheckIsRechecked(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("testdata/stored/format-1*/check*.json")
	if err != nil || len(files) == 0 {
		t.Fatalf("no stored check: %v", err)
	}
	homes, notes := map[string]user{}, 0
	for _, file := range files {
		then, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		u, opened := homes[filepath.Dir(file)]
		if !opened {
			u = user{t, t.TempDir()}
			unzip(t, filepath.Join(filepath.Dir(file), "home.zip"), u.home)
			homes[filepath.Dir(file)] = u
		}
		// A check with an unreadable file is shown with an exit code of its own.
		history := func(args ...string) string {
			out, _ := u.command(slices.Concat([]string{"history"}, args, []string{"--json"})...).Output()
			return string(out)
		}
		id := decode[struct{ ID string }](t, string(then)).ID
		now := history("recheck", id, "--no-community", "--web=false")
		was, is := decode[storedCheck](t, string(then)), decode[storedCheck](t, now)
		if len(is.Submissions) != len(was.Submissions) {
			t.Errorf("%s has %d submissions, and had %d", file, len(is.Submissions), len(was.Submissions))
		}
		for _, s := range was.Submissions {
			for _, source := range s.Sources {
				for _, p := range source.Passages {
					if notes += min(len(p.Note), 1); !strings.Contains(now, p.Note) {
						t.Errorf("%s lost the note %q", file, p.Note)
					}
				}
			}
		}
		earlier := decode[[]struct{ ID string }](t, history("earlier", id))
		if got, want := evidenceOf(t, history("show", earlier[0].ID)), evidenceOf(t, string(then)); got != want {
			t.Errorf("%s was\n%s\nand its earlier result is\n%s", file, want, got)
		}
	}
	if notes == 0 {
		t.Error("no stored check has a note to lose")
	}
}
