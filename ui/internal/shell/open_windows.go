package shell

import (
	"fyne.io/fyne/v2"
	"golang.org/x/sys/windows"
)

// showFile gives Windows the plain path: it does not find "Área de Trabalho" in a file address,
// where the accent is percent-encoded.
func showFile(_ fyne.App, path string) error {
	file, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return err
	}
	return windows.ShellExecute(0, nil, file, nil, nil, windows.SW_SHOWNORMAL)
}
