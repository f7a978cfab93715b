//go:build unix && !linux

package extract

import "syscall"

// childAttributes keeps Ctrl-C from reaching a child first, which would look like a crash.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}
