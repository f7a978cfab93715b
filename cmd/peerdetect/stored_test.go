package main

import (
	"archive/zip"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

// TestStoredHomesOpen holds the promise that what a release stored opens in every later one.
// scripts/store-home.sh made each folder of testdata/stored.
func TestStoredHomesOpen(t *testing.T) {
	formats, err := filepath.Glob("testdata/stored/format-*")
	if err != nil || len(formats) == 0 {
		t.Fatalf("no stored home: %v", err)
	}
	for _, stored := range formats {
		t.Run(filepath.Base(stored)+"/home", func(t *testing.T) {
			t.Parallel()
			u := user{t, t.TempDir()}
			unzip(t, filepath.Join(stored, "home.zip"), u.home)
			wantWhole(u, stored)
		})
		t.Run(filepath.Base(stored)+"/backup", func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			restore := u.command("restore", filepath.Join(stored, "backup.age"))
			restore.Stdin = strings.NewReader("fictional")
			if out, err := restore.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			wantWhole(u, stored)
		})
	}
}

func wantWhole(u user, stored string) {
	printed := func(name string) string {
		data, err := os.ReadFile(filepath.Join(stored, name))
		if err != nil {
			u.Fatal(err)
		}
		return string(data)
	}
	checks, _ := filepath.Glob(filepath.Join(stored, "check*.json"))
	for _, file := range checks {
		then := printed(filepath.Base(file))
		// A check with an unreadable file is shown with an exit code of its own.
		now, _ := u.command("history", "show", decode[struct{ ID string }](u.T, then).ID, "--json").Output()
		if got, want := evidenceOf(u.T, string(now)), evidenceOf(u.T, then); got != want {
			u.Errorf("%s was\n%s\nand is\n%s", file, want, got)
		}
	}
	if _, err := os.Stat(filepath.Join(stored, "copies.zip")); err == nil {
		wantCopiesFound(u, stored)
	}
	type document struct{ ID, Title, Author, Class, Path, Key, Community string }
	for file, command := range map[string][]string{"library.json": {"library", "list", "--json"}, "published.json": {"published", "--json"}} {
		if got, want := decode[[]document](u.T, u.run(command...)), decode[[]document](u.T, printed(file)); len(want) == 0 || !reflect.DeepEqual(got, want) {
			u.Errorf("%v lists %v, want %v", command, got, want)
		}
	}
	class := filepath.Join(testkit.Root(), "assets", "sample", "class")
	for want, command := range map[string][]string{
		"library: The thirsty pipes": {"check", class, "--no-community"},
		"Fictional colleague":        {"community", "members"},
		"Fictional home":             {"config", "get", "user.name"},
	} {
		if got := u.run(command...); !strings.Contains(got, want) {
			u.Errorf("%v lacks %q:\n%s", command, want, got)
		}
	}
}

func unzip(t *testing.T, file, dir string) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(os.CopyFS(dir, archive), archive.Close()); err != nil {
		t.Fatal(err)
	}
}

// storedCheck is what an appeal needs of a printed check: its evidence, scores and notes.
type storedCheck struct {
	Name        string
	Stages      []struct{ Name, Status, Detail string }
	Clusters    [][]string
	Submissions []struct {
		Name, Status, Reason string
		Members, Files       []string
		Words                int
		Similarity           *float64
		Sources              []storedSource
	}
}

type storedSource struct {
	Origin, Title, Location, Author, Excluded string
	Similarity, Matched                       float64
	Estimated                                 bool
	OwnWork                                   bool `json:"own_work"`
	Passages                                  []struct {
		Start, End, Words            int
		SourceStart                  int `json:"source_start"`
		SourceEnd                    int `json:"source_end"`
		SourcePage                   int `json:"source_page"`
		Kind, Credit, Excluded, Note string
	}
}

// evidenceOf returns a storedCheck as text, with sources of equal share in one fixed order.
func evidenceOf(t *testing.T, printed string) string {
	check := decode[storedCheck](t, printed)
	for _, s := range check.Submissions {
		slices.SortFunc(s.Sources, func(a, b storedSource) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	}
	text, err := json.Marshal(check)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// wantCopiesFound checks a class of which each has copied two thirds from a stored thesis. The
// library is too large to be compared with it in full, so only the index can find them.
func wantCopiesFound(u user, stored string) {
	u.Helper()
	check := decode[printedCheck](u.T, u.run("check", filepath.Join(stored, "copies.zip"), "--no-community", "--json"))
	if len(check.Submissions) != 40 {
		u.Fatalf("%d submissions", len(check.Submissions))
	}
	for _, s := range check.Submissions {
		if *s.Similarity < 0.66 || s.Sources[0].Title != strings.Replace(s.Name, "copy", "thesis", 1) {
			u.Errorf("%s scores %.2f, from %v", s.Name, *s.Similarity, s.Sources)
		}
	}
}

func TestALostIndexIsBuiltAgain(t *testing.T) {
	t.Parallel()
	const stored = "testdata/stored/format-1-large"
	u := user{t, t.TempDir()}
	unzip(t, filepath.Join(stored, "home.zip"), u.home)
	if got := u.run("library", "reindex"); got != "Files indexed: 53." {
		t.Error(got)
	}
	db, err := sql.Open("sqlite", filepath.Join(u.home, config.DatabaseFile))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	count := func() (blocks int) {
		if err := db.QueryRowContext(t.Context(), "SELECT count(*) FROM index_blocks").Scan(&blocks); err != nil {
			t.Fatal(err)
		}
		return blocks
	}
	whole := count()
	if _, err := db.ExecContext(t.Context(), "DELETE FROM index_blocks"); err != nil {
		t.Fatal(err)
	}
	if wantCopiesFound(u, stored); count() != whole || whole == 0 {
		t.Errorf("the index had %d blocks, and has %d after the check", whole, count())
	}
}

// The stored fingerprints are of an older scheme, and no colleague is there to publish them again.
func TestOlderFingerprintsNeverPassForACleanSearch(t *testing.T) {
	t.Parallel()
	u := user{t, t.TempDir()}
	unzip(t, "testdata/stored/format-1-large/home.zip", u.home)
	out, _ := u.command("check", filepath.Join(testkit.Root(), "assets", "sample", "class"), "--json").Output() // incomplete, by its exit code
	if stage := decode[printedCheck](t, string(out)).Stages[2]; stage.Name != "community" || stage.Status != "failed" {
		t.Errorf("the stage is %+v", stage)
	}
}
