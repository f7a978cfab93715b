package fetch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// owner answers one request with the promised size and whatever write sends.
func owner(size int, refusal error, write func(io.Writer) error) Stream {
	near, far := net.Pipe()
	go func() {
		_ = ServeDocument(far, func(string) (int64, func(io.Writer) error, error) { return int64(size), write, refusal })
	}()
	return near
}

// paced sends data in pieces, with a pause before each.
func paced(data []byte, piece int, pause time.Duration) func(io.Writer) error {
	return func(w io.Writer) error {
		for chunk := range slices.Chunk(data, piece) {
			time.Sleep(pause)
			if _, err := w.Write(chunk); err != nil {
				return err
			}
		}
		return nil
	}
}

func TestDocumentAcceptsOnlyTheFileInGoodTime(t *testing.T) {
	file := bytes.Repeat([]byte("peer"), 50_000)
	sum := sha256.Sum256(file)
	for name, c := range map[string]struct {
		size    int
		refusal error
		write   func(io.Writer) error
		want    error
	}{
		"a slow link":  {len(file), nil, paced(file, 5000, time.Second), nil},
		"wrong bytes":  {len(file), nil, paced(bytes.ToUpper(file), len(file), 0), errWrongBytes},
		"cut short":    {len(file), nil, paced(file[:100], 100, 0), ErrStalled},
		"a trickle":    {len(file), nil, paced(file, 1, time.Second), ErrStalled},
		"a stall":      {len(file), nil, paced(file, len(file), time.Minute), ErrStalled},
		"over quota":   {0, ErrQuota, nil, ErrQuota},
		"a disk fault": {0, errors.New("private detail"), nil, ErrNotShared},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				began := time.Now()
				got, err := Document(t.Context(), owner(c.size, c.refusal, c.write), hex.EncodeToString(sum[:]))
				if !errors.Is(err, c.want) || err == nil && !bytes.Equal(got, file) || err != nil && time.Since(began) > stallTime {
					t.Errorf("%d bytes and %v after %v, want %v", len(got), err, time.Since(began), c.want)
				}
				time.Sleep(time.Hour) // the owner ends
			})
		})
	}
}

func TestDocumentRefusesAnOversizedFileAndStopsWhenTold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		id, began := strings.Repeat("ab", sha256.Size), time.Now()
		silent := paced([]byte{0}, 1, time.Minute)
		if _, err := Document(t.Context(), owner(maxDocumentSize+1, nil, silent), id); err == nil || !strings.Contains(err.Error(), "larger than") {
			t.Errorf("an oversized file gave %v", err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := Document(ctx, owner(1, nil, silent), id); !errors.Is(err, context.DeadlineExceeded) || time.Since(began) > time.Second {
			t.Errorf("%v after %v", err, time.Since(began))
		}
		time.Sleep(time.Hour) // the owners end
	})
}
