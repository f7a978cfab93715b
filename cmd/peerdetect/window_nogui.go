//go:build nogui

package main

import "context"

func (a *app) openWindow(context.Context) error {
	return usagef("this build has no window; name a command, such as `peerdetect demo`")
}
