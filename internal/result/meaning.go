package result

import "slices"

// ByMeaning names the stage that compares by meaning what the others have brought. It is no
// source's origin. A check lacks it if the setting was off.
const ByMeaning Origin = "meaning"

// Meaning is the evidence for a passage that was rewritten or translated. Its words cannot show
// the match, so a view sets the Pairs side by side.
type Meaning struct {
	Language       string         `json:"language"` // "pt", "en" or "es"
	SourceLanguage string         `json:"source_language"`
	Pairs          []SentencePair `json:"pairs"` // in the submission's order
	Attribution    Attribution    `json:"attribution,omitempty"`
}

// A SentencePair is a few sentences of a submission, and those of the source that say the same.
// It may reach beyond its passage.
type SentencePair struct {
	Span
	Source Span `json:"in_source"` // empty once the source is erased
}

// Attribution is what the citations around a rewritten or translated passage come to. It is empty
// where they give no credit for it.
type Attribution string

// The attributions.
const (
	CitesSource    Attribution = "cites-source"    // they name the matched work
	OwnTranslation Attribution = "own-translation" // one says "tradução nossa" or the like
	CitesSameWork  Attribution = "cites-same-work" // both texts say that they follow one third work
	// CarriedCitations are the source's own run of citations. They show copying, and excuse nothing.
	CarriedCitations Attribution = "carried-citations"
)

// Proper reports whether a passage so attributed is proper use, which is shown and does not count.
func (a Attribution) Proper() bool { return a != "" && a != CarriedCitations }

// Kind returns "translated" or "rewritten".
func (m *Meaning) Kind() string {
	if m.Language != m.SourceLanguage {
		return "translated"
	}
	return "rewritten"
}

// MeaningStage returns how the search by meaning went, or nil if it was turned off.
func (c *Check) MeaningStage() *Stage {
	if i := slices.IndexFunc(c.Stages, func(s Stage) bool { return s.Name == ByMeaning }); i >= 0 {
		return &c.Stages[i]
	}
	return nil
}

// ForgetSource leaves a passage no place in its source.
func (p *Passage) ForgetSource() {
	p.Source = Span{}
	for i := 0; p.Meaning != nil && i < len(p.Meaning.Pairs); i++ {
		p.Meaning.Pairs[i].Source = Span{}
	}
}
