package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// attachConsole lets the build with a window, which Windows starts with no console, print to
// the one that it was started from. Output that is redirected stays so.
func attachConsole() {
	const parentProcess = ^uintptr(0)
	if attached, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("AttachConsole").Call(parentProcess); attached == 0 {
		return
	}
	for _, stream := range []**os.File{&os.Stdout, &os.Stderr} {
		if _, err := (*stream).Stat(); err == nil {
			continue
		}
		if console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0); err == nil {
			*stream = console
		}
	}
}
