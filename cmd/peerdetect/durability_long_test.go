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
	"runtime"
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

// smallDisk mounts a disk that only this test and its commands see. The test's thread moves to a
// mount namespace of its own and ends with it, so no mount outlives the test.
func smallDisk(t *testing.T, size string) string {
	disk := t.TempDir()
	runtime.LockOSThread()
	if err := syscall.Unshare(syscall.CLONE_NEWNS); err != nil {
		t.Skipf("a small disk needs root: %v", err)
	}
	if err := syscall.Mount("", "/", "", syscall.MS_REC|syscall.MS_PRIVATE, ""); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size="+size); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(disk, syscall.MNT_DETACH) })
	return disk
}

// fill leaves so many bytes free on a disk, and returns the file that takes the rest.
func fill(t *testing.T, disk string, free int64) string {
	filler := filepath.Join(disk, "filler")
	if err := os.WriteFile(filler, make([]byte, 32<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("the disk is not full: %v", err)
	}
	info, err := os.Stat(filler)
	if err == nil {
		err = os.Truncate(filler, info.Size()-free)
	}
	if err != nil {
		t.Fatal(err)
	}
	return filler
}

func (u user) wantFullDisk(args ...string) string {
	u.Helper()
	out, err := u.command(args...).CombinedOutput()
	if err == nil || !strings.Contains(string(out), "disk is full") {
		u.Fatalf("%v: %v: %s", args, err, out)
	}
	return string(out)
}

const largeHome = "testdata/stored/format-1-large"

func TestAHomeOnAFullDiskIsReadAndBackedUp(t *testing.T) {
	t.Setenv("PEERDETECT_PASSPHRASE", "fictional")
	u := user{t, smallDisk(t, "16m")}
	unzip(t, filepath.Join(largeHome, "home.zip"), u.home)
	u.run("library", "reindex")
	history, documents := u.run("history", "list"), u.run("library", "list")
	fill(t, u.home, 0)
	u.wantFullDisk("library", "add", filepath.Join(largeHome, "copies.zip"))
	u.wantFullDisk("backup", filepath.Join(u.home, "backup.age"))
	if u.run("history", "list") != history || u.run("library", "list") != documents {
		t.Error("the home does not read as it did")
	}
	file, spare := filepath.Join(t.TempDir(), "backup.age"), newUser(t)
	u.run("backup", file)
	spare.run("restore", file)
	wantWhole(spare, largeHome)
}

func TestAMigrationWithoutRoomChangesNothing(t *testing.T) {
	u := user{t, smallDisk(t, "16m")}
	unzip(t, filepath.Join(largeHome, "home.zip"), u.home)
	database := filepath.Join(u.home, config.DatabaseFile)
	before, _ := os.ReadFile(database)
	for _, free := range []int{0, len(before) / 2, len(before) + 100_000} { // the last has room for the copy alone
		filler := fill(t, u.home, int64(free))
		out := u.wantFullDisk("history", "list")
		after, _ := os.ReadFile(database)
		if copies, _ := filepath.Glob(database + ".before*"); !strings.Contains(out, "must upgrade") || !bytes.Equal(before, after) || len(copies) > 0 {
			t.Errorf("with %d bytes free: %s; changed: %v; left: %v", free, out, !bytes.Equal(before, after), copies)
		}
		if err := os.Remove(filler); err != nil {
			t.Fatal(err)
		}
	}
	wantWhole(u, largeHome)
}

// The library's own test kills between statements; these kills also fall inside them.
func TestKillsDuringAMigrationAndARebuildLoseNothing(t *testing.T) {
	const kills = 20
	var lasts time.Duration
	for i := range kills + 1 {
		u := user{t, t.TempDir()}
		unzip(t, filepath.Join(largeHome, "home.zip"), u.home)
		cmd, began := u.command("library", "reindex"), time.Now()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		if i > 0 {
			time.AfterFunc(lasts*time.Duration(i)/kills, func() { _ = cmd.Process.Kill() })
		}
		if _ = cmd.Wait(); i == 0 {
			lasts = time.Since(began)
		}
		wantWhole(u, largeHome)
		if copies, _ := filepath.Glob(filepath.Join(u.home, "*.before*")); len(copies) > 0 {
			t.Errorf("%v is left", copies)
		}
	}
}

func TestFullDiskLosesNothing(t *testing.T) {
	disk := smallDisk(t, "16m")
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
