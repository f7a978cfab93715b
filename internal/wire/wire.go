// Package wire reads and writes the fields that records and their messages are made of:
// unsigned varints, and byte strings that start with their length.
package wire

import (
	"encoding/binary"
	"errors"
)

// ErrMalformed is returned for bytes that are cut short, too long or out of bounds.
var ErrMalformed = errors.New("malformed message")

// Writer collects fields.
type Writer []byte

// Uint appends a varint.
func (w *Writer) Uint(v uint64) { *w = binary.AppendUvarint(*w, v) }

// Int appends a count or a size, which must not be negative.
func (w *Writer) Int(v int) { w.Uint(uint64(v)) }

// Bool appends 0 or 1.
func (w *Writer) Bool(v bool) {
	if v {
		w.Uint(1)
	} else {
		w.Uint(0)
	}
}

// Fixed appends bytes whose length the reader knows.
func (w *Writer) Fixed(b []byte) { *w = append(*w, b...) }

// Bytes appends a length and the bytes.
func (w *Writer) Bytes(b []byte) { w.Int(len(b)); w.Fixed(b) }

// Text appends a length and the string.
func (w *Writer) Text(s string) { w.Int(len(s)); *w = append(*w, s...) }

// Reader takes fields from untrusted bytes. After a fault every field reads as zero, and
// Close reports it.
type Reader struct {
	rest   []byte
	broken bool
}

// NewReader returns a Reader of data. The byte strings that it returns point into data.
func NewReader(data []byte) *Reader { return &Reader{rest: data} }

func (r *Reader) fail() { r.rest, r.broken = nil, true }

// Uint reads a varint.
func (r *Reader) Uint() uint64 {
	v, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return v
}

// Int reads a number that may not exceed limit.
func (r *Reader) Int(limit int) int {
	v := r.Uint()
	if v > uint64(limit) {
		r.fail()
		return 0
	}
	return int(v)
}

// Count reads the length of a list whose items take at least itemSize bytes each, so that a
// short message cannot ask for a large allocation.
func (r *Reader) Count(itemSize int) int { return r.Int(len(r.rest) / itemSize) }

// Bool reads 0 or 1.
func (r *Reader) Bool() bool { return r.Int(1) == 1 }

// Fixed fills into.
func (r *Reader) Fixed(into []byte) { copy(into, r.take(len(into))) }

// Bytes reads a byte string of at most limit bytes.
func (r *Reader) Bytes(limit int) []byte { return r.take(r.Int(limit)) }

// Text reads a string of at most limit bytes.
func (r *Reader) Text(limit int) string { return string(r.Bytes(limit)) }

func (r *Reader) take(size int) []byte {
	if size > len(r.rest) {
		r.fail()
		return nil
	}
	taken := r.rest[:size:size]
	r.rest = r.rest[size:]
	return taken
}

// Close returns ErrMalformed unless every field was whole and nothing is left over.
func (r *Reader) Close() error {
	if r.broken || len(r.rest) > 0 {
		return ErrMalformed
	}
	return nil
}
