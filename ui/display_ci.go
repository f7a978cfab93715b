//go:build ci

package ui

import "errors"

// Fyne's ci tag builds without cgo, and so without a way to show anything.
func findDisplay() error {
	return errors.New("there is no display to open the window on; in a terminal, try `peerdetect demo` or `peerdetect --help`")
}
