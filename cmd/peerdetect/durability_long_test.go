//go:build long && linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

// ledger runs `library add`, `publish` and `check` on fresh essays, and remembers what each
// reported as stored.
type ledger struct {
	user
	rounds               int
	documents, published []string
	checks               map[string]string // the JSON that each printed, by id
}

func newLedger(u user) *ledger {
	u.run("community", "create", "Letras")
	return &ledger{user: u, checks: map[string]string{}}
}

// next returns the next command of the three, in turn.
func (l *ledger) next() *exec.Cmd {
	dir := l.TempDir()
	for i := range 60 {
		text := testkit.Prose(uint64(l.rounds*100+i), 1500) + testkit.Prose(uint64(l.rounds*100+i/2+60), 100)
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("essay%d.txt", i)), []byte(text), 0o600); err != nil {
			l.Fatal(err)
		}
	}
	l.rounds++
	return l.command([][]string{
		{"library", "add", dir, "--json"}, {"publish", dir, "--key", "a@b@c@d", "--json"}, {"check", dir, "--no-community", "--json"},
	}[l.rounds%3]...)
}

type listed struct{ ID string }

// note remembers what a command printed, unless it was cut short.
func (l *ledger) note(output string) {
	if !strings.HasSuffix(output, "}\n") {
		return
	}
	printed := decode[struct {
		ID                   string
		Documents, Published []listed
	}](l.T, output)
	for _, d := range append(printed.Documents, printed.Published...) {
		l.documents = append(l.documents, d.ID)
	}
	for _, p := range printed.Published {
		l.published = append(l.published, p.ID)
	}
	if printed.ID != "" {
		l.checks[printed.ID] = output
	}
}

func (l *ledger) wantAllStored() {
	l.Helper()
	for command, ids := range map[string][]string{"library list": l.documents, "published": l.published} {
		list := l.run(append(strings.Fields(command), "--json")...)
		for _, id := range ids {
			if !strings.Contains(list, id) {
				l.Fatalf("`%s` lacks %s", command, id)
			}
		}
	}
	stored := map[string]printedCheck{}
	for _, c := range decode[[]listed](l.T, l.run("history", "list", "--json")) {
		stored[c.ID] = decode[printedCheck](l.T, l.run("history", "show", c.ID, "--json"))
	}
	for id, printed := range l.checks {
		if !reflect.DeepEqual(stored[id], decode[printedCheck](l.T, printed)) {
			l.Fatalf("check %s is not stored as it was printed", id)
		}
	}
	lib, err := library.Open(l.Context(), filepath.Join(l.home, config.DatabaseFile))
	if err != nil {
		l.Fatal(err)
	}
	if err := errors.Join(lib.Verify(l.Context()), lib.Close()); err != nil {
		l.Fatal(err)
	}
}

// wantIndexed checks that a document stored last is found, and so that the index is whole too.
func (l *ledger) wantIndexed() {
	l.Helper()
	for _, d := range decode[[]struct{ Path string }](l.T, l.run("library", "list", "essay7.txt", "--json")) {
		check := decode[printedCheck](l.T, l.run("check", d.Path, "--no-community", "--json"))
		if share := *check.Submissions[0].Similarity; share != 1 {
			l.Errorf("%s is in the library but scores %.2f against it", d.Path, share)
		}
	}
}

func TestFiftyKillsLoseNothing(t *testing.T) {
	l, random := newLedger(newUser(t)), rand.New(rand.NewPCG(8, 3))
	var lasts [3]time.Duration // how long each command takes when left alone
	for kills := 0; kills < 50; {
		var stdout bytes.Buffer
		cmd, began := l.next(), time.Now()
		cmd.Stdout = &stdout
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		last, timer := &lasts[l.rounds%3], time.NewTimer(0)
		if *last > 0 {
			timer = time.AfterFunc(time.Duration(1.3*random.Float64()*float64(*last)), func() { _ = cmd.Process.Kill() })
		}
		err := cmd.Wait()
		switch timer.Stop(); {
		case err == nil:
			*last = time.Since(began)
		case cmd.ProcessState.ExitCode() == -1:
			kills++
			l.run("history", "list")
		default:
			t.Fatalf("%v: %v", cmd.Args, err)
		}
		l.note(stdout.String())
	}
	l.wantAllStored()
	l.wantIndexed()
	t.Logf("50 of %d runs killed; %d documents, %d publications and %d checks were reported, and all are stored",
		l.rounds, len(l.documents), len(l.published), len(l.checks))
}

func TestFullDiskLosesNothing(t *testing.T) {
	disk := t.TempDir()
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=16m"); err != nil {
		t.Skipf("a small disk needs root: %v", err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(disk, syscall.MNT_DETACH) })
	if err := testkit.Loopback(disk); err != nil {
		t.Fatal(err)
	}
	l := newLedger(user{t, disk})
	for failures := 0; failures < 6; {
		var stderr bytes.Buffer
		cmd := l.next()
		cmd.Stderr = &stderr
		output, err := cmd.Output()
		if err != nil {
			if failures++; cmd.ProcessState.ExitCode() != exitFailed || !strings.Contains(stderr.String(), "disk is full") {
				t.Fatalf("%v: %v: %s", cmd.Args, err, &stderr)
			}
		}
		if err == nil || cmd.Args[1] != "check" { // a check is shown even when it could not be stored
			l.note(string(output))
		}
	}
	if len(l.published) == 0 || len(l.checks) == 0 {
		t.Fatal("the disk was full before anything was stored")
	}
	l.wantAllStored()
	if err := syscall.Mount("tmpfs", disk, "tmpfs", syscall.MS_REMOUNT, "size=200m"); err != nil {
		t.Fatal(err)
	}
	l.wantIndexed()
}
