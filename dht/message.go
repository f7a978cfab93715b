package dht

import (
	"math"

	"github.com/libp2p/go-libp2p/core/peer"

	"github.com/peerdetect/peerdetect/internal/wire"
)

// The messages of the records protocol. docs/records.md specifies them.

const (
	recordsProtocol = "/records/1.0.0"
	maxMessage      = MaxValue + 64<<10
	// batchBytes is how much one fetch or store carries, unless one record is larger.
	batchBytes = 1 << 20
	// inlineBytes is the size up to which a key's records come with the reply to a find.
	inlineBytes  = 8 << 10
	maxSurvey    = 64
	maxAddresses = 6
	maxAddress   = 256
)

type operation int

const (
	opFind    operation = iota + 1 // what do you hold under this key, and who is nearer?
	opCompare                      // only list what you hold under this key
	opFetch                        // send me these records
	opStore                        // keep these records
	opSurvey                       // for which of these keys do you hold the same?
)

// standing says how far a reply's view of a key can be relied on.
type standing int

const (
	passerBy standing = iota // not responsible for the key
	unsure                   // a replica that has only just come online
	replica
	cache // pulled the key lately, because it is in demand
)

// verdict is a node's answer to one record.
type verdict int

const (
	accepted verdict = iota // kept, or already held in this or a newer version
	forged
	expired
	futureDated
	notMember
	overQuota
	unwanted // refused by Config.Check
	verdicts
)

// stamp identifies one version of a record.
type stamp struct {
	id  ID
	seq uint64
}

// digest sums up a set of stamps. That of the empty set is all zeros.
type digest [16]byte

// summary stands for all that a node holds under a key.
type summary struct {
	key    string
	digest digest
}

// report is what every message says about its sender.
type report struct {
	load     int // requests handled in about the last minute
	capacity Capacity
}

type referral struct {
	id        peer.ID
	report    report
	hasReport bool
	addresses [][]byte
}

type request struct {
	op      operation
	sender  report
	key     string
	digest  digest // of what the sender holds under key
	ids     []ID
	records []Record
	survey  []summary
}

type reply struct {
	sender   report
	busy     bool // over the member's quota of requests; nothing else is filled in
	standing standing
	same     bool // the digests agree, so stamps is left out
	stamps   []stamp
	nearer   []referral
	records  []Record
	verdicts []verdict // one for each record of a store
	agreed   []bool    // one for each key of a survey
}

func (q *request) marshal() []byte {
	var w wire.Writer
	w.Int(int(q.op))
	q.sender.write(&w)
	w.Text(q.key)
	w.Fixed(q.digest[:])
	writeList(&w, q.ids, func(id *ID, w *wire.Writer) { w.Fixed(id[:]) })
	writeList(&w, q.records, (*Record).write)
	writeList(&w, q.survey, func(s *summary, w *wire.Writer) { w.Text(s.key); w.Fixed(s.digest[:]) })
	return w
}

func unmarshalRequest(data []byte) (*request, error) {
	r := wire.NewReader(data)
	q := &request{op: operation(r.Int(int(opSurvey)))}
	q.sender.read(r)
	q.key = r.Text(maxKey)
	r.Fixed(q.digest[:])
	q.ids = readList(r, r.Int(maxBatch), func(id *ID, r *wire.Reader) { r.Fixed(id[:]) })
	q.records = readList(r, r.Int(maxBatch), (*Record).read)
	q.survey = readList(r, r.Int(maxSurvey), func(s *summary, r *wire.Reader) { s.key = r.Text(maxKey); r.Fixed(s.digest[:]) })
	return q, r.Close()
}

// maxBatch is the most records that fit in batchBytes.
const maxBatch = batchBytes / recordOverhead

func (p *reply) marshal() []byte {
	var w wire.Writer
	p.sender.write(&w)
	w.Bool(p.busy)
	w.Int(int(p.standing))
	w.Bool(p.same)
	writeList(&w, p.stamps, func(s *stamp, w *wire.Writer) { w.Fixed(s.id[:]); w.Uint(s.seq) })
	writeList(&w, p.nearer, (*referral).write)
	writeList(&w, p.records, (*Record).write)
	writeList(&w, p.verdicts, func(v *verdict, w *wire.Writer) { w.Int(int(*v)) })
	writeList(&w, p.agreed, func(same *bool, w *wire.Writer) { w.Bool(*same) })
	return w
}

func unmarshalReply(data []byte) (*reply, error) {
	r := wire.NewReader(data)
	p := new(reply)
	p.sender.read(r)
	p.busy = r.Bool()
	p.standing = standing(r.Int(int(cache)))
	p.same = r.Bool()
	p.stamps = readList(r, r.Count(len(ID{})+1), func(s *stamp, r *wire.Reader) { r.Fixed(s.id[:]); s.seq = r.Uint() })
	p.nearer = readList(r, r.Int(bucketSize), (*referral).read)
	p.records = readList(r, r.Int(maxBatch), (*Record).read)
	p.verdicts = readList(r, r.Int(maxBatch), func(v *verdict, r *wire.Reader) { *v = verdict(r.Int(int(verdicts) - 1)) })
	p.agreed = readList(r, r.Int(maxSurvey), func(same *bool, r *wire.Reader) { *same = r.Bool() })
	return p, r.Close()
}

func (s *report) write(w *wire.Writer) {
	w.Int(s.load)
	w.Int(int(s.capacity))
}

func (s *report) read(r *wire.Reader) {
	s.load = r.Int(math.MaxInt32)
	s.capacity = Capacity(r.Int(int(Server)))
}

func (f *referral) write(w *wire.Writer) {
	w.Text(string(f.id))
	w.Bool(f.hasReport)
	f.report.write(w)
	writeList(w, f.addresses, func(a *[]byte, w *wire.Writer) { w.Bytes(*a) })
}

func (f *referral) read(r *wire.Reader) {
	f.id = peer.ID(r.Text(maxOwner))
	f.hasReport = r.Bool()
	f.report.read(r)
	f.addresses = readList(r, r.Int(maxAddresses), func(a *[]byte, r *wire.Reader) { *a = r.Bytes(maxAddress) })
}

func writeList[T any](w *wire.Writer, items []T, write func(*T, *wire.Writer)) {
	w.Int(len(items))
	for i := range items {
		write(&items[i], w)
	}
}

func readList[T any](r *wire.Reader, count int, read func(*T, *wire.Reader)) []T {
	items := make([]T, count)
	for i := range items {
		read(&items[i], r)
	}
	return items
}
