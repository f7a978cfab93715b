package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/peerdetect/peerdetect/internal/message"
)

const (
	megabyte = 1_000_000
	// patience is how long the hub may send nothing.
	patience = 2 * time.Minute
)

func (s Store) fromHub(ctx context.Context, progress Progress) error {
	var before int64
	for _, file := range []File{s.Tokenizer, s.Weights} {
		tell := func(held int64) {
			progress(Downloading, Megabytes(before+held), Megabytes(s.DownloadSize()))
		}
		if err := s.download(ctx, file, tell); err != nil {
			return err
		}
		before += file.Size
	}
	return s.prepare(ctx, s.partial(s.Tokenizer), s.partial(s.Weights), progress)
}

// Megabytes rounds a size for showing.
func Megabytes(size int64) int { return int((size + megabyte/2) / megabyte) }

// download leaves the whole file, verified, at its partial path.
func (s Store) download(ctx context.Context, file File, tell func(held int64)) error {
	path := s.partial(file)
	address := strings.TrimRight(s.Hub, "/") + "/" + s.Name + "/resolve/" + s.Revision + "/" + file.Name
	earlier := sizeOf(path)
	// A broken connection is made again for as long as each one gets further.
	for held := earlier; held < file.Size; held = sizeOf(path) {
		tell(held)
		err := extend(ctx, address, path, file.Size, tell)
		switch _, local := errors.AsType[*fs.PathError](err); {
		case ctx.Err() != nil:
			return ctx.Err()
		case local:
			return err
		case sizeOf(path) <= held:
			return message.Wrap(cmp.Or(err, io.ErrUnexpectedEOF), "model-not-downloaded", hostOf(s.Hub))
		}
	}
	if err := file.check(path); !errors.Is(err, errWrongFile) {
		return err
	}
	if err := os.Remove(path); err != nil {
		return err
	}
	if earlier > 0 { // the fault may be in what was kept
		return s.download(ctx, file, tell)
	}
	return message.New("model-wrong-download", hostOf(s.Hub), file.Name)
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// hostOf names a hub without the password that its address may hold.
func hostOf(hub string) string {
	if address, err := url.Parse(hub); err == nil && address.Host != "" {
		return address.Host
	}
	return "HF_ENDPOINT"
}

// extend adds to the file at path what one request brings, up to size.
func extend(ctx context.Context, address, path string, size int64, tell func(held int64)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stalled := time.AfterFunc(patience, func() { cancel(context.DeadlineExceeded) })
	defer stalled.Stop()

	held := sizeOf(path)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, http.NoBody)
	if err != nil {
		return errors.Unwrap(err)
	}
	if held > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", held))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return errors.Unwrap(err) // without the long address
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusPartialContent:
	case http.StatusOK: // from the start, whatever was asked
		held = 0
	default:
		return message.New("model-hub-refused", message.Number(response.StatusCode))
	}

	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.NewOffsetWriter(file, held), io.TeeReader(io.LimitReader(response.Body, size-held), counter(func(n int) {
		stalled.Reset(patience)
		held += int64(n)
		tell(held)
	})))
	return cmp.Or(err, file.Close())
}

// A counter is told the length of what is written to it.
type counter func(int)

func (c counter) Write(data []byte) (int, error) {
	c(len(data))
	return len(data), nil
}
