package web

import (
	"context"
	"time"

	"github.com/gofrs/flock"

	"github.com/peerdetect/peerdetect/internal/config"
)

// All of a home's processes share its providers' limits, so they agree by two lock files.
const (
	checkLockFile  = "check.lock" // shared by the running checks
	searchLockFile = "web.lock"   // held by the one that is searching
)

// MarkBusy keeps the home's helper from searching until the returned function is called.
func MarkBusy(home config.Home) (release func()) {
	lock := flock.New(home.Path(checkLockFile))
	_ = lock.RLock() // where there are no locks, Busy always says yes
	return func() { lock.Close() }
}

// Busy reports whether any process of the home runs a check. Calls must not overlap.
func Busy(home config.Home) bool {
	lock := flock.New(home.Path(checkLockFile))
	defer lock.Close()
	free, _ := lock.TryLock()
	return !free
}

// TakeTurn waits until no other check of the home is searching, calling waiting if one is.
func TakeTurn(ctx context.Context, home config.Home, waiting func()) (release func(), err error) {
	lock := flock.New(home.Path(searchLockFile))
	free, err := lock.TryLock()
	if err == nil && !free {
		waiting()
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	return func() { lock.Close() }, err
}
