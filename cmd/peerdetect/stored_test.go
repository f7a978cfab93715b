package main

import (
	"archive/zip"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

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
			archive, err := zip.OpenReader(filepath.Join(stored, "home.zip"))
			if err != nil {
				t.Fatal(err)
			}
			defer archive.Close()
			u := user{t, t.TempDir()}
			if err := os.CopyFS(u.home, archive); err != nil {
				t.Fatal(err)
			}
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
	then := printed("check.json")
	now := u.run("history", "show", decode[struct{ ID string }](u.T, then).ID, "--json")
	if !reflect.DeepEqual(decode[printedCheck](u.T, now), decode[printedCheck](u.T, then)) {
		u.Errorf("the check was\n%s\nand is\n%s", then, now)
	}
	type document struct{ ID, Title, Path, Key, Community string }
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
