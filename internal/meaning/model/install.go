package model

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/peerdetect/peerdetect/internal/meaning/encoder"
	"github.com/peerdetect/peerdetect/internal/message"
)

// A Step is a part of an installation.
type Step string

// The steps, in their order. Any may be left out.
const (
	Waiting     Step = "wait"     // for another installation to end
	Downloading Step = "download" // counted in megabytes
	Preparing   Step = "prepare"  // counted in tokens
)

// Progress is told how far a step is, from any goroutine. Total is 0 where it is not known.
type Progress func(step Step, done, total int)

var errWrongFile = &message.Message{Code: "model-wrong-file"}

// Install makes the model ready for Open, and reports whether there was anything to do. It takes
// the model from a folder that holds the compact form or the hub's two files, or from the hub if
// folder is empty. A download that is interrupted goes on at the next call.
func (s Store) Install(ctx context.Context, folder string, progress Progress) (bool, error) {
	if _, err := s.Find(); err == nil {
		return false, nil
	}
	installed, err := s.lockAndInstall(ctx, folder, progress)
	if err != nil {
		return false, message.Wrap(err, "model-not-installed")
	}
	return installed, nil
}

func (s Store) lockAndInstall(ctx context.Context, folder string, progress Progress) (bool, error) {
	if s.Dir == "" {
		return false, message.New("model-no-folder", FolderVariable)
	}
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return false, err
	}
	lock := flock.New(filepath.Join(s.Dir, "install.lock"))
	defer lock.Close()
	locked, err := lock.TryLock()
	if err == nil && !locked {
		progress(Waiting, 0, 0)
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		return false, err
	}
	if _, err := s.Find(); err == nil {
		return false, nil
	}

	if folder == "" {
		err = s.fromHub(ctx, progress)
	} else {
		err = s.fromFolder(ctx, folder, progress)
	}
	// A disk that the download has filled would stop the user's other work too.
	if err == nil || diskIsFull(err) {
		for _, file := range []File{s.Tokenizer, s.Weights} {
			_ = os.Remove(s.partial(file)) // there may be none
		}
	}
	return true, err
}

func diskIsFull(err error) bool {
	failed, ok := errors.AsType[*fs.PathError](err)
	return ok && message.Of(failed.Err).Code == "no-space-left"
}

// partial returns where a file is kept while it is being written.
func (s Store) partial(file File) string { return filepath.Join(s.Dir, file.Name+".part") }

func (s Store) fromFolder(ctx context.Context, folder string, progress Progress) error {
	compact := filepath.Join(folder, s.Compact.Name)
	tokenizer, weights := filepath.Join(folder, s.Tokenizer.Name), filepath.Join(folder, s.Weights.Name)
	compactErr := s.Compact.check(compact)
	if compactErr == nil {
		data, err := os.ReadFile(compact)
		if err != nil {
			return err
		}
		return s.save(data)
	}
	switch err := cmp.Or(s.Tokenizer.check(tokenizer), s.Weights.check(weights)); {
	case err == nil:
		return s.prepare(ctx, tokenizer, weights, progress)
	case !errors.Is(compactErr, fs.ErrNotExist):
		return compactErr
	case errors.Is(err, fs.ErrNotExist):
		return message.New("model-not-in-folder", folder, s.Compact.Name, s.Tokenizer.Name, s.Weights.Name)
	default:
		return err
	}
}

// check tells whether the file at path has the pinned content.
func (f File) check(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, io.LimitReader(file, f.Size+1)); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != f.SHA256 {
		return message.New("model-wrong-file", path)
	}
	return nil
}

func (s Store) prepare(ctx context.Context, tokenizerPath, weightsPath string, progress Progress) error {
	tokenizer, err := os.Open(tokenizerPath)
	if err != nil {
		return err
	}
	defer tokenizer.Close()
	weights, err := os.Open(weightsPath)
	if err != nil {
		return err
	}
	defer weights.Close()
	progress(Preparing, 0, 0)
	data, err := encoder.Prepare(ctx, tokenizer, weights, func(done, total int) { progress(Preparing, done, total) })
	if err != nil {
		return err
	}
	return s.save(data)
}

// save puts the compact form in place in one step. The temporary name is fixed, so that a killed
// installation's large file is used again and not left behind.
func (s Store) save(data []byte) error {
	partial := s.partial(s.Compact)
	file, err := os.Create(partial)
	if err != nil {
		return err
	}
	defer os.Remove(partial)
	_, err = file.Write(data)
	if err := cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(partial, filepath.Join(s.Dir, s.Compact.Name))
}
