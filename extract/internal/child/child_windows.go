package child

import "syscall"

// Attributes gives a child no console window, and keeps Ctrl-C from reaching it first,
// which would look like a crash.
func Attributes() *syscall.SysProcAttr {
	const createNoWindow = 0x08000000
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP | createNoWindow}
}
