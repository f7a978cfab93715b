package ui_test

import (
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/result"
)

// translatedEssay returns a check of an essay with a translated passage, and a cited paraphrase.
func translatedEssay() *result.Check {
	own := []string{"A água some antes de chegar às casas.", "Os canos são velhos e vazam sob as ruas.", "Segundo Lima (2019), medir à noite ajuda."}
	theirs := []string{"Water is lost before it reaches any home.", "The pipes are old, and leak under the streets.", "A medição noturna é útil."}
	c := halfCopied("essays")
	s, book := &c.Submissions[0], c.Sources["library:book"]
	s.Text = result.NewText("essay.txt", strings.Join(own, " ")+"\n\n"+prose(2, 76), nil, nil)
	book.Text = result.NewText("book.txt", strings.Join(theirs, " "), nil, nil)
	var pairs []result.SentencePair
	for i := range own {
		pairs = append(pairs, result.SentencePair{Span: spanOf(s.Text, own[i]), Source: spanOf(book.Text, theirs[i])})
	}
	s.Words, s.Matches[0].Passages = 100, []result.Passage{{
		Span: result.Span{End: pairs[1].End}, Source: result.Span{End: pairs[1].Source.End}, Words: 17, Whole: 17, Reworded: true,
		Meaning: &result.Meaning{Language: "pt", SourceLanguage: "en", Pairs: pairs[:2]},
	}, {
		Span: pairs[2].Span, Source: pairs[2].Source, FirstWord: 17, Words: 7, Whole: 7, Reworded: true, Credit: result.CreditCited,
		Meaning: &result.Meaning{Language: "pt", SourceLanguage: "pt", Pairs: pairs[2:], Attribution: result.CitesSource},
	}}
	return c
}

func spanOf(text *result.Text, part string) result.Span {
	start := strings.Index(text.Content, part)
	return result.Span{Start: start, End: start + len(part)}
}

func TestAPassageFoundByMeaningIsSetBesideItsSource(t *testing.T) {
	d := newDesktop(t)
	home, c := d.newHome(), translatedEssay()
	*c.MeaningStage() = result.Stage{Name: result.ByMeaning, Status: result.Partial, Detail: message.Verbatim("one essay was not searched by meaning")}
	store(t, home, c)
	u := d.open(home)
	u.click("essays", ana)
	u.shot("translated", "Includes 17% by meaning alone", "Rewritten and translated text may have been missed. One essay was not searched by meaning.", "By meaning",
		"Passage 1 of 2 · Translated from English into Portuguese", "The student wrote, in Portuguese", "The source says, in English")
	own, theirs := u.see("Os canos são velhos e vazam sob as ruas."), u.see("The pipes are old, and leak under the streets.")
	if own.Y != theirs.Y || own.X >= theirs.X {
		t.Errorf("the sentences are at %v and %v", own, theirs)
	}
	u.press("Right")
	u.shot("cited", "Passage 2 of 2 · Rewritten in Portuguese · Not counted*", "7 words · Cites this source", "A medição noturna é útil.")
	u.quit()
}
