package similarity

import (
	"cmp"
	"math"
	"runtime"
	"slices"

	"github.com/peerdetect/peerdetect/internal/radix"
	"github.com/peerdetect/peerdetect/similarity/internal/cores"
)

// Index is an inverted index of fingerprints.
type Index interface {
	// Documents lists what is indexed. The caller does not change the list.
	Documents() []Indexed
	// Lookup takes sorted, distinct features. For each it returns the documents that have
	// it, once each, as places in Documents.
	Lookup(features []Feature) ([][]uint32, error)
}

// Indexed describes a document of an Index. An entry with no features is a vacant place.
type Indexed struct {
	Number   uint32 // what the owner of the index calls it
	Features int    // the length of its fingerprint
}

// StrongEvidence divides leads from near certainties; see Candidate.Evidence.
const StrongEvidence = 40.0

// Candidate is a document that may be a source of a text.
type Candidate struct {
	Document uint32 // its Indexed.Number

	// Evidence weighs the best stretch of the text: roughly the natural logarithm of how
	// much likelier its features are if it came from this document than by chance. Below
	// StrongEvidence the document is a lead, often only on the same subject, and worth
	// aligning where that is cheap. From StrongEvidence up, shared text is likely. A
	// verbatim run of 30 words always reaches it, unless only hapaxes are searched.
	Evidence float64

	// Spans are the parts of the text, in bytes and in order, that the fingerprint alone
	// shows to be copied or lightly edited. They can be shown as an estimate where the
	// document cannot be had. There are none for a lead or for a thorough rewording.
	Spans []Span

	// Stretches are the parts of the text that are worth aligning with the document, in order;
	// see [AlignWithin]. A short text is one stretch.
	Stretches []Span
}

// lookupWords is how many words of text are looked up at once. A class then reads each part
// of an index on disk once, and not once for each student, in bounded memory.
const lookupWords = 500_000

// Retrieve returns, for each of texts, the documents of index that may be its sources, the
// strongest first. Their number is not limited, and does not depend on the other texts. If
// the indexed features were keyed, key must be the function that keyed them; otherwise it is nil.
func Retrieve(texts []*Text, index Index, key func(Feature) Feature, o Options) ([][]Candidate, error) {
	s := search{index: index, collection: newCollection(index.Documents(), 1), set: fingerprintFeatures, key: key}
	if o.HapaxCandidates {
		s.set = stemFeatures
	}
	s.cuts = slices.Repeat([]weight{weightOf(leastEvidence(s.collection.documents, s.set))}, len(index.Documents()))
	candidates := make([][]Candidate, len(texts))
	if s.collection.documents == 0 {
		return candidates, nil
	}
	idle := make(chan *retriever, min(runtime.GOMAXPROCS(0), len(texts), 1+mostTallies/len(s.cuts)))
	for range cap(idle) {
		idle <- &retriever{search: s}
	}
	visit := func(i int, p *probes, lists [][]uint32) {
		r := <-idle
		candidates[i] = r.candidates(texts[i], p, lists)
		idle <- r
	}
	err := s.run(texts, func() visitor { return visit })
	return candidates, err
}

// mostTallies keeps the retrievers of all cores to about 50 MB, beyond the first.
const mostTallies = 1 << 20

// A retriever finds the candidates of one text after another. It has a little for each document of
// the index, which it makes once.
type retriever struct {
	search
	weigher   *weigher
	sieve     *sieve      // nil in a small collection
	estimates []*estimate // nil between texts
}

// A search holds what Retrieve needs for every text.
type search struct {
	index      Index
	collection *collection
	cuts       []weight
	set        featureSet
	key        func(Feature) Feature
}

// A visitor is given a text's number and features, and the documents that have each.
type visitor func(text int, p *probes, lists [][]uint32)

// run looks up the features of texts, and hands them to one visitor on each core.
func (s search) run(texts []*Text, newVisitor func() visitor) error {
	for first, end := 0, 0; first < len(texts); first = end {
		for words := 0; end < len(texts) && words < lookupWords; end++ {
			words += texts[end].Len()
		}
		if err := s.runAtOnce(texts[first:end], first, newVisitor); err != nil {
			return err
		}
	}
	return nil
}

func (s search) runAtOnce(texts []*Text, first int, newVisitor func() visitor) error {
	all := make([]*probes, len(texts))
	cores.Share(len(texts), func() func(int) {
		return func(i int) { all[i] = newProbes(texts[i], s.set, s.key) }
	})
	features, ranks := unionOf(all)
	found, err := s.index.Lookup(features)
	if err != nil {
		return err
	}
	cores.Share(len(texts), func() func(int) {
		visit := newVisitor()
		var lists [][]uint32
		return func(i int) {
			lists = lists[:0]
			for _, rank := range ranks[i] {
				lists = append(lists, found[rank])
			}
			visit(first+i, all[i], lists)
		}
	})
	return nil
}

// unionOf returns the features of all, sorted and distinct, and where each one's are among them.
func unionOf(all []*probes) (features []Feature, ranks [][]uint32) {
	total := 0
	for _, p := range all {
		total += len(p.features)
	}
	packed, rankOf := make([]uint64, 0, total), make([]uint32, total)
	for _, p := range all {
		ranks = append(ranks, rankOf[len(packed):][:len(p.features)])
		for _, f := range p.features {
			packed = append(packed, uint64(f)<<32|uint64(len(packed)))
		}
	}
	radix.SortByHigh(packed)
	for i, v := range packed {
		if i == 0 || v>>32 != packed[i-1]>>32 {
			features = append(features, Feature(v>>32))
		}
		rankOf[uint32(v)] = uint32(len(features) - 1)
	}
	return features, ranks
}

func (r *retriever) candidates(t *Text, p *probes, lists [][]uint32) []Candidate {
	if r.weigher == nil {
		r.weigher, r.estimates = newWeigher(r.collection), make([]*estimate, len(r.cuts))
		r.weigher.reset(r.cuts)
		if r.collection.documents >= manyDocuments && r.set != stemFeatures {
			r.sieve = newSieve(r.collection, leastEvidence(r.collection.documents, r.set))
		}
	}
	weighed := lists
	if r.sieve != nil {
		weighed = r.sieve.narrow(p, lists)
	}
	documents, estimates, leads := r.index.Documents(), r.estimates, r.weigher.score(t, p, lists, weighed)
	r.weigher.forget(weighed, r.cuts)
	if len(leads) == 0 {
		return nil
	}
	for _, l := range leads {
		if l.evidence >= StrongEvidence {
			estimates[l.place] = newEstimate(documents[l.place])
		}
	}
	estimateSpans(t, p, lists, estimates)
	var candidates []Candidate
	for _, l := range leads {
		c := Candidate{Document: documents[l.place].Number, Evidence: l.evidence}
		for _, words := range t.worthAligning(l.stretches) {
			c.Stretches = append(c.Stretches, t.span(words))
		}
		if e := estimates[l.place]; e != nil {
			e.finish(t)
			c.Spans, estimates[l.place] = e.spans, nil
		}
		candidates = append(candidates, c)
	}
	slices.SortFunc(candidates, func(a, b Candidate) int {
		return cmp.Or(cmp.Compare(b.Evidence, a.Evidence), cmp.Compare(a.Document, b.Document))
	})
	return candidates
}

// leastEvidence is the cut for a candidate. It rises with the number of documents, so that
// a larger collection does not yield more candidates by chance, and a small one, whose
// statistics say little, gives each document the benefit of the doubt.
func leastEvidence(documents int, set featureSet) float64 {
	least := 4 + 2*math.Log(float64(documents))
	if set == stemFeatures {
		least *= 0.6 // hapaxes carry about that much of the evidence
	}
	return min(least, StrongEvidence)
}
