//go:build long && linux

package bench

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/internal/web/webtest"
)

// webUser is a home that searches one server, and the program to run on it.
type webUser struct {
	tb            testing.TB
	program, home string
	index         *webtest.Server
}

func newWebUser(tb testing.TB, program string, index *webtest.Server, rate float64) webUser {
	u := webUser{tb, program, tb.TempDir(), index}
	if err := testkit.Loopback(u.home); err != nil {
		tb.Fatal(err)
	}
	if err := index.Configure(u.home, rate); err != nil {
		tb.Fatal(err)
	}
	return u
}

func (u webUser) command(args ...string) *exec.Cmd {
	return exec.CommandContext(u.tb.Context(), u.program, append([]string{"--home", u.home}, args...)...)
}

func (u webUser) run(args ...string) string {
	u.tb.Helper()
	var stderr bytes.Buffer
	cmd := u.command(args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		u.tb.Fatalf("%v: %v\n%s", args, err, stderr.Bytes())
	}
	return string(out)
}

// serve starts the home's peer and waits until it listens.
func (u webUser) serve(flags ...string) *os.Process {
	u.tb.Helper()
	cmd := u.command(append([]string{"serve"}, flags...)...)
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		u.tb.Fatal(err)
	}
	u.tb.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	if line, _ := bufio.NewReader(stdout).ReadString('\n'); !strings.HasPrefix(line, "ready") {
		u.tb.Fatalf("serve printed %q", line)
	}
	return cmd.Process
}

// webCheck is as much of `check --json` as the web's tests read.
type webCheck struct {
	Stages      []struct{ Name, Status, Detail string }
	Submissions []struct {
		Name    string
		Words   int
		Sources []struct {
			Location string
			Passages []struct{ Start, End int }
		}
	}
}

// check searches the web and nothing else. The stage must end complete.
func (u webUser) check(flag, path string) (check webCheck) {
	u.tb.Helper()
	if err := json.Unmarshal([]byte(u.run("check", flag, "--no-batch", "--no-community", "--json", path)), &check); err != nil {
		u.tb.Fatal(err)
	}
	return check
}

func (c webCheck) detail() string { return c.Stages[len(c.Stages)-1].Detail }

func (c webCheck) sources() (locations []string) {
	for _, s := range c.Submissions {
		for _, source := range s.Sources {
			locations = append(locations, source.Location)
		}
	}
	slices.Sort(locations)
	return locations
}

func readWebFile(tb testing.TB, parts ...string) string {
	tb.Helper()
	data, err := os.ReadFile(testkit.Data(tb, parts...))
	if err != nil {
		tb.Fatal(err)
	}
	return strings.TrimPrefix(string(data), "\ufeff")
}

func writeWebFile(tb testing.TB, dir, name, text string) string {
	tb.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}
