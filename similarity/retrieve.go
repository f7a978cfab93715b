package similarity

import (
	"cmp"
	"math"
	"slices"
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
}

// Retrieve returns the documents of index that may be sources of t, the strongest first.
// Their number is not limited. If the indexed features were keyed, key must be the function
// that keyed them; otherwise it is nil.
func Retrieve(t *Text, index Index, key func(Feature) Feature, o Options) ([]Candidate, error) {
	documents := index.Documents()
	c := newCollection(documents, 1)
	if c.documents == 0 {
		return nil, nil
	}
	set := fingerprintFeatures
	if o.HapaxCandidates {
		set = stemFeatures
	}
	p := newProbes(t, set, key)
	lists, err := index.Lookup(p.features)
	if err != nil {
		return nil, err
	}
	var candidates []Candidate
	var places []uint32
	least := leastEvidence(c.documents, set)
	newWeigher(c).weigh(t, p, lists, func(place uint32, evidence float32) {
		if evidence >= least {
			candidates = append(candidates, Candidate{Document: documents[place].Number, Evidence: float64(evidence)})
			places = append(places, place)
		}
	})
	estimates := make([]*estimate, len(documents))
	for i, place := range places {
		if candidates[i].Evidence >= StrongEvidence {
			estimates[place] = &estimate{}
		}
	}
	estimateSpans(t, p, lists, estimates)
	for i, place := range places {
		if e := estimates[place]; e != nil {
			candidates[i].Spans = e.spans
		}
	}
	slices.SortFunc(candidates, func(a, b Candidate) int {
		return cmp.Or(cmp.Compare(b.Evidence, a.Evidence), cmp.Compare(a.Document, b.Document))
	})
	return candidates, nil
}

// leastEvidence is the cut for a candidate. It rises with the number of documents, so that
// a larger collection does not yield more candidates by chance, and a small one, whose
// statistics say little, gives each document the benefit of the doubt.
func leastEvidence(documents int, set featureSet) float32 {
	least := 4 + 2*math.Log(float64(documents))
	if set == stemFeatures {
		least *= 0.6 // hapaxes carry about that much of the evidence
	}
	return float32(min(least, StrongEvidence))
}
