package submission

import (
	"archive/zip"
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/peerdetect/peerdetect/extract/rawfile"
	"github.com/peerdetect/peerdetect/extract/reason"
	"github.com/peerdetect/peerdetect/internal/message"
)

// A spool is one temporary file that holds the archives found inside archives, since a zip
// cannot be read as a stream and a class of them may not fit in memory.
type spool struct {
	file *os.File
	size int64
}

func (s *spool) Close() error {
	err := s.file.Close()
	_ = os.Remove(s.file.Name()) // already gone, except on Windows
	return err
}

// unpack returns the content of an entry that starts like a zip, and nil for any other.
func (c *collector) unpack(entry *zip.File) (io.ReaderAt, error) {
	r, err := entry.Open()
	if err != nil {
		return nil, reason.ErrDamaged
	}
	defer r.Close()
	content := bufio.NewReader(r)
	if magic, _ := content.Peek(2); string(magic) != rawfile.ZipMagic[:2] {
		return nil, nil
	}
	if c.spool == nil {
		file, err := os.CreateTemp("", "peerdetect-*")
		if err != nil {
			return nil, noRoom(err)
		}
		_ = os.Remove(file.Name()) // where an open file can be removed, a kill leaves nothing
		c.spool = &spool{file: file}
		c.batch.opened = append(c.batch.opened, c.spool)
	}
	start := c.spool.size
	for err == nil && c.ctx.Err() == nil {
		var n int64
		n, err = io.CopyN(c.spool.file, content, 4<<20)
		c.spool.size += n
	}
	var onDisk *fs.PathError
	switch {
	case errors.Is(err, io.EOF):
		return io.NewSectionReader(c.spool.file, start, c.spool.size-start), nil
	case errors.As(err, &onDisk):
		return nil, noRoom(err)
	}
	return nil, reason.ErrBadArchive
}

func noRoom(err error) error {
	return message.Wrap(err, "archive-not-unpacked")
}
