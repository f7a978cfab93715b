//go:build unix

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

func TestCtrlCLosesNothingStored(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	sample := filepath.Join(testkit.Root(), "assets", "sample")
	u.run("library", "add", filepath.Join(sample, "library"))
	u.run("check", filepath.Join(sample, "class"))
	before := u.run("library", "list") + u.run("history", "list")

	// The settings are read after the signals are caught, so a pipe in their place holds the
	// check at a known point.
	settings := filepath.Join(u.home, "config.json")
	if err := os.Remove(settings); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Mkfifo(settings, 0o600); err != nil {
		t.Fatal(err)
	}
	var stdout, stderr bytes.Buffer
	cmd := u.command("check", testkit.Data(t, "pan13", "susp"))
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.OpenFile(settings, os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Remove(settings); err != nil {
		t.Fatal(err)
	}
	if _, err := pipe.WriteString("{}"); err != nil || pipe.Close() != nil {
		t.Fatal(err)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != exitFailed || stdout.Len() > 0 || !strings.Contains(stderr.String(), "stopped") {
		t.Errorf("%v, with output %.100q and %q", cmd.ProcessState, &stdout, &stderr)
	}
	if after := u.run("library", "list") + u.run("history", "list"); after != before {
		t.Errorf("the home holds\n%s\nwant\n%s", after, before)
	}
}
