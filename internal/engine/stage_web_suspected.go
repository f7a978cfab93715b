package engine

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/i18n"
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
func (r *checkRun) compareSuspectedFiles(ctx context.Context) (unread []result.Unverified) {
	_, files := splitSuspected(r.search.Suspected)
	for _, path := range files {
		source, err := r.sourceAt(ctx, path)
		if err == nil {
			err = r.compare(ctx, source, r.works)
		}
		if err != nil {
			unread = append(unread, result.Unverified{Title: filepath.Base(path), Location: path, Reason: err.Error()})
		}
	}
	return unread
}

// withSuspected adds what became of the suspected sources to the stage's outcome. They alone do
// not make it complete, which would read as if the web had been searched.
func (r *checkRun) withSuspected(stage result.Stage, unreadFiles []result.Unverified) result.Stage {
	if len(r.search.Suspected) == 0 {
		return stage
	}
	addresses, _ := splitSuspected(r.search.Suspected)
	details, compared := []string{stage.Detail}, len(r.search.Suspected)-len(unreadFiles)
	if !r.search.Web {
		details = []string{i18n.English("no search was asked for"), stage.Detail}
	}
	for _, file := range unreadFiles {
		details = append(details, file.Reason)
	}
	for _, page := range stage.Unverified {
		if slices.Contains(addresses, page.Location) {
			details = append(details, i18n.English("cannot read %s: %s", page.Location, page.Reason))
			compared--
		}
	}
	details = append(details, i18n.English("suspected sources compared: %d of %d", compared, len(r.search.Suspected)))
	stage.Detail = strings.Join(slices.DeleteFunc(details, func(d string) bool { return d == "" }), "; ")
	stage.Unverified = append(stage.Unverified, unreadFiles...)
	switch {
	case stage.Status != result.Complete:
	case len(unreadFiles) > 0:
		stage.Status = result.Partial
	case !r.search.Web:
		stage.Status = result.Skipped
	}
	return stage
}
