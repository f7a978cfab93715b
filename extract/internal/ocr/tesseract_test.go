package ocr

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

func TestInstallersFoldersAreSearched(t *testing.T) {
	getenv := func(name string) string { return map[string]string{"ProgramFiles": "programs"}[name] }
	want := []string{"tesseract", filepath.Join("programs", "Tesseract-OCR", "tesseract.exe")}
	if got := places("windows", getenv); !slices.Equal(got, want) {
		t.Errorf("on Windows: %q, want %q", got, want)
	}
	if got := places("darwin", getenv); !slices.Contains(got, "/opt/homebrew/bin/tesseract") {
		t.Errorf("on macOS: %q", got)
	}
}

func TestMissingDataIsNamed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-ins for Tesseract are shell scripts")
	}
	having := func(languages string) string {
		path := filepath.Join(t.TempDir(), "tesseract")
		if err := os.WriteFile(path, []byte("#!/bin/sh\necho "+languages), 0o700); err != nil {
			t.Fatal(err)
		}
		return path
	}
	const portuguese, spanish, english = "não era mais do que uma", "pero los otros y las otras", "it was one of the few"
	absent, onlyEnglish, both := filepath.Join(t.TempDir(), "tesseract"), having("eng osd"), having("eng por")
	for _, c := range []struct {
		paths      []string
		text, want string
	}{
		{[]string{absent}, english, "pictures-need-ocr"},
		{[]string{absent, onlyEnglish}, english, ""},
		{[]string{onlyEnglish, absent}, portuguese, "ocr-lacks-portuguese"},
		{[]string{onlyEnglish, both}, portuguese, ""},
		{[]string{both}, spanish, "ocr-lacks-spanish"},
	} {
		if got := findAmong(c.paths).Lacks(c.text).FirstCode(); got != c.want {
			t.Errorf("%q with %q: %q, want %q", c.text, c.paths, got, c.want)
		}
	}
}
