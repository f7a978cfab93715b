package service

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/message"
)

// watchedFile holds a watchedState, so that a restart reads only what has changed. Without
// it the folder is published again, but for what the user has withdrawn.
const watchedFile = "watched.json"

// A Publisher is what a feed hands its documents to.
type Publisher interface {
	// Publish adds the documents at a path to the library, publishes them and returns their ids.
	// It calls unread for each file that it cannot read.
	Publish(ctx context.Context, path, key, community string, permission bool, unread func(path string, reason error)) ([]string, error)
	// Withdraw withdraws those of the documents that are published.
	Withdraw(ctx context.Context, community string, ids []string) error
}

// WatchFolder returns the chore that publishes node.watch_folder.
func WatchFolder(home config.Home, publisher Publisher, log *slog.Logger) Chore {
	return (&watchedFolder{home: home, publisher: publisher, log: log}).update
}

// watchedFolder keeps what is published in step with node.watch_folder. It polls, since
// network shares send no notifications.
type watchedFolder struct {
	home      config.Home
	publisher Publisher
	log       *slog.Logger
	seen      map[string]fileStamp // at the last poll
}

type fileStamp struct {
	Size     int64 `json:"size"`
	Modified int64 `json:"modified"` // Unix nanoseconds
}

type watchedState struct {
	Folder     string                  `json:"folder"`
	Key        string                  `json:"key"`
	Community  string                  `json:"community"`
	Permission bool                    `json:"permission,omitempty"`
	Files      map[string]watchedEntry `json:"files"` // by pathKey
	Stale      []string                `json:"stale"` // ids still to be withdrawn
}

type watchedEntry struct {
	fileStamp
	IDs []string `json:"ids"` // several for a zip; none for a file that cannot be read
}

func (w *watchedFolder) update(ctx context.Context) error {
	settings, err := w.home.Settings()
	if err != nil || settings.WatchFolder == "" {
		return err
	}
	if settings.WatchKey == "" {
		return message.New("watch-key-missing")
	}
	lock := flock.New(w.home.Path(watchedFile + ".lock"))
	if mine, err := lock.TryLock(); !mine {
		return err
	}
	defer lock.Close()
	earlier := w.seen
	if w.seen, err = stampsBelow(settings.WatchFolder); err != nil {
		return message.Wrap(err, "cannot-read-watched")
	}
	state := w.load(settings)
	if len(w.seen) == 0 && len(state.Files) > 1 { // as a share looks while it is not mounted
		w.seen = nil
		return message.New("watched-folder-empty")
	}
	changed, gone := false, maps.Clone(state.Files)
	for _, poll := range []map[string]fileStamp{earlier, w.seen} {
		for path := range poll {
			delete(gone, pathKey(path))
		}
	}
	for key, entry := range gone {
		if earlier != nil {
			state.Stale, changed = append(state.Stale, entry.IDs...), true
			delete(state.Files, key)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(w.seen)) {
		if stamp := w.seen[path]; stamp == earlier[path] && stamp != state.Files[pathKey(path)].fileStamp && err == nil {
			err, changed = w.publish(ctx, &state, path), true
		}
	}
	if err == nil && len(state.Stale) > 0 {
		err, changed = w.withdrawStale(ctx, &state), true
	}
	if !changed {
		return nil
	}
	return cmp.Or(err, state.write(w.home))
}

// pathKey stands for a path, which may hold the name of a student who is later erased.
func pathKey(path string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(path))) }

// readWatched also takes the state of the first release, which listed the paths themselves.
func readWatched(home config.Home) (state watchedState, err error) {
	data, err := os.ReadFile(home.Path(watchedFile))
	if err != nil {
		return state, err
	}
	err = json.Unmarshal(data, &state)
	for path, entry := range maps.Clone(state.Files) {
		if _, notKey := hex.DecodeString(path); notKey != nil || len(path) != 2*sha256.Size {
			delete(state.Files, path)
			state.Files[pathKey(path)] = entry
		}
	}
	return state, err
}

func (s watchedState) write(home config.Home) error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return config.WriteFile(home.Path(watchedFile), data)
}

// ForgetWatchedPaths rewrites the watched folder's state without the paths that the first
// release put in it.
func ForgetWatchedPaths(ctx context.Context, home config.Home) error {
	if _, err := os.Stat(home.Path(watchedFile)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	lock := flock.New(home.Path(watchedFile + ".lock"))
	if _, err := lock.TryLockContext(ctx, interval/30); err != nil {
		return err
	}
	defer lock.Close()
	state, err := readWatched(home)
	if err != nil {
		return os.Remove(home.Path(watchedFile)) // the watcher could not use it either
	}
	return state.write(home)
}

// load returns what was done so far. New settings start afresh, and withdraw nothing.
func (w *watchedFolder) load(s config.Settings) watchedState {
	state, err := readWatched(w.home)
	if err != nil || state.Files == nil ||
		state.Folder != s.WatchFolder || state.Key != s.WatchKey || state.Community != s.WatchCommunity || state.Permission != s.WatchPermission {
		return watchedState{Folder: s.WatchFolder, Key: s.WatchKey, Community: s.WatchCommunity, Permission: s.WatchPermission, Files: map[string]watchedEntry{}}
	}
	return state
}

func (w *watchedFolder) publish(ctx context.Context, state *watchedState, path string) error {
	ids, err := w.publisher.Publish(ctx, path, state.Key, state.Community, state.Permission, func(path string, reason error) {
		w.log.Warn("cannot read a watched file", "path", path, "reason", reason)
	})
	if err != nil {
		return err
	}
	entry := watchedEntry{fileStamp: w.seen[path], IDs: ids}
	for _, id := range ids {
		w.log.Info("published a watched file", "path", path, "id", id, "key", state.Key)
	}
	key := pathKey(path)
	state.Stale, state.Files[key] = append(state.Stale, state.Files[key].IDs...), entry
	return nil
}

// withdrawStale withdraws the documents of removed and replaced files, unless another file
// of the folder holds them too.
func (w *watchedFolder) withdrawStale(ctx context.Context, state *watchedState) error {
	for _, entry := range state.Files {
		state.Stale = slices.DeleteFunc(state.Stale, func(id string) bool { return slices.Contains(entry.IDs, id) })
	}
	if err := w.publisher.Withdraw(ctx, state.Community, state.Stale); err != nil {
		return err
	}
	for _, id := range state.Stale {
		w.log.Info("withdrew a document that left the watched folder", "id", id)
	}
	state.Stale = nil
	return nil
}

// stampsBelow lists a folder's files, but for hidden ones, which is what copies under way are.
func stampsBelow(folder string) (map[string]fileStamp, error) {
	stamps := map[string]fileStamp{}
	tree := os.DirFS(folder)
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(filepath.Base(name), ".")
		switch {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		}
		if info, err := fs.Stat(tree, name); err == nil && !hidden && info.Mode().IsRegular() {
			stamps[filepath.Join(folder, name)] = fileStamp{Size: info.Size(), Modified: info.ModTime().UnixNano()}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return stamps, nil
}
