package dht

import (
	"bytes"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestDamagedMessagesAreRefusedOrReadWhole(t *testing.T) {
	record := Record{Key: "key", Name: "name", Owner: "owner", Seq: 7, Issued: time.UnixMilli(1), Expires: time.UnixMilli(2), Value: []byte("value")}
	asked := (&request{op: opStore, key: "key", ids: []ID{{1}}, records: []Record{record}, survey: []summary{{"key", digest{1}}}}).marshal()
	answered := (&reply{
		standing: cache, stamps: []stamp{{ID{1}, 7}}, records: []Record{record}, verdicts: []verdict{overQuota}, agreed: []bool{true},
		nearer: []referral{{id: "peer", hasReport: true, report: report{9, Server}, addresses: [][]byte{{4}}}},
	}).marshal()
	for _, c := range []struct {
		message []byte
		reread  func([]byte) ([]byte, error)
	}{
		{asked, func(data []byte) ([]byte, error) { q, err := unmarshalRequest(data); return q.marshal(), err }},
		{answered, func(data []byte) ([]byte, error) { p, err := unmarshalReply(data); return p.marshal(), err }},
	} {
		if again, err := c.reread(c.message); err != nil || !bytes.Equal(again, c.message) {
			t.Errorf("%x came back as %x, %v", c.message, again, err)
		}
		for cut := range c.message {
			if _, err := c.reread(c.message[:cut]); err == nil {
				t.Errorf("the first %d bytes of %x were taken for a message", cut, c.message)
			}
		}
		rapid.Check(t, func(t *rapid.T) {
			damaged := bytes.Clone(c.message)
			damaged[rapid.IntRange(0, len(damaged)-1).Draw(t, "place")] = rapid.Byte().Draw(t, "byte")
			if again, err := c.reread(damaged); err == nil && len(again) > len(damaged) {
				t.Fatalf("%x grew to %x", damaged, again)
			}
		})
	}
}
