package i18n

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

func TestCatalogues(t *testing.T) {
	source := scanSource(t)
	parts, err := readCatalogues("pt-BR")
	if err != nil {
		t.Fatal(err)
	}
	merged := map[string]string{}
	for _, part := range parts {
		maps.Copy(merged, part.translations)
	}
	for english, place := range source.shown {
		if merged[english] == "" {
			t.Errorf("%s: no translation of %q", place, english)
		}
	}
	for _, place := range source.computed {
		t.Errorf("%s: the format must be a literal, so that this test can see them", place)
	}
	for _, part := range parts {
		for english, translated := range part.translations {
			switch {
			case !source.literals[english]:
				t.Errorf("%s: nothing uses %q", part.name, english)
			case !maps.Equal(verbsOf(english), verbsOf(translated)):
				t.Errorf("%s: %q and %q have different verbs", part.name, english, translated)
			case merged[english] != translated:
				t.Errorf("%s: %q is %q here, but %q in another catalogue", part.name, english, translated, merged[english])
			}
		}
	}
}

// sourceStrings are the strings of the program, tests aside.
type sourceStrings struct {
	literals map[string]bool
	shown    map[string]token.Position // the formats given to T and N
	computed []token.Position          // calls whose format is not a literal
}

func scanSource(t *testing.T) *sourceStrings {
	t.Helper()
	source := &sourceStrings{literals: map[string]bool{}, shown: map[string]token.Position{}}
	files := token.NewFileSet()
	err := filepath.WalkDir(testkit.Root(), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			source.add(node, files)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func (s *sourceStrings) add(node ast.Node, files *token.FileSet) {
	if text, ok := literalOf(node); ok {
		s.literals[text] = true
	}
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return
	}
	formats := map[string]int{"T": 1, "N": 2}[method.Sel.Name]
	if len(call.Args) < formats {
		return
	}
	for _, argument := range call.Args[:formats] {
		if text, ok := literalOf(argument); ok {
			s.shown[text] = files.Position(call.Pos())
		} else {
			s.computed = append(s.computed, files.Position(call.Pos()))
		}
	}
}

// literalOf returns the value of a string literal, or of a sum of them.
func literalOf(node ast.Node) (string, bool) {
	switch n := node.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(n.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := literalOf(n.X)
		right, rightOK := literalOf(n.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

// verbsOf returns the verb that a format gives each of its arguments.
func verbsOf(format string) map[int]string {
	verbs, argument := map[int]string{}, 1
	for _, verb := range regexp.MustCompile(`%(?:\[(\d)\])?[-+# .\d]*(.)`).FindAllStringSubmatch(format, -1) {
		if verb[1] != "" {
			argument, _ = strconv.Atoi(verb[1])
		}
		if verb[2] != "%" {
			verbs[argument] = verb[2]
			argument++
		}
	}
	return verbs
}
