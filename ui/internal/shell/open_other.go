//go:build !windows

package shell

import (
	"net/url"

	"fyne.io/fyne/v2"
)

// showFile opens a file or folder in the program that the system has for it.
func showFile(app fyne.App, path string) error {
	return app.OpenURL(&url.URL{Scheme: "file", Path: path})
}
