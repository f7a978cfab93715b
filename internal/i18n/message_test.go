package i18n

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

// Every sentence that the back end can give the window or a report must come out of Message in
// Portuguese. The commands' own messages stay in English.
func TestBackEndMessages(t *testing.T) {
	messages := scanSource(t).messages
	if len(messages) < 200 {
		t.Fatalf("found only %d messages", len(messages))
	}
	for _, about := range settingDescriptions(t) {
		messages[about] = token.Position{Filename: "internal/config/settings.go"}
	}
	translator, hasWords := New(portuguese), regexp.MustCompile(`\pL{2}`)
	for english, place := range messages {
		f := parseFormat(english)
		if !hasWords.MatchString(strings.Join(f.literals, " ")) {
			continue
		}
		translated := translator.catalogue()[english]
		if translated == "" {
			t.Errorf("%s: no translation of %q", place, english)
			continue
		}
		arguments := sampleArguments(f)
		if got, want := translator.Message(f.fill(arguments)), parseFormat(translated).fill(arguments); got != want {
			t.Errorf("%s: %q comes out as %q, want %q", place, english, got, want)
		}
	}
}

func sampleArguments(f format) map[int]string {
	arguments := map[int]string{}
	for _, v := range f.verbs {
		switch name := fmt.Sprint("x", v.argument); v.letter {
		case 'd', 'f', 'g':
			arguments[v.argument] = strconv.Itoa(v.argument + 2)
		case 'q':
			arguments[v.argument] = strconv.Quote(name)
		default:
			arguments[v.argument] = name
		}
	}
	return arguments
}

func settingDescriptions(t *testing.T) []string {
	t.Helper()
	home, err := config.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	entries, err := home.List()
	if err != nil {
		t.Fatal(err)
	}
	var descriptions []string
	for _, entry := range entries {
		descriptions = append(descriptions, entry.About)
	}
	return descriptions
}

// addMessage records the format of a call that makes a back-end sentence.
func (s *sourceStrings) addMessage(call *ast.CallExpr, place token.Position) {
	function := types.ExprString(call.Fun)
	if !slices.Contains([]string{"errors.New", "fmt.Errorf", "i18n.English"}, function) {
		return
	}
	for _, elsewhere := range []string{"cmd", "bench", "internal/i18n", "internal/testkit", "internal/web/webtest"} {
		if strings.HasPrefix(place.Filename, filepath.Join(testkit.Root(), elsewhere)+string(filepath.Separator)) {
			return
		}
	}
	if text, ok := literalOf(call.Args[0]); ok {
		s.messages[text] = place
	} else if function != "errors.New" { // that one also carries a sentence that was made elsewhere
		s.computed = append(s.computed, place)
	}
}
