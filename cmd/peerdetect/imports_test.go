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
	// What each package, with those in its folder, may import besides internal/message.
	// docs/architecture.md gives the reasons.
	allowed := map[string]string{
		"cmd/peerdetect":        "ui internal extract similarity",
		"ui":                    "internal assets",
		"internal/engine":       "internal websearch fetch dht extract similarity assets",
		"internal/intake":       "internal/metadata internal/parallel internal/progress internal/report internal/result internal/submission extract similarity",
		"internal/export":       "internal/config internal/parallel internal/person internal/report internal/result",
		"internal/harvest":      "internal/library internal/config internal/progress internal/result internal/person fetch",
		"internal/service":      "internal/library internal/config",
		"internal/check/finder": "internal/cited internal/reference internal/zim internal/meaning internal/check internal/progress internal/parallel internal/peer internal/web internal/catalog internal/library internal/result internal/config fetch similarity",
		"internal/check":        "internal/reference internal/meaning internal/credit internal/progress internal/parallel internal/result internal/person similarity",
		"internal/progress":     "internal/web internal/result",
		"internal/peer":         "internal/result internal/helper internal/web internal/catalog internal/library internal/localcall internal/tasks internal/config internal/membership fetch dht",
		"internal/localcall":    "internal/config internal/tasks",
		"internal/helper":       "internal/web internal/library internal/config websearch dht",
		"internal/web":          "internal/library internal/credit internal/result internal/person internal/config websearch fetch similarity",
		"internal/cited":        "internal/reference internal/library internal/result internal/config websearch fetch similarity",
		"internal/reference":    "internal/lazy similarity",
		"internal/catalog":      "internal/parallel internal/meaning internal/library internal/wire dht similarity",
		"internal/report":       "internal/lazy internal/credit/parts internal/result internal/person internal/i18n assets similarity",
		"internal/library":      "internal/zim internal/meaning internal/index internal/result internal/person similarity",
		"internal/index":        "internal/meaning internal/radix similarity",
		"internal/credit":       "internal/reference internal/result similarity",
		"internal/metadata":     "internal/result extract/rawfile",
		"internal/result":       "internal/lazy internal/person similarity",
		"internal/submission":   "internal/lazy internal/person extract",
		"internal/person":       "internal/lazy similarity",
		"internal/i18n":         "assets",
		"internal/message":      "assets",
		"internal/testkit":      "internal/config internal/meaning similarity",
		"internal/backup":       "internal/config",
		"websearch":             "similarity fetch",
		"fetch":                 "",
		"dht":                   "internal/wire",
		"similarity":            "internal/radix",
		"internal/meaning":      "internal/parallel internal/radix similarity",
		"internal/zim":          "internal/parallel",
		"internal/config":       "",
		"internal/membership":   "",
		"internal/wire":         "",
		"internal/radix":        "",
		"internal/parallel":     "",
		"internal/lazy":         "",
		"internal/tasks":        "",
		"extract":               "",

		"extract/internal/readtest": "extract internal/testkit",

		"assets": "",
		"bench":  "",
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
	folders := slices.Sorted(maps.Keys(allowed))
	slices.Reverse(folders) // a folder before the one that holds it
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		i := slices.IndexFunc(folders, within(paths[0]))
		if i < 0 {
			t.Errorf("%s has no place in the table", paths[0])
			continue
		}
		for _, imported := range paths[1:] {
			ours := strings.HasPrefix(imported, module)
			if ours && !slices.ContainsFunc(strings.Fields("internal/message "+folders[i]+" "+allowed[folders[i]]), within(imported)) ||
				strings.HasPrefix(imported, "fyne.io/") && folders[i] != "ui" {
				t.Errorf("%s may not import %s", paths[0], imported)
			}
		}
	}
}
