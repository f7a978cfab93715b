package child

import "syscall"

// Attributes ends a child with its parent. Its own process group keeps Ctrl-C from
// reaching it first, which would look like a crash on the file.
func Attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
