//go:build long

package peer_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/engine"
)

// madeUpEssay has 300 words of a vocabulary in which a few are common and most are rare.
func madeUpEssay(random *rand.Rand) []byte {
	var text strings.Builder
	ranks := rand.NewZipf(random, 1.1, 3, 50000)
	for range 300 {
		for n := ranks.Uint64() + 70; n > 0; n /= 70 {
			text.WriteString("bcdfgjlmnprtvz"[n%70/5:][:1] + "aeiou"[n%5:][:1])
		}
		text.WriteByte(' ')
	}
	return []byte(text.String())
}

func TestASecondCheckMovesAlmostNothing(t *testing.T) {
	c, folder, random := newColleagues(t), t.TempDir(), rand.New(rand.NewPCG(1, 2))
	for i := range 10000 {
		c.must(os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".txt")), madeUpEssay(random), 0o600))
	}
	c.publish(c.owner, folder)
	moved := func(linger time.Duration) int {
		sent, received := c.tapped(func(checker *engine.Engine) {
			c.check(checker, filepath.Join(folder, "7.txt"))
			time.Sleep(linger)
		})
		return len(sent) + received
	}
	// The second stays connected for long enough to count the upkeep that a meeting sets off.
	first, second := moved(0), moved(5*time.Second)
	if t.Logf("first check %d bytes, second %d: %.2f%%", first, second, 100*float64(second)/float64(first)); second*100 >= first {
		t.Error("want under 1%")
	}
}
