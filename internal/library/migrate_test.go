package library

import (
	"archive/zip"
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

// format1Home unpacks a home that format 1 wrote, and returns the path of its database.
func format1Home(t *testing.T) string {
	t.Helper()
	archive, err := zip.OpenReader(filepath.Join(testkit.Root(), "cmd/peerdetect/testdata/stored/format-1-large/home.zip"))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := errors.Join(os.CopyFS(dir, archive), archive.Close()); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "peerdetect.db")
}

// upgraded opens a database, and returns all of its documents and checks as one text.
func upgraded(t *testing.T, path string) string {
	t.Helper()
	s := &shelf{T: t}
	s.reopen(path)
	s.must(s.Verify(t.Context()))
	var all bytes.Buffer
	documents, err := s.Documents(t.Context())
	s.must(errors.Join(err, json.NewEncoder(&all).Encode(documents)))
	checks, err := s.Checks(t.Context())
	s.must(err)
	for _, summary := range checks {
		c, err := s.Check(t.Context(), summary.ID)
		s.must(errors.Join(err, json.NewEncoder(&all).Encode(c), json.NewEncoder(&all).Encode(c.Rules)))
	}
	s.must(s.Close())
	if left, _ := filepath.Glob(s.safetyCopy() + "*"); len(left) > 0 || len(checks) == 0 {
		t.Fatalf("%d checks, and %v is left", len(checks), left)
	}
	return all.String()
}

// fuse is a context that kills the process when it has been consulted so many times, which the
// database does several times for each statement.
type fuse struct {
	context.Context
	left *atomic.Int64
}

func (f fuse) Done() <-chan struct{} {
	if f.left.Add(-1) == 0 {
		self, _ := os.FindProcess(os.Getpid())
		_ = self.Kill()
		select {}
	}
	return nil
}

func openWithFuse(t *testing.T, path string, length int64) (used int64) {
	f := fuse{context.WithoutCancel(t.Context()), new(atomic.Int64)}
	f.left.Store(length)
	l, err := Open(f, path)
	if err != nil || l.Close() != nil {
		t.Fatal(err)
	}
	return length - f.left.Load()
}

func TestAKillDuringTheMigrationLosesNothing(t *testing.T) {
	if path := os.Getenv("KILLED_DATABASE"); path != "" {
		moment, _ := strconv.ParseInt(os.Getenv("KILLED_AT"), 10, 64)
		openWithFuse(t, path, moment)
		return
	}
	t.Parallel()
	path := format1Home(t)
	moments, want := openWithFuse(t, path, -1), upgraded(t, path)
	const edge = 40 // the copy and its removal are at the two ends
	withCopy := map[int]int{}
	for moment := int64(1); moment < moments; moment += 3 {
		if moment > edge && moment < moments-edge {
			moment = min(moment+moments/10, moments-edge)
		}
		path := format1Home(t)
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "KILLED_DATABASE="+path, fmt.Sprint("KILLED_AT=", moment))
		if out, err := child.CombinedOutput(); err == nil || len(out) > 0 {
			t.Fatalf("it was not killed at moment %d: %s", moment, out)
		}
		if _, err := os.Stat(path + ".before-upgrade"); err == nil {
			withCopy[formatOf(t, path)]++
		}
		if upgraded(t, path) != want {
			t.Errorf("a kill at moment %d of %d changed the result", moment, moments)
		}
	}
	if withCopy[1] == 0 || withCopy[latestFormat()] == 0 {
		t.Errorf("kills that left a safety copy, by format: %v; want some before the commit and some after", withCopy)
	}
}

// formatOf reads a copy of the files, so that they stay as they are.
func formatOf(t *testing.T, path string) int {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Dir(path))); err != nil {
		t.Fatal(err)
	}
	db, format, err := connect(t.Context(), addressOf(filepath.Join(dir, filepath.Base(path)), shared))
	if err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	return format
}

// asItIs opens a database without migrating it, as the program that wrote it would.
func asItIs(t *testing.T, path string) *shelf {
	db, _, err := connect(t.Context(), addressOf(path, shared))
	s := &shelf{T: t, Library: &Library{db: db, path: path}}
	s.must(err)
	return s
}

func TestNoMigrationRunsBesideAnOlderProgram(t *testing.T) {
	t.Parallel()
	path := format1Home(t)
	older := asItIs(t, path)
	if _, err := Open(t.Context(), path); !errors.Is(err, message.New("older-version-running")) || formatOf(t, path) != 1 {
		t.Fatalf("got %v", err)
	}
	older.exec("UPDATE documents SET class = 'still working'")
	older.must(older.Close())
	upgraded(t, path)
}

func TestOlderDamageDoesNotKeepAHomeShut(t *testing.T) {
	t.Parallel()
	want := upgraded(t, format1Home(t))
	s := asItIs(t, format1Home(t))
	s.spoilPage("index_blocks", "leaf")
	if upgraded(t, s.path) != want {
		t.Error("a damaged index changed the result")
	}

	s = asItIs(t, format1Home(t))
	s.exec("UPDATE check_evidence SET evidence = substr(evidence, 2) WHERE rowid = 1")
	s.reopen(s.path)
	if err := s.Verify(t.Context()); !errors.Is(err, message.New("check-damaged", "")) {
		t.Errorf("got %v", err)
	}
}

func TestADamagedResultGivesWayToTheSafetyCopy(t *testing.T) {
	t.Parallel()
	want := upgraded(t, format1Home(t))
	s := asItIs(t, format1Home(t))
	s.must(errors.Join(s.makeSafetyCopy(t.Context()), s.migrate(t.Context(), 1)))
	s.exec("PRAGMA writable_schema = ON; DELETE FROM sqlite_schema WHERE name = 'web_usage' OR tbl_name = 'web_usage'")
	s.must(s.Close())
	if _, err := Open(t.Context(), s.path); !errors.Is(err, message.New("upgrade-undone")) || formatOf(t, s.path) != 1 {
		t.Fatalf("got %v", err)
	}
	if upgraded(t, s.path) != want {
		t.Error("the copy did not hold all")
	}
}

func TestErasureReachesEveryCopy(t *testing.T) {
	t.Parallel()
	path := format1Home(t)
	leftByBackup := filepath.Join(filepath.Dir(path), "scratch")
	s := &shelf{T: t}
	s.must(errors.Join(os.Mkdir(leftByBackup, 0o700), os.WriteFile(leftByBackup+".lock", nil, 0o600)))
	s.reopen(path)
	s.must(s.makeSafetyCopy(t.Context()))
	s.must(s.erase(t.Context(), func(*sql.Tx) error { return nil }))
	for _, copied := range []string{s.safetyCopy(), leftByBackup} {
		if _, err := os.Stat(copied); err == nil {
			t.Errorf("%s is left", copied)
		}
	}
}

func TestMigratedSubmissionsKeepTheirPeople(t *testing.T) {
	t.Parallel()
	s := &shelf{T: t}
	s.reopen(format1Home(t))
	checks, err := s.Checks(t.Context())
	s.must(err)
	c, err := s.Check(t.Context(), checks[0].ID)
	s.must(err)
	if group, ana := c.Named("Grupo Azul"), c.Named("Ana Ficta"); fmt.Sprint(group.Members(), ana.People) != "[Bia Ficta Caio Ficto] [{Ana Ficta moodle 1}]" {
		t.Errorf("%v, %v", group.People, ana.People)
	}
}
