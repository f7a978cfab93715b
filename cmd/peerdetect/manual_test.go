package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

func TestManualNamesEveryCommandAndSetting(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testkit.Root(), "docs", "commands.md"))
	if err != nil {
		t.Fatal(err)
	}
	settings, err := config.Home{Dir: t.TempDir()}.List()
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, setting := range settings {
		names = append(names, "`"+setting.Key+"`")
	}
	for _, command := range new(app).rootCommand().Commands() {
		names = append(names, "peerdetect "+command.Name())
	}
	for _, name := range names {
		if !strings.Contains(string(page), name) {
			t.Errorf("docs/commands.md lacks %s", name)
		}
	}
}
