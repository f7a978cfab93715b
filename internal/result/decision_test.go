package result

import (
	"testing"
	"time"
)

func TestLessEvidenceReopensOnlyASuspicion(t *testing.T) {
	for verdict, reopens := range map[Verdict]bool{NoConcern: false, Talk: true, Referred: true, Reviewed: true} {
		before, after := class("Ana", "Bia"), class("Ana", "Bia")
		before.match("Ana", "batch:Bia", stretch(0, 40))
		after.Decide(after, Decision{Submission: "Ana", Verdict: verdict})
		after.Rules.Carry(before, after)
		if d := Judge(after).Score("Ana").Decision; d.Reopened() != reopens {
			t.Errorf("%s: %+v", verdict, d)
		}
	}
}

func TestWhoHandedInWhen(t *testing.T) {
	c, noon := class("Ana", "Bia", "Caio"), time.Date(2025, 3, 4, 12, 0, 0, 0, time.UTC)
	c.match("Ana", "batch:Bia", stretch(0, 40))
	c.match("Ana", "batch:Caio", stretch(50, 60))
	c.Submission("Ana").Date, c.Submission("Bia").Date = noon, noon.AddDate(0, 0, -3)
	sources := Judge(c).Score("Ana").Sources
	if got := sources[0].HandedIn.Error(); got != "handed in 3 days before this one" || sources[1].HandedIn != nil {
		t.Errorf("%q, and with no date %v", got, sources[1].HandedIn)
	}
	c.Rules.Drafts = [][]string{{"Ana", "Bia"}}
	if attempts := Judge(c).Score("Ana").Attempts; len(attempts) != 2 || attempts[0].Name != "Bia" {
		t.Errorf("attempts %+v", attempts)
	}
}
