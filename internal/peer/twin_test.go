package peer

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/library/librarytest"
)

func TestBothComputersWithOneIdentitySaySo(t *testing.T) {
	t.Parallel()
	ana := newUser(t).found("Letras")
	bia := ana.admit("bia")
	ana.publish("thesis", true, 1, 2, 3)
	must(ana.Flush(t.Context(), ana.group))
	warned := func(u *user) bool {
		return must(storedStatus(t.Context(), u.home, u.lib)).Communities[0].Warning != nil
	}
	if warned(ana) {
		t.Error("a warning with one computer")
	}

	eventually(t, "ana storing the address of bia", func() bool { return len(must(ana.lib.Contacts(t.Context(), ana.group))) == 2 })
	dir := t.TempDir()
	check(t, librarytest.Restore(t.Context(), ana.lib, filepath.Join(dir, config.DatabaseFile)))
	check(t, os.CopyFS(filepath.Join(dir, config.KeysFolder), os.DirFS(ana.home.Path(config.KeysFolder))))
	spare := userAt(t, dir)
	spare.group = ana.group
	spare.serve(Options{})
	eventually(t, "both warning, though neither has published since", func() bool {
		for _, u := range []*user{ana, spare} {
			c := u.community()
			l := c.link(bia.peer().host.ID())
			c.mu.Lock()
			l.greeted = l.greeted.Add(-helloInterval)
			c.mu.Unlock()
		}
		return warned(ana) && warned(spare)
	})
	if warned(bia) {
		t.Error("a colleague is warned")
	}
}
