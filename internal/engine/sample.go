package engine

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/peerdetect/peerdetect/assets"
	"github.com/peerdetect/peerdetect/internal/i18n"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
)

// Demo checks the fictional sample class against a library and a colleague's peer. The two
// homes are temporary, and their peers listen on loopback only.
func Demo(ctx context.Context, watcher progress.Watcher) (*result.Check, error) {
	dir, err := os.MkdirTemp("", "peerdetect-demo-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, assets.Sample); err != nil {
		return nil, err
	}
	colleague, err := openSampleHome(ctx, filepath.Join(dir, "colleague"), "Prof. Exemplo (fictional)")
	if err != nil {
		return nil, err
	}
	defer colleague.Close()
	professor, err := openSampleHome(ctx, filepath.Join(dir, "professor"), "Prof. Example (fictional)")
	if err != nil {
		return nil, err
	}
	defer professor.Close()
	sample := func(folder string) []string { return []string{filepath.Join(dir, "sample", folder)} }
	if err := introduce(ctx, colleague, professor); err != nil {
		return nil, err
	}
	_, err1 := colleague.Publish(ctx, PublishRequest{Paths: sample("colleague"), Key: "geografia@cidades@agua@rios"}, progress.Watcher{})
	_, err2 := professor.AddToLibrary(ctx, sample("library"), Labels{}, progress.Watcher{})
	if err := cmp.Or(err1, err2); err != nil {
		return nil, err
	}
	request := CheckRequest{Paths: sample("class"), Name: message.New("sample-class").Error()}
	check, err := professor.Check(ctx, request, progress.Watcher{Progress: watcher.Progress})
	if err != nil {
		return nil, err
	}
	// The temporary folder is about to go, so paths name the sample's own files.
	inSample := func(path string) string {
		return filepath.ToSlash(strings.TrimPrefix(path, dir+string(filepath.Separator)))
	}
	for _, s := range check.Submissions {
		for i := range s.Files {
			s.Files[i].Path = inSample(s.Files[i].Path)
		}
	}
	for _, source := range check.Sources {
		source.Location = inSample(source.Location)
	}
	return check, nil
}

func openSampleHome(ctx context.Context, dir, user string) (*Engine, error) {
	e, err := Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(e.home.Set("user.name", user), e.home.Set("network.lan", "false"),
		e.home.Set("network.listen", "/ip4/127.0.0.1/tcp/0")); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// introduce puts two homes in one community.
func introduce(ctx context.Context, founder, member *Engine) error {
	if _, err := founder.CreateCommunity(ctx, "Sample community", ""); err != nil {
		return err
	}
	token, err := founder.Invite(ctx, "", InviteTerms{})
	if err == nil {
		_, err = member.Join(ctx, token, "")
	}
	return err
}

// SampleCheck runs the Demo and keeps its result in this home's history.
func (e *Engine) SampleCheck(ctx context.Context, watcher progress.Watcher) (*result.Check, error) {
	settings, err := e.home.Settings()
	if err != nil {
		return nil, err
	}
	check, err := Demo(ctx, watcher)
	if err != nil {
		return nil, err
	}
	check.Name = i18n.New(settings.Language).Message(message.New("sample-class"))
	originals := map[string][]byte{}
	for _, s := range check.Submissions {
		for _, file := range s.Files {
			if originals[file.ID], err = assets.Sample.ReadFile(file.Path); err != nil {
				return nil, err
			}
		}
	}
	check.Revision = 0 // it was stored in another home
	return check, e.library.SaveCheck(ctx, library.CheckChange{Check: check, Original: func(id string) []byte { return originals[id] }})
}
