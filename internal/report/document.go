package report

import (
	"fmt"

	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
)

func (s *scope) document(format Format) *doc.Document {
	d := &doc.Document{
		Language: s.Language(), Kind: s.T("Similarity report"), Written: s.written,
		PageOf:      func(page, pages int) string { return s.T("Page %d of %d", page, pages) },
		Unprintable: s.T("Characters that this report's fonts lack are printed as �. The HTML report shows them."),
	}
	name, checked := shortened(s.names.remark(s.check.Name), 120), s.T("Checked on %s", s.Date(s.check.Created))
	d.Footer = joined(" · ", joined(" ", "PeerDetect", s.options.Version), s.T("Check no. %s", s.check.ID), s.Date(d.Written))
	if s.options.Form != StudentCopy {
		d.Institution = shortened(oneLine(s.options.Institution), 160)
	}
	if s.student != nil {
		if d.Title, d.Subtitle = shortened(s.names.submission(s.student), 200), checked; name != d.Title {
			d.Subtitle = joined(" · ", name, checked)
		}
	} else {
		d.Title, d.Subtitle = name, joined(" · ", s.N("%d submission", "%d submissions", len(s.scores)), checked)
	}
	switch {
	case s.options.Form == Certificate:
		s.certificate(d)
		return d
	case s.student != nil:
		d.Sections = s.studentReport()
	default:
		d.Sections = s.classReport(format)
	}
	if s.options.Form != "" {
		d.Subtitle += " · " + s.Form(s.options.Form)
	}
	d.Sections = append(d.Sections, s.searchSection(), s.rulesSection(), s.recordSection())
	d.Header = d.Kind + " · " + shortened(d.Title, 60)
	d.Sections[0].Blocks = append(s.privacyNotice(), d.Sections[0].Blocks...)
	return d
}

// studentAnchor names the section of the submission at an index of scope.scores.
func studentAnchor(index int) string { return fmt.Sprint("student-", index+1) }
