package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/check/common"
	"github.com/peerdetect/peerdetect/internal/credit"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/parallel"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// templateRun is the shortest run of words taken as the assignment's own text. Shorter runs
// also occur by chance in what students write about it.
const templateRun = 6

// finding is a text that many documents hold, as the source that stands for it.
type finding struct {
	source *result.Source
	words  *similarity.Text
}

func (f *finding) counts() bool { return f.source.Finding.Kind.Counts() }

func (r *Run) newFinding(origin result.Origin, f *common.Finding) *finding {
	text, opening := result.NewText("", f.Text, nil, nil), openingOf(f.Text)
	return &finding{words: r.Lexicon.Parse(f.Text), source: &result.Source{
		ID: result.SourceID(origin, "finding-"+text.ID[:10]), Origin: origin, Title: opening, Label: labelOf(f.Kind, opening),
		Text: text, Finding: &result.Finding{Kind: f.Kind},
	}}
}

func openingOf(text string) string {
	const shown = 8
	words := strings.Fields(text)
	if len(words) <= shown {
		return strings.Join(words, " ")
	}
	return strings.Join(words[:shown], " ") + "…"
}

func labelOf(kind result.FindingKind, opening string) *message.Message {
	switch kind {
	case result.Form:
		return message.New("finding-form", opening)
	case result.Assignment:
		return message.New("finding-assignment", opening)
	case result.Statute:
		return message.New("finding-statute", opening)
	case result.Stock:
		return message.New("finding-stock", opening)
	case result.Answer:
		return message.New("finding-answer", opening)
	default:
		return message.New("finding-unclear", opening)
	}
}

// findCommon finds the assignment's text in the class, and then what many of its members hold.
// What does not count is set aside before anything is compared or searched for.
func (r *Run) findCommon(ctx context.Context) error {
	for _, template := range r.check.Templates {
		template.ID, template.Origin = result.SourceID(result.Batch, "template-"+template.Text.ID[:10]), result.Batch
		template.Finding = &result.Finding{Kind: result.Assignment}
		f := &finding{source: &template, words: r.Lexicon.Parse(template.Text.Content)}
		if err := parallel.Each(ctx, len(r.members), func(i int) error {
			r.members[i].findTemplate(f)
			return nil
		}); err != nil {
			return err
		}
	}
	if !r.check.Search.NoBatch {
		r.hold(r.members, common.InClass(commonTexts(r.members)), func(f *common.Finding) *finding { return r.newFinding(result.Batch, f) })
	}
	return ctx.Err()
}

func (m *member) findTemplate(f *finding) {
	// A round uses each word of a template once, and a student may repeat the question.
	for range 3 {
		found := similarity.Align(m.Own, f.words, similarity.Options{Algorithm: similarity.Sim, MinWords: templateRun})
		if len(found) == 0 {
			return
		}
		m.findings[f] = merged(m.findings[f], found)
		m.setAside(spansOfFound(found))
	}
}

func commonTexts(members []*member) []common.Text {
	texts := make([]common.Text, len(members))
	for i, m := range members {
		texts[i] = common.Text{Content: m.Text.Content, Words: m.Own, Students: len(m.sources)}
		for _, w := range m.works {
			for _, s := range w.submissions {
				texts[i].Names = append(texts[i].Names, person.Names(s.Students())...)
			}
		}
	}
	return texts
}

// hold gives findings to the members that hold them, and sets aside those that do not count.
func (r *Run) hold(members []*member, found []*common.Finding, sourceOf func(*common.Finding) *finding) {
	aside := make([][]result.Span, len(members))
	for _, c := range found {
		if len(c.Passages) == 0 {
			continue
		}
		f := sourceOf(c)
		for i, passages := range c.Passages {
			if members[i].findings[f] = passages; !f.counts() {
				aside[i] = append(aside[i], spansOfFound(passages)...)
			}
		}
	}
	for i, m := range members {
		m.setAside(aside[i])
	}
}

func (m *member) setAside(spans []result.Span) {
	for _, w := range m.works {
		w.setAside(spans)
	}
}

// completeFindings aligns a member with the counted findings that it holds in part or reworded,
// since only their runs of words have been found so far.
func (m *member) completeFindings(r *Run) {
	for f, found := range m.findings {
		first, end := credit.WordsIn(m.Own, result.Span{Start: found[0].Start, End: found[0].End})
		if f.counts() && end-first < f.words.Len() {
			m.findings[f] = merged(r.Matcher.Match(m.Own, f.words, nil, r.Options), found)
		}
	}
}

// merged returns some passages in order, with what others have outside them.
func merged(passages, others []similarity.Passage) []similarity.Passage {
	taken := spansOfFound(passages)
	for _, p := range others {
		for _, span := range result.Without([]result.Span{{Start: p.Start, End: p.End}}, taken) {
			p.Start, p.End = span.Start, span.End
			passages = append(passages, p)
		}
	}
	slices.SortFunc(passages, func(a, b similarity.Passage) int { return cmp.Compare(a.Start, b.Start) })
	return passages
}

// rest returns the member's own words less all of its findings.
func (m *member) rest() *similarity.Text {
	var spans []result.Span
	for _, found := range m.findings {
		spans = append(spans, spansOfFound(found)...)
	}
	return without(m.Own, spans)
}

// recordFindings gives the members' submissions their passages of the findings. Where most holders
// give an answer as their own prose, it is disputed for those who quote it from some work.
func (r *Run) recordFindings(ctx context.Context, members []*member) error {
	passages := make([]map[*finding][]result.Passage, len(members))
	if err := parallel.Each(ctx, len(members), func(i int) error {
		m := members[i]
		passages[i] = map[*finding][]result.Passage{}
		for f, found := range m.findings {
			if f.counts() && len(m.sources) < common.Many {
				passages[i][f] = r.passages(m.Work, found, f.source.Text)
			} else {
				passages[i][f] = m.markup.Passages(found, f.source.Text)
			}
		}
		return nil
	}); err != nil {
		return err
	}
	uncredited := map[*finding]int{} // words given as prose, less those given with credit
	for i, m := range members {
		for f, held := range passages[i] {
			for _, p := range held {
				if p.Credit != result.CreditNone {
					p.Words = -p.Words
				}
				uncredited[f] += p.Words * len(m.sources)
			}
		}
	}
	for i, m := range members {
		for f, held := range passages[i] {
			for n, p := range held {
				if p.Credit == result.CreditQuotedCited && f.counts() && uncredited[f] > 0 {
					held[n].Cites = m.markup.QuotedFrom(p.Span)
				}
			}
			for _, w := range m.works {
				r.record(w, f.source, held)
			}
		}
	}
	return nil
}
