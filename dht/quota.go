package dht

import "github.com/libp2p/go-libp2p/core/peer"

const (
	// memberShare is the fraction of the quota that one owner's records may take.
	memberShare = 4
	// memberMemory bounds one owner's short-lived records, which are held in memory.
	memberMemory = 16 << 20
)

// usage is the room that others' records take.
type usage struct {
	total    int64
	byOwner  map[peer.ID]int64
	fleeting map[peer.ID]int64
}

func (h *held) cost() int64 { return int64(h.Size + recordOverhead) }

func (h *holdings) isBulky(key string) bool { return h.bulky != nil && h.bulky(key) }

func (h *holdings) charge(entry *held, sign int64) {
	if entry == nil || entry.Owner == h.self {
		return
	}
	h.usage.total += sign * entry.cost()
	h.usage.byOwner[entry.Owner] += sign * entry.cost()
	if entry.fleeting {
		h.usage.fleeting[entry.Owner] += sign * entry.cost()
	}
}

// choose picks the newest version of each record, as long as its owner has room. Usage is
// read and written only under changing, so it can be tried out here and put back.
func (h *holdings) choose(records []Record) (chosen map[ID]*held, noRoom []ID) {
	chosen = map[ID]*held{}
	for _, record := range records {
		entry := &held{Header: record.Header(), fleeting: !record.isDurable(), record: &record}
		old := chosen[entry.ID]
		if old == nil {
			old = h.byID[entry.ID]
		}
		if old != nil && old.Seq >= entry.Seq {
			continue
		}
		h.replaceCharge(old, entry)
		// A version that takes no more room always fits: a withdrawal must get through.
		grows := old == nil || entry.Size > old.Size || entry.fleeting != old.fleeting
		if grows && h.exceeded(entry.Header) {
			h.replaceCharge(entry, old)
			noRoom = append(noRoom, entry.ID)
			continue
		}
		chosen[entry.ID] = entry
	}
	for id, entry := range chosen {
		h.replaceCharge(entry, h.byID[id])
	}
	return chosen, noRoom
}

func (h *holdings) replaceCharge(old, next *held) {
	h.charge(old, -1)
	h.charge(next, 1)
}

func (h *holdings) exceeded(by Header) bool {
	quota := h.quota
	if h.isBulky(by.Key) {
		quota -= quota / 8
	}
	return by.Owner != h.self && (h.usage.total > quota || h.usage.byOwner[by.Owner] > quota/memberShare ||
		h.usage.fleeting[by.Owner] > memberMemory)
}
