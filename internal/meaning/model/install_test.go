package model

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/meaning/encoder"
	"github.com/peerdetect/peerdetect/internal/message"
)

const (
	tokenizerName, weightsName, compactName = "tokenizer.json", "model.safetensors", "made-up.model"
)

// A hub serves a made-up model of six tokens and no layers.
type hub struct {
	files map[string][]byte
	// answer, if set, may answer a request for the weights in the hub's place.
	answer func(w http.ResponseWriter, r *http.Request) bool

	mu       sync.Mutex
	requests []string // the name and range of each
}

func (h *hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	folder, name := path.Split(r.URL.Path)
	if folder == "/made/up/resolve/r1/" { // as the real hub does
		http.Redirect(w, r, "/stored/"+name, http.StatusFound)
		return
	}
	h.mu.Lock()
	h.requests = append(h.requests, strings.TrimSpace(name+" "+r.Header.Get("Range")))
	h.mu.Unlock()
	switch {
	case folder != "/stored/":
		http.NotFound(w, r)
	case name != weightsName || h.answer == nil || !h.answer(w, r):
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(h.files[name]))
	}
}

func (h *hub) expect(t *testing.T, requests ...string) {
	t.Helper()
	h.mu.Lock()
	defer h.mu.Unlock()
	if !slices.Equal(h.requests, requests) {
		t.Errorf("the hub was asked for %q, want %q", h.requests, requests)
	}
}

// cutShort sends the first bytes of the weights, and breaks the connection.
func (h *hub) cutShort(w http.ResponseWriter, size int) {
	w.Header().Set("Content-Length", fmt.Sprint(len(h.files[weightsName])))
	_, _ = w.Write(h.files[weightsName][:size])
}

func madeUpWeights() []byte {
	values := make([]float32, 128*encoder.Width)
	for i := range values {
		values[i] = float32(i%97) / 97
	}
	var entries []string
	for _, name := range []string{"word_embeddings.weight", "position_embeddings.weight", "token_type_embeddings.weight", "LayerNorm.weight", "LayerNorm.bias"} {
		entries = append(entries, fmt.Sprintf(`"embeddings.%s":{"data_offsets":[0,%d]}`, name, 4*len(values)))
	}
	index := "{" + strings.Join(entries, ",") + "}"
	data, _ := binary.Append(append(binary.LittleEndian.AppendUint64(nil, uint64(len(index))), index...), binary.LittleEndian, values)
	return data
}

func setUp(t *testing.T) (Store, *hub) {
	t.Helper()
	tokenizer := []byte(`{"model":{"vocab":[["<s>",0],["<pad>",0],["</s>",0],["<unk>",0],["▁",-1],["a",-2]]}}`)
	weights := madeUpWeights()
	compact, err := encoder.Prepare(t.Context(), bytes.NewReader(tokenizer), bytes.NewReader(weights), func(int, int) {})
	check(t, err)
	h := &hub{files: map[string][]byte{tokenizerName: tokenizer, weightsName: weights, compactName: compact}}
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	pin := func(name string) File {
		return File{name, int64(len(h.files[name])), fmt.Sprintf("%x", sha256.Sum256(h.files[name]))}
	}
	return Store{
		Release: Release{Name: "made/up", Revision: "r1", Tokenizer: pin(tokenizerName), Weights: pin(weightsName), Compact: pin(compactName)},
		Dir:     filepath.Join(t.TempDir(), "model"), Hub: server.URL + "/",
	}, h
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func quietly(Step, int, int) {}

func (h *hub) folder(t *testing.T, names ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range names {
		check(t, os.WriteFile(filepath.Join(dir, name), h.files[name], 0o600))
	}
	return dir
}

func expectFiles(t *testing.T, s Store, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(s.Dir)
	check(t, err)
	var names []string
	for _, entry := range entries {
		if entry.Name() != "install.lock" {
			names = append(names, entry.Name())
		}
	}
	if !slices.Equal(names, want) {
		t.Errorf("the folder holds %q, want %q", names, want)
	}
}

func expectInstall(t *testing.T, s Store, folder string) {
	t.Helper()
	if installed, err := s.Install(t.Context(), folder, quietly); err != nil || !installed {
		t.Fatalf("installed: %v, %v", installed, err)
	}
	path, err := s.Find()
	check(t, err)
	check(t, s.Compact.check(path))
	expectFiles(t, s, compactName)
}

func expectFailure(t *testing.T, s Store, folder, code string) {
	t.Helper()
	if _, err := s.Install(t.Context(), folder, quietly); !errors.Is(message.Of(err), &message.Message{Code: code}) {
		t.Fatalf("got %v, want %s", err, code)
	}
	if _, err := s.Open(); !errors.Is(err, ErrAbsent) {
		t.Fatalf("after the failure: %v", err)
	}
}

func TestInstallsFromTheHubOnce(t *testing.T) {
	s, h := setUp(t)
	expectInstall(t, s, "")
	if installed, err := s.Install(t.Context(), "", quietly); installed || err != nil {
		t.Errorf("the second time: %v, %v", installed, err)
	}
	h.expect(t, tokenizerName, weightsName)
}

func TestBrokenConnectionIsMadeAgain(t *testing.T) {
	s, h := setUp(t)
	h.answer = func(w http.ResponseWriter, r *http.Request) bool {
		first := r.Header.Get("Range") == ""
		if first {
			h.cutShort(w, 5000)
		}
		return first
	}
	expectInstall(t, s, "")
	h.expect(t, tokenizerName, weightsName, weightsName+" bytes=5000-")
}

func TestHubThatAlwaysBreaksIsGivenUpAndResumedLater(t *testing.T) {
	s, h := setUp(t)
	h.answer = func(w http.ResponseWriter, _ *http.Request) bool { h.cutShort(w, 5000); return true }
	expectFailure(t, s, "", "model-not-downloaded")
	working, second := setUp(t)
	s.Hub = working.Hub
	expectInstall(t, s, "")
	second.expect(t, weightsName+" bytes=5000-")
}

func TestWhatWasKeptIsNotTrusted(t *testing.T) {
	for _, size := range []int{5000, 1 << 20} {
		s, _ := setUp(t)
		check(t, os.Mkdir(s.Dir, 0o700))
		check(t, os.WriteFile(s.partial(s.Weights), make([]byte, size), 0o600))
		expectInstall(t, s, "")
	}
}

func TestHubThatIgnoresRanges(t *testing.T) {
	s, h := setUp(t)
	check(t, os.Mkdir(s.Dir, 0o700))
	check(t, os.WriteFile(s.partial(s.Weights), h.files[weightsName][:5000], 0o600))
	h.answer = func(_ http.ResponseWriter, r *http.Request) bool { r.Header.Del("Range"); return false }
	expectInstall(t, s, "")
	h.expect(t, tokenizerName, weightsName+" bytes=5000-")
}

func TestWrongOrEndlessDownloadIsThrownAway(t *testing.T) {
	s, h := setUp(t)
	h.answer = func(w http.ResponseWriter, _ *http.Request) bool {
		for {
			if _, err := w.Write(make([]byte, 1<<16)); err != nil {
				return true
			}
		}
	}
	expectFailure(t, s, "", "model-wrong-download")
	expectFiles(t, s, tokenizerName+".part")
}

func TestRefusal(t *testing.T) {
	s, _ := setUp(t)
	s.Revision = "r2"
	expectFailure(t, s, "", "model-hub-refused")
}

func TestFullDiskIsEmptiedAgain(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	for _, name := range []string{weightsName, compactName} {
		s, _ := setUp(t)
		check(t, os.Mkdir(s.Dir, 0o700))
		check(t, os.Symlink("/dev/full", filepath.Join(s.Dir, name+".part")))
		if _, err := s.Install(t.Context(), "", quietly); err == nil || !strings.Contains(err.Error(), "no space left on the disk") {
			t.Errorf("writing %s: %v", name, err)
		}
		expectFiles(t, s)
		expectInstall(t, s, "")
	}
}

func TestStoppedInstallKeepsItsDownload(t *testing.T) {
	s, h := setUp(t)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := s.Install(ctx, "", func(step Step, _, _ int) {
		if step == Preparing {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	expectInstall(t, s, "")
	h.expect(t, tokenizerName, weightsName)
}

func TestSecondInstallWaitsForTheFirst(t *testing.T) {
	s, h := setUp(t)
	asked, waiting := make(chan struct{}), make(chan struct{})
	h.answer = func(http.ResponseWriter, *http.Request) bool { close(asked); <-waiting; return false }
	var second sync.WaitGroup
	second.Go(func() {
		<-asked
		installed, err := s.Install(t.Context(), "", func(Step, int, int) { close(waiting) })
		if installed || err != nil {
			t.Errorf("the second: %v, %v", installed, err)
		}
	})
	expectInstall(t, s, "")
	second.Wait()
	h.expect(t, tokenizerName, weightsName)
}

func TestInstallsFromAFolder(t *testing.T) {
	for _, names := range [][]string{{compactName}, {tokenizerName, weightsName}} {
		s, h := setUp(t)
		expectFailure(t, s, h.folder(t, names[1:]...), "model-not-in-folder")
		whole, last := h.folder(t, names...), h.files[names[len(names)-1]]
		last[len(last)-1]++
		expectFailure(t, s, h.folder(t, names...), "model-wrong-file")
		expectInstall(t, s, whole)
		h.expect(t)
	}
}

func TestBundledModelNeedsNoInstall(t *testing.T) {
	s, h := setUp(t)
	s.Bundled = []string{t.TempDir(), h.folder(t, compactName)}
	if installed, err := s.Install(t.Context(), "", quietly); installed || err != nil {
		t.Errorf("installed: %v, %v", installed, err)
	}
	h.expect(t)
}

func TestDamageIsFoundAndMended(t *testing.T) {
	damages := map[string]func([]byte) []byte{
		"empty":     func([]byte) []byte { return nil },
		"cut":       func(data []byte) []byte { return data[:len(data)-1] },
		"longer":    func(data []byte) []byte { return append(data, 0) },
		"header":    func(data []byte) []byte { data[22]++; return data },
		"a vector":  func(data []byte) []byte { data[len(data)/2]++; return data },
		"not model": func([]byte) []byte { return madeUpWeights() },
	}
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			for _, bundled := range []bool{false, true} {
				s, h := setUp(t)
				h.files[compactName] = damage(h.files[compactName])
				if dir := h.folder(t, compactName); bundled {
					s.Bundled = []string{dir}
				} else {
					s.Dir = dir
				}
				if _, err := s.Open(); !errors.Is(err, ErrDamaged) {
					t.Fatal(err)
				}
				expectInstall(t, s, "")
			}
		})
	}
}

func TestEnvironmentChoosesHubAndFolder(t *testing.T) {
	t.Setenv("HF_ENDPOINT", "http://127.0.0.1:1")
	t.Setenv(FolderVariable, "elsewhere")
	if s := Default(); s.Hub != "http://127.0.0.1:1" || s.Dir != "elsewhere" || s.Bundled != nil {
		t.Errorf("got %+v", s)
	}
}

// The installed model was prepared by this machine's kernels, and the pin by another's.
func TestInstalledModelIsThePinnedOne(t *testing.T) {
	s := Default()
	path, err := s.Find()
	if errors.Is(err, ErrAbsent) {
		t.Skip("the language model is not installed; `make model` fetches it")
	}
	check(t, err)
	check(t, s.Compact.check(path))
	if size := sizeOf(path); size != s.Compact.Size || size > 100*megabyte {
		t.Errorf("it takes %d bytes; %d are pinned, and a package may grow by 100 MB", size, s.Compact.Size)
	}
}
