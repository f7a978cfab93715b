//go:build long

package catalog

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

const (
	churnHosts     = 30
	churnDocuments = 1000
	churnKeys      = 40
)

// expectAll has a newcomer, who holds nothing, find every document.
func (c *community) expectAll(when string, titles []string) {
	began := time.Now()
	newcomer := c.join()
	newcomer.expect(titles...)
	newcomer.kill()
	c.Logf("%s: all %d documents found in %v", when, len(titles), time.Since(began).Round(time.Millisecond))
}

// replicated reports whether every document is held by at least eight of the running homes.
func (c *community) replicated(documents int) bool {
	for k := range churnKeys {
		holders := 0
		for _, h := range c.running() {
			if len(h.fingerprintsHeld(churnKey(k))) == documents/churnKeys {
				holders++
			}
		}
		if holders < 8 {
			return false
		}
	}
	return true
}

func churnKey(k int) Key { return Key(fmt.Sprint("area@line@topic@subject ", k)) }

func TestNoDocumentIsLostToChurn(t *testing.T) {
	c := &community{TB: t}
	for range churnHosts {
		c.join()
	}
	var titles []string
	for k := range churnKeys {
		some := numbered(fmt.Sprint("key ", k, " document"), churnDocuments/churnKeys)
		c.homes[k%churnHosts].publish(churnKey(k), some...)
		titles = append(titles, some...)
	}
	for round := 1; round <= 3; round++ {
		running := c.running()
		for _, i := range rand.Perm(churnHosts)[:churnHosts*3/10] {
			running[i].kill()
		}
		c.expectAll(fmt.Sprint("after kill ", round), titles)
		for len(c.running()) < churnHosts {
			c.join()
		}
		c.eventually("each record has its replicas again", func() bool { return c.replicated(churnDocuments) })
	}

	running := c.running()
	for _, h := range running {
		h.kill()
	}
	c.pass(90 * day)
	for _, h := range running {
		h.start(c.running()...)
	}
	c.expectAll("after all were stopped for 90 days", titles)

	left, right := running[:churnHosts/2], running[churnHosts/2:]
	heal := c.partition(left, right)
	left[0].publish(novels, "left")
	right[0].publish(novels, "right")
	heal()
	for _, h := range []*home{left[1], right[1]} {
		c.eventually("both sides agree", func() bool { return h.sync(novels).Complete() && h.matches("left") && h.matches("right") })
	}
	c.expectAll("after a partition", append(titles, "left", "right"))
}
