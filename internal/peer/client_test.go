package peer

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	manet "github.com/multiformats/go-multiaddr/net"

	"github.com/peerdetect/peerdetect/internal/config"
)

func (u *user) runsPeer() bool {
	_, held := u.local.Held()
	return held
}

func TestThePeerPassesBetweenAWindowAndServe(t *testing.T) {
	t.Parallel()
	for name, folder := range map[string]string{"short path": "", "path too long for a socket": strings.Repeat("pasta ", 30) + "é"} {
		t.Run(name, func(t *testing.T) {
			command := userAt(t, filepath.Join(t.TempDir(), folder)).found("Letras")
			address, window, server := command.info().Addrs[0], command.again(), command.again()
			ctx, closeWindow := context.WithCancel(t.Context())
			closed := make(chan error)
			go func() { closed <- window.Stay(ctx) }()
			command.Close()
			eventually(t, "the window taking over", window.runsPeer)

			stop := server.serve(Options{Relay: true})
			if status := must(command.again().Status(t.Context())); !status.Relay || window.runsPeer() {
				t.Errorf("serve did not take over: %+v", status)
			}
			window.admit("bia")
			stop()
			eventually(t, "the window taking over again", window.runsPeer)
			if now := window.info().Addrs[0]; !now.Equal(address) {
				t.Errorf("the address changed from %v to %v", address, now)
			}
			closeWindow()
			check(t, <-closed)
			if must(window.Status(t.Context())).Running {
				t.Error("a peer is left running")
			}
		})
	}
}

func TestExclusivelyStopsItsOwnPeerAndRefusesAnothers(t *testing.T) {
	t.Parallel()
	ana := newUser(t).found("Letras")
	other := ana.again()
	wantError(t, other.Exclusively(t.Context(), func() error { panic("ran beside a peer") }), "another PeerDetect")
	address := ana.info().Addrs[0]
	check(t, ana.Exclusively(t.Context(), func() error {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		if _, err := other.Members(ctx, other.group); err == nil || other.runsPeer() {
			t.Error("another process started the peer meanwhile")
		}
		return must(manet.Listen(address)).Close()
	}))
	ana.admit("bia")
}

func TestABusyPort(t *testing.T) {
	t.Parallel()
	ana := newUser(t).found("Letras")
	bia := ana.admit("bia")
	address, id := bia.info().Addrs[0], bia.publish("open", true)
	bia.Close()
	defer must(manet.Listen(address)).Close()

	// A port that the home drew is drawn again, and colleagues learn the new one.
	bia = bia.again()
	must(bia.Members(t.Context(), bia.group))
	ana.mustDownload(bia, id, "open")

	// One that the user chose is never shared or replaced.
	caio := newUser(t)
	check(t, caio.home.Set("network.listen", ana.info().Addrs[0].String()))
	wantError(t, caio.Serve(t.Context(), Options{}, nil), "network.listen")
}

func TestOnlyTheUserCanReadTheHomeOrCallItsPeer(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes")
	}
	ana := userAt(t, filepath.Join(t.TempDir(), "home")).found("Letras")
	paths := []string{filepath.Dir(string(must(os.ReadFile(ana.home.Path("peer.address")))))}
	check(t, filepath.WalkDir(ana.home.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type() != fs.ModeSocket {
			paths = append(paths, path)
		}
		return err
	}))
	for _, path := range paths {
		if mode := must(os.Stat(path)).Mode(); mode&0o077 != 0 {
			t.Errorf("%s has mode %v", path, mode)
		}
	}
}

func TestAHomeThatLostItsKeySaysSoAndCanStartOver(t *testing.T) {
	t.Parallel()
	ana := newUser(t).found("Letras")
	ana.Close()
	check(t, os.RemoveAll(ana.home.Path(config.KeysFolder)))
	ana = ana.again()
	_, err := ana.Members(t.Context(), ana.group)
	wantError(t, err, "restore it from a backup")
	must(ana.Leave(t.Context(), ana.group, false))
	ana.found("Letras").admit("bia")
}
