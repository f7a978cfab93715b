package child

import (
	"errors"
	"os"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/extract/reason"
)

func init() {
	var opened string
	ServeSession(func(question string) (string, error) {
		switch {
		case opened == "":
			opened = question
		case question == "crash":
			os.Exit(1)
		case question == "hang":
			select {}
		}
		return opened + " " + question, nil
	})
}

func TestASessionOutlivesAHangAndACrash(t *testing.T) {
	s := NewSession[string, string](t.Context(), "file")
	for _, test := range []struct {
		question string
		limit    time.Duration
		want     error
	}{{"hang", time.Millisecond, reason.ErrTooSlow}, {"crash", time.Hour, reason.ErrCrashed}} {
		if _, err := s.Ask(test.question, test.limit); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v", test.question, err)
		}
		if answer, err := s.Ask("page", time.Hour); answer != "file page" || err != nil {
			t.Errorf("after a %s: got %q, %v", test.question, answer, err)
		}
	}
}
