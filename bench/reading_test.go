//go:build linux

package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

func novelNames() []string { return []string{"domCasmurro", "helena", "memoriasBras"} }

// BenchmarkReadingNovels compares each novel's PDF with its own text file.
func BenchmarkReadingNovels(b *testing.B) {
	dir := testkit.Data(b, "pt-novels")
	b.ReportMetric(0, "ns/op")
	for _, novel := range novelNames() {
		_, out := timeProcess(b, dir, testkit.Binary(b), "--home", byWords(b, b.TempDir()), "compare", "--json", novel+".pdf", novel+".txt")
		var pair struct{ Similarity float64 }
		if err := json.Unmarshal(out, &pair); err != nil || pair.Similarity < 0.98 {
			b.Errorf("%s is %.4f similar to its text, want at least 0.98 (%v)", novel, pair.Similarity, err)
		}
		b.ReportMetric(100*pair.Similarity, novel+"-%")
	}
}

// BenchmarkReadingSpeed checks the novels, cut into 59 PDFs, against pdftotext only reading them.
func BenchmarkReadingSpeed(b *testing.B) {
	dir, pdftotext := b.TempDir(), testkit.Program(b, "pdftotext")
	for _, novel := range novelNames() {
		timeProcess(b, dir, testkit.Program(b, "qpdf"), "--warning-exit-0", "--split-pages=7", testkit.Data(b, "pt-novels", novel+".pdf"), novel+".pdf")
	}
	files := sortedFiles(b, dir)
	timeCheck(b, b.TempDir(), dir, files[0]) // fills the reader's cache
	var ours, theirs []processCost
	for range 7 {
		var sum processCost
		for _, file := range files {
			cost, _ := timeProcess(b, dir, pdftotext, file, "-")
			sum.wall, sum.cpu = sum.wall+cost.wall, sum.cpu+cost.cpu
		}
		cost, _ := timeCheck(b, b.TempDir(), dir, files...)
		ours, theirs = append(ours, cost), append(theirs, sum)
	}
	cost, peer := medianCost(ours), medianCost(theirs)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(files)), "files")
	b.ReportMetric(cost.wall.Seconds(), "wall-s")
	if cost.reportRatio(b, "pdftotext", peer); cost.wall > peer.wall*3/2 {
		b.Errorf("the check took %v and pdftotext %v, want at most 1.5 times as long", cost.wall, peer.wall)
	}
}

// BenchmarkReadingAClass checks 60 and then 600 different PDFs of 20 pages.
func BenchmarkReadingAClass(b *testing.B) {
	dir := b.TempDir()
	writePDFClass(b, dir, 600)
	files := sortedFiles(b, dir)
	timeCheck(b, b.TempDir(), dir, files[0]) // fills the reader's cache
	small, large := timeFamily(b, dir, files[:60]), timeFamily(b, dir, files)
	b.ReportMetric(0, "ns/op")
	for name, cost := range map[string]processCost{"60": small, "600": large} {
		b.ReportMetric(cost.wall.Seconds(), "wall-s-"+name)
		if b.ReportMetric(cost.megabytes, "peak-MB-"+name); cost.megabytes > 1000 {
			b.Errorf("%s PDFs took %.0f MB, want under 1 GB", name, cost.megabytes)
		}
	}
	large.reportRatio(b, "60", small)
}

// timeFamily runs a check, and samples the resident memory of it and its children together.
func timeFamily(b *testing.B, dir string, files []string) (cost processCost) {
	cmd := exec.CommandContext(b.Context(), testkit.Binary(b), append([]string{"--home", byWords(b, b.TempDir()), "check"}, files...)...)
	cmd.Dir = dir
	start := time.Now()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	ended, end := context.WithCancel(b.Context())
	var err error
	go func() { err = cmd.Wait(); end() }()
	for tick := time.Tick(50 * time.Millisecond); ended.Err() == nil; <-tick {
		cost.megabytes = max(cost.megabytes, residentMegabytes(strconv.Itoa(cmd.Process.Pid)))
	}
	if err != nil {
		b.Fatal(err)
	}
	cost.wall, cost.cpu = time.Since(start), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
	return cost
}

// residentMegabytes ignores errors: a process may end while it is looked at.
func residentMegabytes(pid string) float64 {
	var size, resident int
	statm, _ := os.ReadFile(filepath.Join("/proc", pid, "statm"))
	_, _ = fmt.Sscan(string(statm), &size, &resident)
	total := float64(resident*os.Getpagesize()) / (1 << 20)
	threads, _ := filepath.Glob(filepath.Join("/proc", pid, "task", "*", "children"))
	for _, thread := range threads {
		children, _ := os.ReadFile(thread)
		for child := range strings.FieldsSeq(string(children)) {
			total += residentMegabytes(child)
		}
	}
	return total
}
