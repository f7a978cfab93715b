//go:build unix

package libreoffice

import (
	"os"
	"syscall"
)

// killWithChildren ends the process group, since soffice only starts the real program.
func killWithChildren(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGKILL) }
