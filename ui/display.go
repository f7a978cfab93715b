//go:build !ci

package ui

import (
	"errors"
	"io"
	"log"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// findDisplay opens and closes a hidden window. Left to find out by itself, the toolkit panics
// where there is no display and waits for ever where there is no OpenGL.
func findDisplay() (err error) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard) // GLFW logs the cause in its own terms, and panics at the next call
	err = errors.New("there is no display to open the window on; in a terminal, try `peerdetect demo` or `peerdetect --help`")
	defer func() { _ = recover() }()
	if glfw.Init() != nil {
		return err
	}
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ContextVersionMajor, 2)
	err = errors.New("the window needs OpenGL 2, which this display lacks; update the graphics driver, or use the commands (`peerdetect --help`)")
	trial, failure := glfw.CreateWindow(1, 1, shell.ProgramName, nil, nil)
	if failure != nil {
		return err
	}
	trial.Destroy()
	return nil
}
