package result

import (
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/similarity"
)

// ExcludedText is text that the professor has taken out of the scores, whichever source holds it.
// It is kept as places, so that it holds no student's words and judging reads no text.
type ExcludedText struct {
	Places []Place `json:"places"`
	// Class is set where it applies to every submission that has the text, late ones too.
	Class bool `json:"class,omitempty"`
	// Searched identifies the class in which it was last looked for.
	Searched string `json:"searched,omitempty"`
}

// Place is a stretch of one submission.
type Place struct {
	Submission string `json:"submission"` // its id
	Span
	FirstWord int `json:"first_word"`
	Words     int `json:"words"`
}

func (p Place) words() Span { return Span{p.FirstWord, p.FirstWord + p.Words} }

// Holders returns how many submissions have the text.
func (x ExcludedText) Holders() int {
	holders := map[string]bool{}
	for _, place := range x.Places {
		holders[place.Submission] = true
	}
	return len(holders)
}

// TextToExclude returns the exclusion of a passage's text, from its submission or from the whole
// class. For the class, the check needs the content of its texts.
func (c *Check) TextToExclude(submission string, p Passage, wholeClass bool) ExcludedText {
	x := ExcludedText{Places: []Place{{Submission: submission, Span: p.Span, FirstWord: p.FirstWord, Words: p.Words}}, Class: wholeClass}
	if wholeClass {
		x = newClassTexts(c).spread(x)
	}
	return x
}

// Exclude takes a text out of the scores.
func (r *Rules) Exclude(x ExcludedText) {
	r.ExcludedText = append(slices.DeleteFunc(slices.Clone(r.ExcludedText), func(old ExcludedText) bool {
		return (x.Class || !old.Class) && len(old.Places) > 0 && old.Places[0] == x.Places[0]
	}), x)
}

// CountAgain undoes the exclusions that bear on a passage. One that was made for the whole class
// is undone for the whole class.
func (r *Rules) CountAgain(submission string, passage Span) {
	r.ExcludedText = slices.DeleteFunc(slices.Clone(r.ExcludedText), func(x ExcludedText) bool {
		return slices.ContainsFunc(x.Places, func(p Place) bool { return p.Submission == submission && overlap(p.Span, passage) > 0 })
	})
	r.ExcludedPassages = slices.DeleteFunc(slices.Clone(r.ExcludedPassages), func(ref Ref) bool {
		return ref.Submission == submission && ref.Start == passage.Start
	})
}

// ExclusionsLag reports whether some exclusion for the whole class has not been looked for in all
// of it, as when a late submission came while the professor was making it.
func (c *Check) ExclusionsLag() bool {
	return slices.ContainsFunc(c.Rules.ExcludedText, func(x ExcludedText) bool { return x.Class && x.Searched != c.classID() })
}

func (c *Check) classID() string {
	var ids strings.Builder
	for i := range c.Submissions {
		if s := &c.Submissions[i]; s.Checked() {
			ids.WriteString(s.Text.ID + s.ID)
		}
	}
	return Hash([]byte(ids.String()))[:12]
}

// PlaceExclusions finds the excluded texts anew in a check that has the content of its texts.
func (r *Rules) PlaceExclusions(c *Check) {
	texts := newClassTexts(c)
	r.ExcludedText = slices.Clone(r.ExcludedText)
	for i, x := range r.ExcludedText {
		x.Places = slices.Clone(x.Places)
		for p, place := range x.Places {
			x.Places[p] = texts.renumbered(place)
		}
		if x.Class && x.Searched != c.classID() {
			x = texts.spread(x)
		}
		r.ExcludedText[i] = x
	}
}

// classTexts finds places in a check's submissions.
type classTexts struct {
	check   *Check
	lexicon *similarity.Lexicon
	content map[string]string // by the ids of the submissions
}

func newClassTexts(c *Check) classTexts {
	t := classTexts{check: c, lexicon: similarity.NewLexicon(), content: map[string]string{}}
	for i := range c.Submissions {
		if s := &c.Submissions[i]; s.Checked() {
			t.content[s.ID] = s.Text.Content
		}
	}
	return t
}

// renumbered counts a place's words again, since an earlier version may have parted them otherwise.
func (t classTexts) renumbered(p Place) Place {
	if content := t.content[p.Submission]; p.End <= len(content) {
		p.FirstWord, p.Words = len(similarity.Words(content[:p.Start])), len(similarity.Words(content[p.Start:p.End]))
	}
	return p
}

// spread adds the places where the submissions that have none yet hold the text: the runs of
// ScrapWords words that they have from it, and the smaller gaps between those.
func (t classTexts) spread(x ExcludedText) ExcludedText {
	var longest Place
	done := map[string]bool{}
	for _, place := range x.Places {
		if done[place.Submission] = true; place.Words > longest.Words && place.End <= len(t.content[place.Submission]) {
			longest = place
		}
	}
	text := t.lexicon.Parse(t.content[longest.Submission][longest.Start:longest.End])
	size := min(ScrapWords, text.Len())
	if size == 0 {
		return x
	}
	runAt := func(words *similarity.Text, first int) (run [ScrapWords]uint32) {
		for i := range size {
			run[i] = words.Form(first + i)
		}
		return run
	}
	runs := map[[ScrapWords]uint32]bool{}
	for first := 0; first+size <= text.Len(); first++ {
		runs[runAt(text, first)] = true
	}
	for i := range t.check.Submissions {
		id := t.check.Submissions[i].ID
		if done[id] {
			continue
		}
		words := t.lexicon.Parse(t.content[id])
		var found []Span
		for first := 0; first+size <= words.Len(); first++ {
			switch last := len(found) - 1; {
			case !runs[runAt(words, first)]:
			case last >= 0 && first < found[last].End+ScrapWords:
				found[last].End = first + size
			default:
				found = append(found, Span{first, first + size})
			}
		}
		for _, f := range found {
			span := Span{words.Word(f.Start).Start, words.Word(f.End - 1).End}
			x.Places = append(x.Places, Place{Submission: id, Span: span, FirstWord: f.Start, Words: f.End - f.Start})
		}
	}
	x.Searched = t.check.classID()
	return x
}

// excludedIn is the excluded text of one submission, as ordered and disjoint spans.
type excludedIn struct{ bytes, words, classWords []Span }

func excludedBySubmission(r Rules) map[string]excludedIn {
	all := map[string]excludedIn{}
	for _, x := range r.ExcludedText {
		for _, place := range x.Places {
			in := all[place.Submission]
			if in.bytes, in.words = append(in.bytes, place.Span), append(in.words, place.words()); x.Class {
				in.classWords = append(in.classWords, place.words())
			}
			all[place.Submission] = in
		}
	}
	for id, in := range all {
		all[id] = excludedIn{Union(in.bytes), Union(in.words), Union(in.classWords)}
	}
	return all
}
