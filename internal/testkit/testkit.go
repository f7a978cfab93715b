// Package testkit gives tests and benchmarks the evaluation sets and the built program.
package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Root returns the top folder of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Data returns a path inside the evaluation sets, and skips the test when it is absent.
// The sets are in $PEERDETECT_DATA, or else in ../shared/data beside the checkout.
func Data(tb testing.TB, parts ...string) string {
	tb.Helper()
	dir := os.Getenv("PEERDETECT_DATA")
	if dir == "" {
		dir = filepath.Join(Root(), "..", "shared", "data")
	}
	path := filepath.Join(dir, filepath.Join(parts...))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("the evaluation set is absent (set PEERDETECT_DATA): %v", err)
	}
	return path
}

// Program returns the path of an installed program, and skips the test when there is none.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		tb.Skipf("%s is not installed", name)
	}
	return path
}

// Binary builds peerdetect without its window and returns the path. The file stays in
// bin/, so that later calls cost only the go command's check that it is up to date.
func Binary(tb testing.TB) string {
	tb.Helper()
	path := filepath.Join(Root(), "bin", "peerdetect-nogui")
	build := exec.CommandContext(tb.Context(), "go", "build", "-tags", "nogui", "-ldflags", "-w", "-o", path, "./cmd/peerdetect")
	build.Dir = Root()
	if out, err := build.CombinedOutput(); err != nil {
		tb.Fatalf("building peerdetect: %v\n%s", err, out)
	}
	return path
}
