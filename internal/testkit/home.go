package testkit

import (
	"errors"
	"time"

	"github.com/peerdetect/peerdetect/internal/config"
)

// Loopback creates the home at dir and keeps its peer on the loopback address.
func Loopback(dir string) error {
	home, err := config.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(home.Set("network.lan", "false"), home.Set("network.listen", "/ip4/127.0.0.1/tcp/0"))
}

// Eventually waits for a condition that another process brings about, and reports whether it
// came within a minute.
func Eventually(condition func() bool) bool {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if condition() {
			return true
		}
	}
	return false
}
