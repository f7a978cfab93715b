// Package libreoffice lays an office file out on pages, where LibreOffice is installed.
package libreoffice

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/peerdetect/peerdetect/extract/internal/child"
	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/internal/message"
)

// patience covers making a profile and laying out a thesis on a slow machine.
const patience = 3 * time.Minute

// The reasons why there are no pages.
var (
	ErrAbsent = message.New("pages-need-libreoffice")
	ErrFailed = message.New("pages-not-laid-out")
)

// find looks on PATH, and where the installers for Windows and macOS put the program.
func find() (string, error) {
	places := []string{"soffice", "libreoffice", "/Applications/LibreOffice.app/Contents/MacOS/soffice"}
	if folder := os.Getenv("ProgramFiles"); folder != "" {
		places = append(places, filepath.Join(folder, "LibreOffice", "program", "soffice.exe"))
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", ErrAbsent
}

// ToPDF converts a file. LibreOffice runs with a profile of its own, in which macros and links are
// off, and in a folder that is then removed with all its temporary files.
func ToPDF(ctx context.Context, data []byte) (pdf []byte, err error) {
	program, err := find()
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "peerdetect-")
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, os.RemoveAll(folder)) }()
	proxy, err := deadEnd()
	if err != nil {
		return nil, err
	}
	defer proxy.Close()
	// The file has no extension, so that its content alone says what it is.
	input, profile := filepath.Join(folder, "document"), filepath.Join(folder, "profile")
	if err := errors.Join(os.WriteFile(input, data, 0o600), writeProfile(profile, proxy.Addr().String())); err != nil {
		return nil, err
	}
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(profile), "/")}
	cmd := exec.CommandContext(limited, program, "-env:UserInstallation="+address.String(), "--headless", "--norestore",
		"--convert-to", "pdf", "--outdir", folder, input)
	cmd.Env = append(os.Environ(), "TMPDIR="+folder, "TMP="+folder, "TEMP="+folder)
	cmd.SysProcAttr, cmd.Cancel = child.Attributes(), func() error { return killWithChildren(cmd.Process) }
	failed := cmd.Run()
	if info, err := os.Stat(input + ".pdf"); failed != nil || err != nil || info.Size() > rawfile.MaxSize {
		return nil, cmp.Or[error](ctx.Err(), ErrFailed)
	}
	return os.ReadFile(input + ".pdf")
}

// deadEnd is a proxy that hangs up on everyone, for any request that the other settings miss.
func deadEnd() (net.Listener, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_ = conn.Close() // nothing was read or written
		}
	}()
	return listener, nil
}

func writeProfile(folder, proxy string) error {
	const scripting, inet = "Office.Common/Security/Scripting", "Inet/Settings"
	host, port, err := net.SplitHostPort(proxy)
	if err != nil {
		return err
	}
	settings := [][3]string{
		{scripting, "DisableMacrosExecution", "true"}, {scripting, "MacroSecurityLevel", "3"},
		{scripting, "DisableActiveContent", "true"}, {scripting, "BlockUntrustedRefererLinks", "true"},
		{inet, "ooInetProxyType", "2"}, {inet, "ooInetNoProxy", ""},
	}
	for _, scheme := range []string{"HTTP", "HTTPS", "FTP"} {
		settings = append(settings, [3]string{inet, "ooInet" + scheme + "ProxyName", host}, [3]string{inet, "ooInet" + scheme + "ProxyPort", port})
	}
	file := []byte(`<?xml version="1.0" encoding="UTF-8"?><oor:items xmlns:oor="http://openoffice.org/2001/registry">`)
	for _, s := range settings {
		file = fmt.Appendf(file, `<item oor:path="/org.openoffice.%s"><prop oor:name="%s" oor:op="fuse"><value>%s</value></prop></item>`, s[0], s[1], s[2])
	}
	if err := os.MkdirAll(filepath.Join(folder, "user"), 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "user", "registrymodifications.xcu"), append(file, "</oor:items>"...), 0o600)
}
