package message

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// use is a call of New, Counted or Wrap in the program.
type use struct {
	place   token.Position
	code    string // empty where it is not a literal
	counted bool
	texts   int
}

func usesInProgram(t *testing.T) []use {
	t.Helper()
	var uses []use
	files := token.NewFileSet()
	err := filepath.WalkDir(filepath.Join("..", ".."), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok {
				if u, ok := useOf(call, file.Name.Name); ok {
					u.place = files.Position(call.Pos())
					uses = append(uses, u)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return uses
}

func useOf(call *ast.CallExpr, inPackage string) (u use, ok bool) {
	var function string
	switch f := call.Fun.(type) {
	case *ast.Ident:
		function = inPackage + "." + f.Name
	case *ast.SelectorExpr:
		if name, ok := f.X.(*ast.Ident); ok {
			function = name.Name + "." + f.Sel.Name
		}
	}
	code := 0
	switch function {
	case "message.New":
		u.texts = len(call.Args) - 1
	case "message.Counted":
		u.texts, u.counted = len(call.Args)-2, true
	case "message.Wrap":
		u.texts, code = len(call.Args)-1, 1
	default:
		return u, false
	}
	if literal, ok := call.Args[code].(*ast.BasicLit); ok {
		u.code, _ = strconv.Unquote(literal.Value)
	}
	return u, true
}

func TestEveryCodeHasItsSentences(t *testing.T) {
	unused := map[string]bool{}
	for code := range sentences().wordings {
		unused[code] = true
	}
	for _, u := range usesInProgram(t) {
		delete(unused, u.code)
		switch w, known := sentences().wordings[u.code]; {
		case !known:
			t.Errorf("%s: the code %q is not a literal that the catalogue has", u.place, u.code)
		case u.counted != (w.OneEnglish != "") || u.texts != w.texts():
			t.Errorf("%s: the arguments do not fit %q", u.place, w.English)
		}
	}
	for code := range unused {
		t.Errorf("nothing uses the code %s", code)
	}
}

func TestEverySentenceShowsAllOfItsArguments(t *testing.T) {
	wellFormed := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	for code, w := range sentences().wordings {
		if !wellFormed.MatchString(code) || w.Portuguese == "" || (w.OneEnglish == "") != (w.OnePortuguese == "") {
			t.Errorf("%s is ill-formed, or lacks a translation", code)
		}
		m := &Message{Code: code}
		for i := range w.texts() {
			m.Args = append(m.Args, "argument"+Number(i))
		}
		for _, m.Count = range []int{1, 2} {
			for _, in := range []Language{English, Portuguese} {
				sentence := m.In(in)
				for _, arg := range m.Args {
					if !strings.Contains(sentence, arg) {
						t.Errorf("%s: %q lacks %s", code, sentence, arg)
					}
				}
				if strings.Contains(sentence, "%!") {
					t.Errorf("%s: %q has a wrong verb", code, sentence)
				}
			}
		}
	}
}
