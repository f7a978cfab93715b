package ui_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The tests of internal/i18n require a translation of all that T and N are given. This one
// requires that they are given every string that reads like words.
func TestWordsGoThroughTheTranslator(t *testing.T) {
	wordy := regexp.MustCompile(`^\p{Lu}\p{Ll}|\pL \pL|%[sd] \pL|\pL %[sd]`)
	names := []string{"PeerDetect", "English", "Português (Brasil)", "Desktop", "Área de Trabalho", "Documents", "Documentos", "Downloads", "OneDrive"}
	var paths []string
	must(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".go" && !strings.HasSuffix(path, "_test.go") {
			paths = append(paths, path)
		}
		return err
	}))
	files := token.NewFileSet()
	for _, path := range paths {
		file, err := parser.ParseFile(files, path, nil, 0)
		must(t, err)
		translated := map[ast.Expr]bool{}
		for node := range ast.Preorder(file) {
			switch n := node.(type) {
			case *ast.CallExpr:
				if method, ok := n.Fun.(*ast.SelectorExpr); ok {
					// errors.New makes what is said at a terminal, when no window can open.
					for _, format := range n.Args[:min(len(n.Args), map[string]int{"T": 1, "N": 2, "New": 1}[method.Sel.Name])] {
						translated[format] = true
					}
				}
			case *ast.KeyValueExpr:
				translated[n.Key] = true
			case *ast.BasicLit:
				if text, _ := strconv.Unquote(n.Value); wordy.MatchString(text) && !translated[n] && !slices.Contains(names, text) {
					t.Errorf("%s: %q would be shown untranslated", files.Position(n.Pos()), text)
				}
			}
		}
	}
}
