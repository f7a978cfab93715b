//go:build nogui

package main

import (
	"context"
	"errors"
)

func (a *app) openWindow(context.Context) error {
	return errors.New("this build has no window and uses no display; name a command, such as `peerdetect demo`")
}
