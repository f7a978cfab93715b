package shell

import (
	"testing"
)

func TestAStudentsNameStaysOneFileName(t *testing.T) {
	for name, want := range map[string]string{"../../etc/x": "etc-x", `a\b:c`: "a-b-c", "José\n": "José", "...": "PeerDetect"} {
		if got := FileNameFor(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
