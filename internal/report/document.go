package report

import (
	"fmt"
	"time"

	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
)

func (s *scope) document(format Format) *doc.Document {
	d := &doc.Document{
		Language: s.Language(), Kind: s.T("Similarity report"), Written: time.Now(),
		PageOf:      func(page, pages int) string { return s.T("Page %d of %d", page, pages) },
		Unprintable: s.T("Characters that this report's fonts lack are printed as �. The HTML report shows them."),
	}
	name, checked := shortened(s.names.remark(s.check.Name), 120), s.T("Checked on %s", s.Date(s.check.Created))
	d.Footer = joined(" · ", joined(" ", "PeerDetect", s.options.Version), s.T("Check no. %s", s.check.ID), s.Date(d.Written))
	conditions := []doc.Section{s.searchSection(), s.rulesSection(), s.recordSection(d.Written)}
	if s.student != nil {
		d.Title, d.Subtitle = shortened(s.names.submission(s.student), 200), joined(" · ", name, checked)
		d.Sections = s.studentReport(conditions)
	} else {
		d.Title, d.Subtitle = name, joined(" · ", s.N("%d submission", "%d submissions", len(s.scores)), checked)
		d.Sections = s.classReport(conditions, format)
	}
	d.Header = d.Kind + " · " + shortened(d.Title, 60)
	d.Sections[0].Blocks = append(s.privacyNotice(), d.Sections[0].Blocks...)
	return d
}

// studentAnchor names the section of the submission at an index of scope.scores.
func studentAnchor(index int) string { return fmt.Sprint("student-", index+1) }
