package fetch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/peerdetect/peerdetect/internal/message"
)

// A request is the 32 bytes of a file's SHA-256. The answer is a status byte, a big-endian
// 64-bit length, and that many bytes of the file.
const (
	statusOK = iota
	statusNotShared
	statusQuota
)

const (
	maxDocumentSize = 256 << 20

	// Each stallChunk must pass within stallTime, so a peer that trickles is dropped like
	// one that stops, while a link of 32 kbit/s still works.
	stallChunk = 32 << 10
	stallTime  = 8 * time.Second
)

// The reasons for which an owner refuses a file.
var (
	ErrNotShared error = message.New("download-not-shared")
	ErrQuota     error = message.New("download-quota-reached")
)

// ErrStalled is returned when a download breaks off or makes no progress.
var ErrStalled error = message.New("download-stalled")

var errWrongBytes = message.New("download-wrong-bytes")

// Stream is a connection to a peer. A libp2p stream and a net.Conn both are one.
type Stream interface {
	io.ReadWriteCloser
	SetDeadline(time.Time) error
}

// Document asks the peer at the other end of s for the file whose SHA-256 is id, in hex,
// and returns it only if it has that hash. It closes s.
func Document(ctx context.Context, s Stream, id string) ([]byte, error) {
	defer s.Close()
	defer context.AfterFunc(ctx, func() { s.Close() })()
	want, err := hex.DecodeString(id)
	if err != nil || len(want) != sha256.Size {
		return nil, message.New("download-id-invalid", id)
	}
	data, err := requestDocument(s, want)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, err
	}
	if got := sha256.Sum256(data); !bytes.Equal(got[:], want) {
		return nil, errWrongBytes
	}
	return data, nil
}

func requestDocument(s Stream, id []byte) ([]byte, error) {
	var header [9]byte
	if _, err := (stallWriter{s}).Write(id); err != nil || stallRead(s, header[:]) != nil {
		return nil, ErrStalled
	}
	size := binary.BigEndian.Uint64(header[1:])
	switch {
	case header[0] == statusQuota:
		return nil, ErrQuota
	case header[0] != statusOK:
		return nil, ErrNotShared
	case size > maxDocumentSize:
		return nil, message.New("download-too-large", message.Number(maxDocumentSize>>20))
	}
	// Memory follows the bytes that arrive, not the length that was promised.
	var data []byte
	for len(data) < int(size) {
		done, n := len(data), min(stallChunk, int(size)-len(data))
		data = slices.Grow(data, n)[:done+n]
		if stallRead(s, data[done:]) != nil {
			return nil, ErrStalled
		}
	}
	return data, nil
}

// ServeDocument answers one request on s. Given the id asked for, open returns the file's
// size and a function that writes it, or else ErrQuota or another reason to refuse; the
// asker is told no reason but the quota. It closes s.
func ServeDocument(s Stream, open func(id string) (size int64, write func(io.Writer) error, err error)) error {
	defer s.Close()
	var id [sha256.Size]byte
	if err := stallRead(s, id[:]); err != nil {
		return err
	}
	size, write, refusal := open(hex.EncodeToString(id[:]))
	status := byte(statusOK)
	switch {
	case errors.Is(refusal, ErrQuota):
		status, size = statusQuota, 0
	case refusal != nil:
		status, size = statusNotShared, 0
	}
	w := stallWriter{s}
	if _, err := w.Write(binary.BigEndian.AppendUint64([]byte{status}, uint64(size))); err != nil || refusal != nil {
		return errors.Join(refusal, err)
	}
	return write(w)
}

func stallRead(s Stream, chunk []byte) error {
	if err := s.SetDeadline(time.Now().Add(stallTime)); err != nil {
		return err
	}
	_, err := io.ReadFull(s, chunk)
	return err
}

// stallWriter gives up on a reader that does not keep pace.
type stallWriter struct{ s Stream }

func (w stallWriter) Write(data []byte) (written int, err error) {
	for chunk := range slices.Chunk(data, stallChunk) {
		// A sender waits for whole flow-control windows, which take a slow reader many chunks to drain.
		if err := w.s.SetDeadline(time.Now().Add(8 * stallTime)); err != nil {
			return written, err
		}
		n, err := w.s.Write(chunk)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}
