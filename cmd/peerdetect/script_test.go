package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"peerdetect": main}) }

// TestScripts runs testdata/script. Each script has its own home, and $SAMPLE is the sample class.
func TestScripts(t *testing.T) {
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PEERDETECT_HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("XDG_CACHE_HOME", cache) // the compiled PDF reader
			env.Setenv("ESSAYS", filepath.Join(testkit.Root(), "cmd", "peerdetect", "testdata", "essays"))
			env.Setenv("SAMPLE", filepath.Join(testkit.Root(), "assets", "sample"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "capture": capture, "loopback": loopback, "await": await},
	})
}

// exits STATUS COMMAND... runs a command that must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if exit := new(exec.ExitError); errors.As(ts.Exec(args[1], args[2:]...), &exit) {
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// capture NAME PATTERN sets a variable to the pattern's first group in the last standard output.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	found := regexp.MustCompile("(?m)" + args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if found == nil {
		ts.Fatalf("no match for %s", args[1])
	}
	ts.Setenv(args[0], found[1])
}

// loopback HOME... confines homes to the loopback address.
func loopback(ts *testscript.TestScript, _ bool, homes []string) {
	for _, home := range homes {
		ts.Check(testkit.Loopback(ts.MkAbs(home)))
	}
}

// await PATTERN COMMAND... runs a command until its standard output matches.
func await(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile("(?m)" + args[0])
	if !testkit.Eventually(func() bool { return ts.Exec(args[1], args[2:]...) == nil && pattern.MatchString(ts.ReadFile("stdout")) }) {
		ts.Fatalf("`%s` never printed %s", strings.Join(args[1:], " "), args[0])
	}
}
