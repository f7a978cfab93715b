package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/meaning/model"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

func TestInstalledProgramFindsTheModelThatCameWithIt(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this is the layout of Linux's packages")
	}
	t.Parallel()
	source, prefix := testkit.ModelDir(t), t.TempDir()
	program, share := filepath.Join(prefix, "bin", "peerdetect"), filepath.Join(prefix, "share", "peerdetect")
	run := func(modelDir string, words ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
		cmd.Env = append(os.Environ(), model.FolderVariable+"="+modelDir, "SUDO_USER=",
			"XDG_CACHE_HOME="+filepath.Join(prefix, "cache"), "HF_ENDPOINT=http://127.0.0.1:1")
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", words, err, out)
		}
		return string(out)
	}
	own, err := exec.LookPath("peerdetect") // this test's program, as the scripts run it
	if err != nil {
		t.Fatal(err)
	}
	run("", "install", "-D", own, program)
	run(source, filepath.Join(testkit.Root(), "packaging", "model.sh"), program, share)

	if out := run("", program, "model", "status"); !strings.Contains(out, share) {
		t.Errorf("status says %q", out)
	}
	if out := run("", program, "model", "install"); !strings.Contains(out, "already installed") {
		t.Errorf("install says %q", out)
	}
	if licence, err := os.ReadFile(filepath.Join(share, "MODEL-LICENSE")); !strings.Contains(string(licence), "Apache License") {
		t.Errorf("the licence is missing: %v", err)
	}
}
