package bench

import (
	"os"
	"testing"

	"github.com/peerdetect/peerdetect/internal/config"
)

// byWords makes a home compare by words alone, as the programs that it is timed against do, and
// returns it. With PEERDETECT_BENCH_MEANING set, it keeps the default.
func byWords(b *testing.B, dir string) string {
	b.Helper()
	home, err := config.Open(dir)
	if err == nil && os.Getenv("PEERDETECT_BENCH_MEANING") == "" {
		err = home.Set("check.meaning", "false")
	}
	if err != nil {
		b.Fatal(err)
	}
	return dir
}
