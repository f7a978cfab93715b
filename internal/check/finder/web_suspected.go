package finder

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/check"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/result"
)

// splitSuspected tells the addresses from the files among the sources that the professor named.
func splitSuspected(suspected []string) (addresses, files []string) {
	for _, name := range suspected {
		address, _, _ := strings.Cut(strings.TrimSpace(name), "#")
		switch lower := strings.ToLower(address); {
		case strings.HasPrefix(lower, "http://"), strings.HasPrefix(lower, "https://"):
			addresses = append(addresses, address)
		case strings.HasPrefix(lower, "www."): // as a browser shows it
			addresses = append(addresses, "https://"+address)
		default:
			files = append(files, name)
		}
	}
	return addresses, files
}

// compareSuspectedFiles compares the class with the files that the professor named, and returns
// those that it could not read.
func (r webSearch) compareSuspectedFiles(ctx context.Context) (unread []result.Unverified) {
	_, files := splitSuspected(r.Asked.Suspected)
	for _, path := range files {
		source, err := r.ReadFile(ctx, path)
		if err == nil {
			err = r.Compare(ctx, check.Whole(r.All()), source)
		}
		if err != nil {
			unread = append(unread, result.Unverified{Title: filepath.Base(path), Location: path, Reason: message.Of(err)})
		}
	}
	return unread
}

// withSuspected adds what became of the suspected sources to the stage's outcome. They alone do
// not make it complete, which would read as if the web had been searched.
func (r webSearch) withSuspected(stage result.Stage, unreadFiles []result.Unverified) result.Stage {
	if len(r.Asked.Suspected) == 0 {
		return stage
	}
	addresses, _ := splitSuspected(r.Asked.Suspected)
	details, compared := []*message.Message{stage.Detail}, len(r.Asked.Suspected)-len(unreadFiles)
	if !r.Asked.Web {
		details = []*message.Message{message.New("no-search-asked"), stage.Detail}
	}
	for _, file := range unreadFiles {
		details = append(details, file.Reason)
	}
	for _, page := range stage.Unverified {
		if slices.Contains(addresses, page.Location) {
			details = append(details, message.Wrap(page.Reason, "cannot-read", page.Location))
			compared--
		}
	}
	details = append(details, message.New("suspected-compared", message.Number(compared), message.Number(len(r.Asked.Suspected))))
	stage.Detail = message.Join(details...)
	stage.Unverified = append(stage.Unverified, unreadFiles...)
	switch {
	case stage.Status != result.Complete:
	case len(unreadFiles) > 0:
		stage.Status = result.Partial
	case !r.Asked.Web:
		stage.Status = result.Skipped
	}
	return stage
}
