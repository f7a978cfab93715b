//go:build unix && !linux

package child

import "syscall"

// Attributes keeps Ctrl-C from reaching a child first, which would look like a crash.
func Attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}
