package main

import (
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

func TestImportsPointDown(t *testing.T) {
	t.Parallel()
	const module = "github.com/peerdetect/peerdetect/"
	// What each package, with those in its folder, may import. docs/architecture.md gives the reasons.
	allowed := map[string]string{
		"cmd/peerdetect":        "ui internal extract similarity",
		"ui":                    "internal assets",
		"internal/check/finder": "internal/check internal/progress internal/parallel internal/peer internal/web internal/catalog internal/library internal/result internal/person internal/config fetch similarity",
		"internal/check":        "internal/credit internal/progress internal/parallel internal/result internal/person similarity",
		"internal/service":      "internal/library internal/config",
		"internal/progress":     "internal/web internal/result",
		"internal/parallel":     "",
		"internal/engine":       "internal websearch fetch dht extract similarity assets",
		"internal/peer":         "internal/helper internal/web internal/catalog internal/library internal/result internal/config internal/membership internal/wire internal/i18n websearch fetch dht similarity",
		"internal/helper":       "internal/web internal/library internal/config internal/wire internal/i18n websearch dht",
		"internal/web":          "internal/library internal/result internal/config internal/i18n websearch fetch similarity",
		"internal/catalog":      "internal/library internal/wire internal/i18n dht similarity",
		"internal/report":       "internal/result internal/i18n assets similarity",
		"internal/library":      "internal/result internal/radix similarity",
		"internal/result":       "internal/i18n similarity",
		"internal/i18n":         "assets",
		"internal/testkit":      "internal/config",
		"websearch":             "similarity fetch",
		"fetch":                 "internal/membership internal/wire",
		"dht":                   "internal/membership internal/wire",
		"similarity":            "internal/radix",
		"internal/backup":       "",
		"internal/config":       "",
		"internal/membership":   "",
		"internal/wire":         "",
		"internal/radix":        "",
		"extract":               "",
		"assets":                "",
		"bench":                 "",
	}
	list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	list.Dir = testkit.Root()
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	within := func(path string) func(string) bool {
		return func(folder string) bool { return strings.HasPrefix(path+"/", module+folder+"/") }
	}
	folders := slices.Collect(maps.Keys(allowed))
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		i := slices.IndexFunc(folders, within(paths[0]))
		if i < 0 {
			t.Errorf("%s has no place in the table", paths[0])
			continue
		}
		for _, imported := range paths[1:] {
			ours := strings.HasPrefix(imported, module)
			if ours && !slices.ContainsFunc(strings.Fields(folders[i]+" "+allowed[folders[i]]), within(imported)) ||
				strings.HasPrefix(imported, "fyne.io/") && folders[i] != "ui" {
				t.Errorf("%s may not import %s", paths[0], imported)
			}
		}
	}
}
