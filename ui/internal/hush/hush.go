// Package hush silences the standard log while the program's packages are initialized.
//
// Under the C locale, as in containers and services, Fyne logs an error as it is initialized,
// which every command would print. Go initializes packages in order of import path as their
// imports become ready, so this one, which needs only log, comes before Fyne's.
package hush

import (
	"io"
	"log"
	"os"
)

func init() { log.SetOutput(io.Discard) }

// End lets the log be heard again.
func End() { log.SetOutput(os.Stderr) }
