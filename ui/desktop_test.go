package ui_test

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/i18n"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

// desktop is a 1366x768 X server with a window manager, and a user's folder.
type desktop struct {
	testing.TB
	folder   string
	env      []string
	pictures int
	program  string // the build of these tests that serves as the window
}

func newDesktop(tb testing.TB) *desktop {
	testkit.Program(tb, "xdotool")
	cache, err := os.UserCacheDir()
	must(tb, err)
	d := &desktop{TB: tb, folder: tb.TempDir()}
	d.program, err = os.Executable()
	must(tb, err)
	// In place of the system's programs, one that notes what it was asked to open.
	must(tb, os.Mkdir(d.path(".bin"), 0o700))
	must(tb, os.WriteFile(d.path(".bin/xdg-open"), []byte("#!/bin/sh\necho \"$1\" >>\"$HOME/.opened\"\n"), 0o700))
	d.env = append(os.Environ(), "HOME="+d.folder, "XDG_CONFIG_HOME="+d.path(".config"), "XDG_CACHE_HOME="+cache,
		"PATH="+d.path(".bin")+":"+os.Getenv("PATH"), "DBUS_SESSION_BUS_ADDRESS=unix:path="+d.path(".bus"),
		"XDG_CURRENT_DESKTOP=", "LC_ALL=C.UTF-8", "LANGUAGE=en", "FYNE_SCALE=1", "FYNE_DISABLE_DPI_DETECTION=1")
	display := d.service("Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset")
	d.env = append(d.env, "DISPLAY=:"+display)
	d.service("openbox", "--sm-disable", "--startup", "echo ready")
	return d
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func (d *desktop) path(name string) string { return filepath.Join(d.folder, name) }

// service runs a program until the test ends, and returns its first line.
func (d *desktop) service(name string, args ...string) string {
	cmd := exec.Command(testkit.Program(d, name), args...)
	cmd.Env = d.env
	out, err := cmd.StdoutPipe()
	must(d, err)
	must(d, cmd.Start())
	d.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
	first, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		d.Fatalf("%s did not start: %v", name, err)
	}
	return strings.TrimSpace(first)
}

func (d *desktop) xdotool(args ...string) (string, error) {
	cmd := exec.Command("xdotool", args...)
	cmd.Env = d.env
	out, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("xdotool %s: %w: %s", strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out)), err
}

// modelOffered is the file by which a home knows not to offer the language model again.
const modelOffered = "model-offered"

// newHome makes a home that stays on loopback, with settings as key, value, key, value.
func (d *desktop) newHome(settings ...string) string {
	dir := d.TempDir()
	must(d, testkit.Loopback(dir))
	writeText(d, filepath.Join(dir, modelOffered), "")
	for pair := range slices.Chunk(settings, 2) {
		must(d, config.Home{Dir: dir}.Set(pair[0], pair[1]))
	}
	return dir
}

// user is someone at one window. They name what they look for in English, whatever it speaks.
type user struct {
	*desktop
	*i18n.Translator
	window    string
	log       string
	questions io.WriteCloser
	answers   *json.Decoder
	process   *os.Process
	exited    chan error
	clicks    int
}

func (d *desktop) open(home string) *user {
	d.Helper()
	language, _ := config.Home{Dir: home}.Get("ui.language") // a broken home speaks English
	u := &user{desktop: d, Translator: i18n.New(cmp.Or(language, "en")), log: filepath.Join(d.TempDir(), "log"), exited: make(chan error, 1)}
	log, err := os.Create(u.log)
	must(d, err)
	defer log.Close()
	cmd := exec.Command(d.program)
	cmd.Env, cmd.Stderr = append(slices.Clone(d.env), homeVariable+"="+home), log
	u.questions, err = cmd.StdinPipe()
	must(d, err)
	answers, err := cmd.StdoutPipe()
	must(d, err)
	u.answers = json.NewDecoder(answers)
	must(d, cmd.Start())
	u.process = cmd.Process
	go func() {
		u.exited <- cmd.Wait()
		close(u.exited)
	}()
	d.Cleanup(func() {
		_ = cmd.Process.Kill()
		<-u.exited
	})
	u.until("the window", func() bool {
		u.window, err = d.xdotool("search", "--all", "--onlyvisible", "--pid", strconv.Itoa(cmd.Process.Pid), "--name", "^PeerDetect$")
		return err == nil
	})
	u.turnTo()
	return u
}

func (u *user) turnTo() { u.do("windowactivate", "--sync", u.window) }

func (u *user) do(args ...string) {
	u.Helper()
	_, err := u.xdotool(args...)
	must(u, err)
}

func (u *user) ask(q question) (a answer) {
	u.Helper()
	if json.NewEncoder(u.questions).Encode(q) != nil || u.answers.Decode(&a) != nil {
		u.Fatalf("the window has gone:\n%s", u.logged())
	}
	return a
}

func (u *user) logged() string {
	log, _ := os.ReadFile(u.log)
	return string(log)
}

func (u *user) until(what string, condition func() bool) {
	u.Helper()
	if testkit.Eventually(condition) {
		return
	}
	var shown []shownText
	if u.window != "" {
		shown = u.ask(question{}).Texts
	}
	u.Fatalf("waited in vain for %s; the window shows %v and logged:\n%s", what, shown, u.logged())
}

// inTheirLanguage translates one of the window's texts, with any counts in it, and leaves others.
func (u *user) inTheirLanguage(english string) string {
	var counts []any
	format := regexp.MustCompile(`\d+`).ReplaceAllStringFunc(strings.ReplaceAll(english, "%", "%%"), func(digits string) string {
		n, _ := strconv.Atoi(digits)
		counts = append(counts, n)
		return "%d"
	})
	// Small numbers read alike in both languages, so only a translation makes the two differ.
	if ones := slices.Repeat([]any{1}, len(counts)); u.T(format, ones...) != fmt.Sprintf(format, ones...) {
		return u.T(format, counts...)
	}
	return english
}

// find returns a text that is the wanted one or, where that ends in *, starts with it.
func (u *user) find(wanted string) (shownText, bool) {
	start, partial := strings.CutSuffix(wanted, "*")
	start = u.inTheirLanguage(start)
	texts := u.ask(question{}).Texts
	i := slices.IndexFunc(texts, func(t shownText) bool { return t.Text == start || partial && strings.HasPrefix(t.Text, start) })
	if i < 0 {
		return shownText{}, false
	}
	return texts[i], true
}

// see waits until each text is shown and has stopped moving, and returns the last.
func (u *user) see(texts ...string) (last shownText) {
	u.Helper()
	for _, text := range texts {
		last = shownText{}
		u.until(strconv.Quote(text), func() bool {
			before := last
			last, _ = u.find(text)
			return last.Text != "" && last == before
		})
	}
	return last
}

func (u *user) seeNo(text string) {
	u.Helper()
	u.until(strconv.Quote(text)+" to go", func() bool {
		_, shown := u.find(text)
		return !shown
	})
}

// click clicks each text in turn.
func (u *user) click(texts ...string) {
	u.Helper()
	for _, text := range texts {
		at := u.see(text)
		u.clickAt(at.X, at.Y, "1")
	}
}

func (u *user) clickAt(x, y int, button string) {
	u.clicks++
	u.do("mousemove", "--window", u.window, strconv.Itoa(x), strconv.Itoa(y), "click", button)
}

func (u *user) press(keys ...string) { u.do(append([]string{"key"}, keys...)...) }

// write types a text, and presses Enter if it ends with a new line.
func (u *user) write(text string) {
	text, enter := strings.CutSuffix(text, "\n")
	if u.do("type", "--delay", "4", "--", text); enter {
		u.press("Return")
	}
}

// choose answers the dialog that picks files by typing a path.
func (u *user) choose(path string) {
	u.Helper()
	u.see("Choose this whole folder")
	u.chooseTyped(path)
}

func (u *user) chooseFolder(path string) {
	u.Helper()
	u.see("Open the folder, and choose it.")
	u.chooseTyped(path)
}

func (u *user) chooseTyped(path string) {
	u.Helper()
	u.write(path)
	u.see(path)
	u.click("Choose")
}

// quit ends the program as a user does, and requires that it has nothing to complain of.
func (u *user) quit() {
	u.Helper()
	u.turnTo()
	u.press("ctrl+q")
	u.ends()
}

func (u *user) ends() {
	u.Helper()
	select {
	case err := <-u.exited:
		if log := u.logged(); err != nil || strings.Contains(log, "DATA RACE") || strings.Contains(log, "Fyne error") {
			u.Fatalf("the window ended with %v and logged:\n%s", err, log)
		}
	case <-time.After(time.Minute):
		must(u, u.process.Signal(syscall.SIGQUIT)) // which logs what each goroutine waits for
		<-u.exited
		u.Fatalf("the window did not end; it logged:\n%s", u.logged())
	}
}

// shot waits for the texts, and then for the window to be drawn, and takes its picture.
func (u *user) shot(name string, texts ...string) {
	u.Helper()
	u.see(texts...)
	if folder := os.Getenv("PEERDETECT_PICTURES"); folder != "" {
		u.pictures++
		u.picture(filepath.Join(folder, fmt.Sprintf("%s-%02d-%s.png", filepath.Base(u.Name()), u.pictures, name)))
	}
}

func (u *user) picture(path string) {
	u.do("mousemove", "--window", u.window, "48", "540")
	u.see("*")
	take := exec.Command(testkit.Program(u, "import"), "-silent", "-window", u.window, "-strip", path)
	take.Env = u.env
	must(u, take.Run())
}
