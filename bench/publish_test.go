//go:build linux

package bench

import (
	"bufio"
	"os/exec"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

// BenchmarkPublish sets publishing a 139-page PDF to a colleague against reading it, as whole processes.
func BenchmarkPublish(b *testing.B) {
	pdf, program := testkit.Data(b, "pt-novels", "helena.pdf"), testkit.Binary(b)
	run := func(home string, args ...string) (processCost, []byte) {
		return timeProcess(b, home, program, append([]string{"--home", home}, args...)...)
	}
	colleague := b.TempDir()
	if err := testkit.Loopback(colleague); err != nil {
		b.Fatal(err)
	}
	run(colleague, "community", "create", "Letras")
	run(colleague, "extract", pdf) // compiles the PDF reader, once on a machine
	serveInBackground(b, program, colleague)
	var reading, publishing []processCost
	for range 5 {
		owner := b.TempDir()
		if err := testkit.Loopback(owner); err != nil {
			b.Fatal(err)
		}
		_, token := run(colleague, "community", "invite")
		run(owner, "community", "join", strings.TrimSpace(string(token)))
		read, _ := run(owner, "extract", pdf)
		published, out := run(owner, "publish", pdf, "--key", "a@b@c@d", "--json")
		if !strings.Contains(strings.ReplaceAll(string(out), " ", ""), `"replicas":1`) {
			b.Fatalf("it did not reach the colleague: %s", out)
		}
		reading, publishing = append(reading, read), append(publishing, published)
	}
	medianCost(publishing).report(b)
	medianCost(publishing).reportRatio(b, "extract", medianCost(reading))
}

func serveInBackground(b *testing.B, program, home string) {
	serve := exec.CommandContext(b.Context(), program, "--home", home, "serve")
	out, err := serve.StdoutPipe()
	if err == nil {
		err = serve.Start()
	}
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = serve.Wait() }) // the end of the context kills it
	if line, err := bufio.NewReader(out).ReadString('\n'); !strings.HasPrefix(line, "ready") {
		b.Fatalf("serve printed %q, %v", line, err)
	}
}
