package localcall

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/message"
)

// socketAddressFile holds the path of the local socket. The socket lies in a folder that only
// the user can enter: in the home or, where the home's path is too long for a socket or its
// file system has none, among the temporary files.
const (
	socketAddressFile = "peer.address"
	socketFolder      = "peer-socket-"
	socketName        = "s"
)

type localSocket struct {
	net.Listener
	home config.Home
}

// listenLocally is for the holder of the home's lock.
func listenLocally(home config.Home) (net.Listener, error) {
	removeSocket(home) // of a holder that was killed
	var failures error
	for _, parent := range []string{home.Dir, os.TempDir(), "/tmp"} {
		folder, err := os.MkdirTemp(parent, socketFolder)
		if err != nil {
			failures = errors.Join(failures, err)
			continue
		}
		path := filepath.Join(folder, socketName)
		listener, err := net.Listen("unix", path)
		if err != nil {
			failures = errors.Join(failures, err, os.Remove(folder))
			continue
		}
		socket := localSocket{Listener: listener, home: home}
		if err := os.WriteFile(home.Path(socketAddressFile), []byte(path), 0o600); err != nil {
			return nil, errors.Join(err, listener.Close(), os.Remove(folder))
		}
		return socket, nil
	}
	return nil, message.Wrap(failures, "no-local-socket")
}

func (s localSocket) Close() error {
	defer removeSocket(s.home)
	return s.Listener.Close()
}

// removeSocket clears the address, and the socket if it is dead: in a copy of a running
// home, the address is that of the original's.
func removeSocket(home config.Home) {
	address, _ := os.ReadFile(home.Path(socketAddressFile)) // there may be none
	os.Remove(home.Path(socketAddressFile))
	folder := filepath.Dir(string(address))
	if !strings.HasPrefix(filepath.Base(folder), socketFolder) {
		return
	}
	if conn, err := net.Dial("unix", string(address)); err == nil {
		conn.Close()
		return
	}
	os.Remove(filepath.Join(folder, socketName))
	os.Remove(folder)
}

// dialHolder connects to the process that holds the home's lock. With no such process, the
// address is a leftover and is not used.
func dialHolder(ctx context.Context, home config.Home) (net.Conn, error) {
	lock := flock.New(home.Path(peerLockFile))
	free, err := lock.TryRLock()
	if lock.Close(); free || err != nil {
		return nil, errors.Join(err, net.ErrClosed)
	}
	address, err := os.ReadFile(home.Path(socketAddressFile))
	if err != nil {
		return nil, err
	}
	return new(net.Dialer).DialContext(ctx, "unix", string(address))
}
