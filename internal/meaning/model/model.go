// Package model finds the language model on this computer, and installs it.
package model

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/peerdetect/peerdetect/internal/meaning/encoder"
	"github.com/peerdetect/peerdetect/internal/message"
)

// FolderVariable names the environment variable that, when set, gives the model's only folder.
const FolderVariable = "PEERDETECT_MODEL"

// The two reasons why there is no model to use. Install cures both.
var (
	ErrAbsent  error = message.New("model-absent")
	ErrDamaged error = &message.Message{Code: "model-damaged"} // it comes with the file's path
)

// A File is one file of a model, with the only content that is accepted for it.
type File struct {
	Name   string
	Size   int64
	SHA256 string
}

// A Release is one revision of a model on its hub, and the compact form that is made from it.
type Release struct {
	Name, Revision, Licence     string
	Tokenizer, Weights, Compact File
}

// Pinned returns the model that this version uses.
func Pinned() Release {
	return Release{
		Name:      "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
		Revision:  "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
		Licence:   "Apache-2.0",
		Tokenizer: File{"tokenizer.json", 9_081_518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"},
		Weights:   File{"model.safetensors", 470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"},
		Compact:   File{"minilm-" + strconv.Itoa(encoder.Format) + ".model", 99_891_812, "2559a6a818df0b3b80cbba70d913c182c0ddaaeb243288324616d53ac6c5323c"},
	}
}

// DownloadSize returns how many bytes come from the hub.
func (r Release) DownloadSize() int64 { return r.Tokenizer.Size + r.Weights.Size }

// A Store says where a model is looked for, and where it comes from.
type Store struct {
	Release
	Bundled []string // the folders where a package may have put it
	Dir     string   // where Install puts it; empty if this user has no cache
	Hub     string
}

// Default returns the store of this program and user.
func Default() Store {
	s := Store{Release: Pinned(), Dir: os.Getenv(FolderVariable), Hub: cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co")}
	if s.Dir != "" {
		return s
	}
	if cache, err := os.UserCacheDir(); err == nil {
		s.Dir = filepath.Join(cache, "peerdetect", "model")
	}
	if program, err := os.Executable(); err == nil {
		dir := filepath.Dir(program)
		// As on Windows, on Linux and in a macOS app.
		s.Bundled = []string{dir, filepath.Join(dir, "..", "share", "peerdetect"), filepath.Join(dir, "..", "Resources")}
	}
	return s
}

// Open opens the installed model, which the caller closes. It never uses the network.
func (s Store) Open() (*encoder.Encoder, error) {
	e, _, err := s.open()
	return e, err
}

// Find returns the path of the model that Open would open, or Open's error.
func (s Store) Find() (string, error) {
	e, path, err := s.open()
	if err != nil {
		return "", err
	}
	return path, e.Close()
}

// open takes the first whole copy, so that a user can replace a package's damaged one.
func (s Store) open() (*encoder.Encoder, string, error) {
	failure := ErrAbsent
	for _, dir := range append([]string{s.Dir}, s.Bundled...) {
		if dir == "" {
			continue
		}
		path := filepath.Join(dir, s.Compact.Name)
		e, err := encoder.Open(path)
		switch {
		case err == nil:
			return e, path, nil
		case errors.Is(err, encoder.ErrDamaged):
			failure = message.New("model-damaged", path)
		case !errors.Is(err, fs.ErrNotExist):
			failure = message.Wrap(err, "model-not-read")
		}
	}
	return nil, "", failure
}
