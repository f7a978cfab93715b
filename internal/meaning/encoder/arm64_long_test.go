//go:build long && linux && amd64

package encoder_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

// The first processor has the dot product instructions, and the second lacks them.
func TestOnEmulatedArm64(t *testing.T) {
	qemu := testkit.Program(t, "qemu-aarch64")
	for _, run := range [][]string{
		{"max", "./kernel"}, {"cortex-a72", "./kernel"}, {"max", "-run", "SameBits", "."},
		{"cortex-a72", "-run", "Scan|Sift|Sieve", "../sketch"},
	} {
		cmd := exec.CommandContext(t.Context(), "go", append([]string{"test", "-exec", qemu + " -cpu " + run[0]}, run[1:]...)...)
		cmd.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%v: %v\n%s", run, err, out)
		}
	}
}
