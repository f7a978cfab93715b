package report

import "github.com/peerdetect/peerdetect/internal/result"

// LanguageName names a language of a result.Meaning.
func (l Labels) LanguageName(code string) string {
	switch code {
	case "pt":
		return l.T("Portuguese")
	case "en":
		return l.T("English")
	case "es":
		return l.T("Spanish")
	}
	return code
}

// Rewriting says what was done to a passage that was found by meaning, and names its languages.
func (l Labels) Rewriting(m *result.Meaning) string {
	if m.Language == m.SourceLanguage {
		return l.T("Rewritten in %s", l.LanguageName(m.Language))
	}
	return l.T("Translated from %s into %s", l.LanguageName(m.SourceLanguage), l.LanguageName(m.Language))
}

// Attribution says what the citations around a passage that was found by meaning come to.
func (l Labels) Attribution(a result.Attribution) string {
	switch a {
	case result.CitesSource:
		return l.T("Cites this source")
	case result.OwnTranslation:
		return l.T("Cited as the student's own translation")
	case result.CitesSameWork:
		return l.T("Both texts cite the same work")
	case result.CarriedCitations:
		return l.T("Repeats the source's own citations")
	}
	return l.T("Does not cite this source")
}

// PassageCredit is Attribution for a passage that was found by meaning, and Credit for any other.
func (l Labels) PassageCredit(p result.Passage) string {
	if p.Meaning != nil {
		return l.Attribution(p.Meaning.Attribution)
	}
	return l.Credit(p.Credit)
}

// ByMeaning says how much of a score or of a source's share rests on meaning alone. It is empty for 0.
func (l Labels) ByMeaning(share float64) string {
	if share == 0 {
		return ""
	}
	return l.T("%s by meaning alone", l.Percent(share))
}

// MeaningGap says that rewritten and translated text may have been missed, and why. It is empty
// where the search by meaning ended, or was turned off.
func (l Labels) MeaningGap(c *result.Check) string {
	stage := c.MeaningStage()
	switch {
	case stage == nil || stage.Status == result.Complete || !c.Compared():
		return ""
	case stage.Status == result.Running:
		return l.T("Unfinished: rewritten and translated text is still being searched for.")
	}
	return sentence(l.Message(stage.Detail))
}
