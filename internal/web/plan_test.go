package web

import (
	"strings"
	"testing"
	"time"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/testkit"
	"github.com/peerdetect/peerdetect/similarity"
)

func planFor(t *testing.T, s config.Settings, scope Scope, class Class, essays ...string) *Plan {
	t.Helper()
	var texts []Text
	for _, essay := range essays {
		texts = append(texts, Text{Text: result.NewText("", essay, nil, nil), Words: similarity.NewLexicon().Parse(essay)})
	}
	plan := NewPlan(texts, nil, class)
	if err := plan.AddQueries(t.Context(), newWorld(t).lib, s, scope); err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestAdviceComesWhenItMatters(t *testing.T) {
	bare := config.Settings{Providers: []string{"wikipedia", "openalex"}, Contact: "not an address"}
	long := testkit.Prose(1, 9000)
	plan := planFor(t, bare, Scope{}, Class{}, long)
	advice := plan.Advice()
	if len(advice) != 2 || !strings.HasSuffix(advice[0].Gain.Error(), "and only 1 if it is given your e-mail address") ||
		!strings.HasPrefix(advice[1].Gain.Error(), "OpenAlex allows 100 of") {
		t.Errorf("got %v", advice)
	}
	if advice := planFor(t, bare, Scope{}, Class{}, testkit.Prose(1, 300)).Advice(); advice != nil {
		t.Errorf("for a short essay: %v", advice)
	}
	bare.Contact, bare.OpenAlexKey = "ana@example.edu", "key"
	if given := planFor(t, bare, Scope{}, Class{}, long); given.Advice() != nil || given.Time > plan.Time/20+time.Second {
		t.Errorf("with both: %v, in %s", given.Advice(), given.Time)
	}
}

func TestWikipediaInTheLibraryIsNotSearchedOnline(t *testing.T) {
	s, essay := config.Settings{Providers: []string{"wikipedia", "europepmc"}}, "It is the end of the day. "+testkit.Prose(1, 600)
	plan := planFor(t, s, Scope{Wikipedias: []string{"en", "pt"}}, Class{}, essay)
	if plan.Providers[0].Queries != 0 || plan.Providers[1].Queries == 0 {
		t.Fatalf("got %+v", plan.Providers)
	}
	plan.Providers = plan.Providers[:1]
	plan.Providers[0].service = nil // so nothing can be sent
	stage := Search{Plan: plan, Library: newWorld(t).lib, Progress: func(Progress) {}}.Run(t.Context())
	ending{Stage: stage}.want(t, result.Complete, 0, "Wikipedia (en, pt) is in your library")
	if other := planFor(t, s, Scope{Wikipedias: []string{"es"}}, Class{}, essay); other.Providers[0].Queries != other.Queries {
		t.Errorf("another language's file spared queries: %+v", other.Providers[0])
	}
}

func TestKeywordsAreNotSentForWhatTheLibraryExplains(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		essay := testkit.Prose(1, 600)
		w.explained = []result.Span{{End: len(essay)}}
		plan := w.search(t.Context(), nil, essay).plan.Texts[0]
		if len(plan.Keywords) == 0 || len(w.asked) != len(plan.Phrases) {
			t.Errorf("%d queries, for %d phrases and %d of keywords", len(w.asked), len(plan.Phrases), len(plan.Keywords))
		}
	})
}

// The people are fictional.
func TestNamesInRunningProseAreNotSent(t *testing.T) {
	var essay strings.Builder
	for i, sentence := range []string{
		"Eu, Zuleika Kowalczyk, visitei o manguezal de Guaratuba durante a estiagem prolongada daquele inverno.",
		"Foi então que a colega Odalys Brandt mediu a salinidade do estuário de Paranaguá com um refratômetro.",
		"Depois Kowalczyk e Brandt compararam os caranguejos de Antonina com os crustáceos de Morretes.",
		"Na vila me chamam de “Tuca” porque a minha avó Benvinda criava papagaios entre os coqueiros de Superagui.",
		"Naquela semana a Rosinha fotografou os guarás vermelhos que pousavam nos baixios de Guaraqueçaba.",
		"A rosa cresce na costa arenosa entre bromélias, orquídeas e samambaias da restinga.",
	} {
		essay.WriteString(strings.Repeat(sentence+" ", 3) + strings.Repeat("E assim foi que se fez o que era para ser. ", 9+i) + "\n\n")
	}
	class := Class{People: []person.Person{{Name: "Rosa Costa"}}}
	for _, strategy := range []string{"exhaustive", "default"} {
		plan := planFor(t, config.Settings{Strategy: strategy}, Scope{}, class, essay.String()).Texts[0]
		phrases, keywords := person.Fold(strings.Join(plan.Phrases, " ")), person.Fold(strings.Join(plan.Keywords, " "))
		for name := range strings.FieldsSeq("zuleika kowalczyk odalys brandt tuca benvinda rosinha") {
			if strings.Contains(phrases+keywords, name) {
				t.Errorf("%s sends %s", strategy, name)
			}
		}
		if strings.Contains(keywords, "rosa") || strings.Contains(keywords, "costa") ||
			strategy == "default" && !strings.Contains(keywords, "antonina") {
			t.Errorf("the keywords are %q", plan.Keywords)
		}
	}
}
