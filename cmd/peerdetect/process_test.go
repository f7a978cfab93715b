package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

// user runs the program in processes of its own, on one home. TestMain has put it on PATH.
type user struct {
	*testing.T
	home string
}

func newUser(t *testing.T) user {
	t.Helper()
	u := user{t, t.TempDir()}
	if err := testkit.Loopback(u.home); err != nil {
		t.Fatal(err)
	}
	return u
}

func (u user) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(u.Context(), "peerdetect", args...)
	cmd.Env = append(os.Environ(), "PEERDETECT_HOME="+u.home)
	return cmd
}

// run returns the standard output of a command that must succeed.
func (u user) run(args ...string) string {
	u.Helper()
	var stderr bytes.Buffer
	cmd := u.command(args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		u.Fatalf("peerdetect %s: %v\n%s%.2000s", strings.Join(args, " "), err, &stderr, out)
	}
	return strings.TrimSpace(string(out))
}

// serve starts the home's peer, and returns once it is ready.
func (u user) serve() {
	u.Helper()
	cmd := u.command("serve")
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		u.Fatal(err)
	}
	u.Cleanup(func() { _ = cmd.Wait() })
	if line, err := bufio.NewReader(stdout).ReadString('\n'); !strings.HasPrefix(line, "ready") {
		u.Fatalf("serve printed %q: %v", line, err)
	}
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.300s", err, text)
	}
	return value
}

// printedCheck is the part of `check --json` that scripts depend on.
type printedCheck struct {
	Stages      []struct{ Name, Status string }
	Submissions []struct {
		Name, Status string
		Words        int
		Similarity   *float64
		Sources      []printedSource
	}
	Clusters [][]string
}

type printedSource struct {
	Origin, Title, Location string
	Similarity              float64
	Estimated               bool
	Passages                []struct {
		Start, End, Words int
		SourcePage        int `json:"source_page"`
		Kind, Credit      string
	}
}
