//go:build long

package ui_test

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/testkit"
)

// BenchmarkWindowStall reports the longest that the UI thread went without taking input, the
// drawing of a frame included, while someone uses the real window.
func BenchmarkWindowStall(b *testing.B) {
	b.Run("check", func(b *testing.B) {
		d := newDesktop(b)
		writeMoodleZip(b, d.path("essays.zip"), classOf(1000))
		u := d.open(d.newHome())
		u.click("Check files")
		u.choose(d.path("essays.zip"))
		u.see("Start the check")
		u.stall(b, "ms", func() {
			u.click("Start the check")
			u.see("50%")
			u.seeNo("Stop")
		})
	})
	b.Run("table", func(b *testing.B) {
		u := openChecked(b, classOf(1000))
		u.stall(b, "open-ms", func() {
			u.click("essays")
			u.see("0 of 1,000 reviewed")
		})
		u.stall(b, "use-ms", func() {
			u.repeat(10, "Next")
			u.repeat(1, "End")
			u.click("Student", "Main source", "Similarity", "Search by student or source")
			u.write("099")
			u.click("Show all", "What counts", "Count the bibliography", "Close")
		})
	})
	b.Run("documents", func(b *testing.B) {
		// 300 pages of 400 words, with a shared passage on each.
		var one, other strings.Builder
		for page := range uint64(300) {
			one.WriteString(prose(3*page, 250) + prose(3*page+1, 150))
			other.WriteString(prose(3*page+2, 250) + prose(3*page+1, 150))
		}
		u := openChecked(b, map[string]string{"One": one.String(), "Other": other.String()})
		u.click("essays")
		u.see("One")
		u.stall(b, "open-ms", func() {
			u.click("One")
			u.see("Exclude passage", "1")
		})
		u.stall(b, "use-ms", func() {
			u.repeat(10, "Right")
			u.repeat(10, "Next")
			u.repeat(1, "End")
			u.click("Exclude passage", "Count passage", "Exclude source", "Count source")
			u.see("Exclude source")
		})
	})
	b.Run("pages", benchmarkPaging)
}

// benchmarkPaging goes through every page of a 300-page PDF beside its source, and reports how
// much the window and its child processes grow after the first tenth.
func benchmarkPaging(b *testing.B) {
	d := newDesktop(b)
	var one, other []string
	for page := range uint64(300) {
		one = append(one, prose(3*page, 230)+prose(3*page+1, 150))
		other = append(other, prose(3*page+2, 250)+prose(3*page+1, 150))
	}
	writePDF(b, d.path("essays/One.pdf"), one...)
	writePDF(b, d.path("essays/Other.pdf"), other...)
	u := d.open(d.checkFolder())
	u.click("essays")
	u.see("One")
	u.stall(b, "open-ms", func() {
		u.click("One")
		u.see("Exclude passage", "Text", "of 300", "1")
	})
	pid, err := u.xdotool("getwindowpid", u.window)
	must(u, err)
	var early, costliest float64
	turn := func(pages int) {
		for range pages {
			before := u.threadTime(pid)
			u.repeat(1, "Right")
			costliest = max(costliest, u.threadTime(pid)-before)
		}
	}
	u.stall(b, "use-ms", func() {
		turn(30)
		if early = u.megabytes(pid); !testing.Short() {
			turn(269)
		}
		u.repeat(10, "Prior")
		u.repeat(1, "Home")
	})
	b.ReportMetric(costliest, "page-cpu-ms")
	b.ReportMetric(early, "MB")
	b.ReportMetric(u.megabytes(pid)-early, "grown-MB")
}

// threadTime returns the milliseconds of processor time that the UI thread has had. Unlike a stall,
// they do not depend on what else the machine is doing.
func (u *user) threadTime(pid string) float64 {
	times, err := os.ReadFile("/proc/" + pid + "/schedstat")
	must(u, err)
	nanoseconds, err := strconv.ParseFloat(strings.Fields(string(times))[0], 64)
	must(u, err)
	return nanoseconds / float64(time.Millisecond)
}

// megabytes returns the resident memory of the window and its child processes.
func (u *user) megabytes(pid string) (total float64) {
	sizes, err := exec.Command(testkit.Program(u, "ps"), "-o", "rss=", "--pid", pid, "--ppid", pid).Output()
	must(u, err)
	for size := range strings.FieldsSeq(string(sizes)) {
		kilobytes, err := strconv.ParseFloat(size, 64)
		must(u, err)
		total += kilobytes / 1024
	}
	return total
}

// openChecked opens a window on a home that holds a check of the essays.
func openChecked(tb testing.TB, essays map[string]string) *user {
	d := newDesktop(tb)
	home := d.newHome()
	writeMoodleZip(tb, d.path("essays.zip"), essays)
	e, err := engine.Open(tb.Context(), home)
	must(tb, err)
	_, err = e.Check(tb.Context(), engine.CheckRequest{Paths: []string{d.path("essays.zip")}}, progress.Watcher{})
	must(tb, err)
	must(tb, e.Close())
	u := d.open(home)
	u.see("essays")
	return u
}

func (u *user) stall(b *testing.B, unit string, use func()) {
	u.ask(question{Stall: true})
	use()
	u.see("*")
	b.ReportMetric(float64(u.ask(question{Stall: true}).Stall)/float64(time.Millisecond), unit)
	b.ReportMetric(0, "ns/op")
}

// repeat presses a key again and again, each time once the window has been drawn.
func (u *user) repeat(times int, key string) {
	for range times {
		u.press(key)
		u.see("*")
	}
}
