package review

import (
	"slices"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

// WarningsOf lists what a score alone would hide.
func WarningsOf(w *shell.Window, s *result.Score) []string {
	if excused := w.Excused(s); excused != "" {
		return append(FileWarnings(w, s.Submission), excused)
	}
	return FileWarnings(w, s.Submission)
}

// FileWarnings names each kind of thing that is odd about a submission's files, once.
func FileWarnings(w *shell.Window, s *result.Submission) (warnings []string) {
	switch {
	case !s.Checked():
		warnings = append(warnings, w.T("Not checked"))
	case s.Reason != "":
		warnings = append(warnings, w.T("Read only in part"))
	}
	for _, flag := range s.Flags {
		if name := w.Flag(flag.Kind); !slices.Contains(warnings, name) {
			warnings = append(warnings, name)
		}
	}
	return warnings
}

// SourceOrigin says where a source was found, and whether it is only estimated.
func SourceOrigin(w *shell.Window, source *result.Source) string {
	if source.Estimated {
		return w.T("%s (estimated)", w.Origin(source.Origin))
	}
	return w.Origin(source.Origin)
}
