package message

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"strings"
	"testing"
)

func TestUsersWordsAreNeverTranslated(t *testing.T) {
	const title = "Class and Power: History; permission denied 100%d"
	m := Of(&fs.PathError{Op: "open", Path: title, Err: fs.ErrPermission})
	if got, want := m.In(Portuguese), title+": permissão negada"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMessageSurvivesStorage(t *testing.T) {
	m := Join(Wrap(context.Canceled, "at-path", "a"), nil, Verbatim("odd"))
	data, err := json.Marshal(m)
	var stored *Message
	if err := errors.Join(err, json.Unmarshal(data, &stored)); err != nil {
		t.Fatal(err)
	}
	if !stored.Equal(m) || stored.Error() != "a: it was stopped; odd" || !errors.Is(stored, New("stopped")) || !errors.Is(m, context.Canceled) {
		t.Errorf("%s came back as %v", data, stored)
	}
}

func TestAMessageFromAPeerCannotMisleadTheRenderer(t *testing.T) {
	for _, sent := range []string{`{"code":"%s%s"}`, `{"code":"at-path"}`, `{"code":"stopped","args":["x"],"causes":[null]}`} {
		var m Message
		if err := json.Unmarshal([]byte(sent), &m); err != nil {
			t.Fatal(err)
		}
		if got := m.Error(); !strings.Contains(got, "newer version") || strings.Contains(got, "%!") {
			t.Errorf("%s reads %q", sent, got)
		}
	}
}
