// Package scratch lends SQLite a temporary file that is encrypted under a key held only in memory.
// Whatever a kill leaves of it, on whichever disk, nobody can read.
package scratch

import (
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"

	"modernc.org/sqlite/vfs"

	"github.com/peerdetect/peerdetect/internal/message"
)

// A File is read and written in the clear, and stored encrypted.
type File struct {
	stored *os.File
	cipher cipher.Block
	system *vfs.FS
	name   string // of that file system in SQLite
}

// New makes an empty file on the disk of a folder.
func New(dir string) (*File, error) {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // it never fails
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	stored, err := os.CreateTemp(dir, ".peerdetect-*")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(stored.Name()) // so that a kill leaves nothing; Windows allows it only in Close
	f := &File{stored: stored, cipher: block}
	if f.name, f.system, err = vfs.Register(fileSystem{f}); err != nil {
		return nil, errors.Join(err, stored.Close())
	}
	return f, nil
}

// Address is the URI by which SQLite opens the file as a database, with no journal on disk.
func (f *File) Address() string { return "file:scratch?vfs=" + f.name }

// Close deletes the file. SQLite must have closed it first.
func (f *File) Close() error {
	err := cmp.Or(f.system.Close(), f.stored.Close())
	_ = os.Remove(f.stored.Name()) // it may be gone already
	return err
}

// Size returns the file's length in bytes.
func (f *File) Size() (int64, error) {
	info, err := f.stored.Stat()
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// ReadAt implements io.ReaderAt.
func (f *File) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.stored.ReadAt(p, offset)
	f.crypt(p[:n], p[:n], offset)
	return n, err
}

// WriteAt implements io.WriterAt.
func (f *File) WriteAt(p []byte, offset int64) (int, error) {
	encrypted := make([]byte, len(p))
	f.crypt(encrypted, p, offset)
	return f.stored.WriteAt(encrypted, offset)
}

// crypt applies the part of one AES-CTR stream that starts at offset.
func (f *File) crypt(to, from []byte, offset int64) {
	var counter, skipped [aes.BlockSize]byte
	binary.BigEndian.PutUint64(counter[8:], uint64(offset/aes.BlockSize))
	stream := cipher.NewCTR(f.cipher, counter[:])
	stream.XORKeyStream(skipped[:], skipped[:offset%aes.BlockSize])
	stream.XORKeyStream(to, from)
}

// fileSystem is what SQLite sees: one database, which outlives each connection to it.
type fileSystem struct{ *File }

func (s fileSystem) Open(_ string, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	if flags&vfs.OpenMainDB == 0 {
		return nil, 0, fs.ErrInvalid
	}
	return s, flags, nil
}

func (s fileSystem) WriteAt(p []byte, offset int64) (int, error) {
	n, err := s.File.WriteAt(p, offset)
	if message.Of(errors.Unwrap(err)).FirstCode() == "no-space-left" {
		err = vfs.ErrFull
	}
	return n, err
}

func (s fileSystem) Truncate(size int64) error                 { return s.stored.Truncate(size) }
func (fileSystem) Sync(vfs.SyncFlag) error                     { return nil }
func (fileSystem) Close() error                                { return nil }
func (fileSystem) Delete(string, bool) error                   { return nil }
func (fileSystem) Access(string, vfs.AccessFlag) (bool, error) { return false, nil }
func (fileSystem) FullPathname(name string) (string, error)    { return name, nil }
