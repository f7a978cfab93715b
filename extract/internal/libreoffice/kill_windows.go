package libreoffice

import (
	"os"
	"os/exec"
	"strconv"

	"github.com/peerdetect/peerdetect/extract/internal/child"
)

// killWithChildren ends the process's tree, since soffice only starts the real program.
func killWithChildren(p *os.Process) error {
	cmd := exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid))
	cmd.SysProcAttr = child.Attributes()
	return cmd.Run()
}
