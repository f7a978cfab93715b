package index

import "encoding/binary"

// A block holds the postings of all features that start with the same bits, in order.
// Each feature is written as unsigned varints:
//
//	gap<<1     place                   when one document has it
//	gap<<1|1   length  place gap...    when several do; length is in bytes
//
// The first gap counts from the lowest feature that the block could hold. Most features
// belong to one document, and the length lets a reader step over the lists it does not want.

// A posting says that a document has a feature: feature<<32 | the document's place in its segment.
type posting uint64

func newPosting(feature, place uint32) posting { return posting(feature)<<32 | posting(place) }
func (p posting) feature() uint32              { return uint32(p >> 32) }
func (p posting) place() uint32                { return uint32(p) }

// encodeBlock appends sorted postings, none with a feature below floor.
func encodeBlock(block []byte, floor uint32, postings []posting) []byte {
	var list []byte
	for len(postings) > 0 {
		feature, n := postings[0].feature(), 1
		for n < len(postings) && postings[n].feature() == feature {
			n++
		}
		head := uint64(feature-floor) << 1
		if n == 1 {
			block = binary.AppendUvarint(block, head)
			block = binary.AppendUvarint(block, uint64(postings[0].place()))
		} else {
			list = list[:0]
			var last uint32
			for _, p := range postings[:n] {
				list = binary.AppendUvarint(list, uint64(p.place()-last))
				last = p.place()
			}
			block = binary.AppendUvarint(block, head|1)
			block = binary.AppendUvarint(block, uint64(len(list)))
			block = append(block, list...)
		}
		floor, postings = feature, postings[n:]
	}
	return block
}

// A blockReader steps through the features of a block.
type blockReader struct {
	rest      []byte
	documents int // in the segment; a place beyond them means damage
	feature   uint32
	list      []byte // the current feature's places, still encoded
	err       error
}

func (r *blockReader) next() bool {
	if len(r.rest) == 0 || r.err != nil {
		return false
	}
	head, n := binary.Uvarint(r.rest)
	if n <= 0 {
		r.err = ErrDamaged
		return false
	}
	rest := r.rest[n:]
	length, n := binary.Uvarint(rest)
	if n <= 0 || head&1 == 1 && length > uint64(len(rest)-n) {
		r.err = ErrDamaged
		return false
	}
	if head&1 == 1 {
		rest, n = rest[n:], int(length)
	}
	r.feature += uint32(head >> 1)
	r.list, r.rest = rest[:n], rest[n:]
	return true
}

// appendPlaces appends the current feature's places, each raised by offset.
func (r *blockReader) appendPlaces(places []uint32, offset uint32) []uint32 {
	var place uint64
	documents := uint64(r.documents)
	for list := r.list; len(list) > 0; {
		gap, n := uint64(list[0]), 1
		if gap >= 0x80 { // the long lists, which take the time, have gaps of one byte
			gap, n = binary.Uvarint(list)
		}
		if n <= 0 || gap >= documents-place {
			r.err = ErrDamaged
			break
		}
		place += gap
		places, list = append(places, offset+uint32(place)), list[n:]
	}
	return places
}

// appendPostings appends all that is left of the block.
func (r *blockReader) appendPostings(postings []posting) []posting {
	places := make([]uint32, 0, 64)
	for r.next() {
		places = r.appendPlaces(places[:0], 0)
		for _, place := range places {
			postings = append(postings, newPosting(r.feature, place))
		}
	}
	return postings
}
