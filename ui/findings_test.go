package ui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/result"
)

// heldByMany is halfCopied for a whole class, with a finding in place of the book.
func heldByMany(kind result.FindingKind, students int) *result.Check {
	c := halfCopied("essays")
	first, text := c.Submissions[0], c.Sources["library:book"].Text
	common := &result.Source{ID: "batch:common", Origin: result.Batch, Label: message.Verbatim("The common text"), Text: text, Finding: &result.Finding{Kind: kind}}
	first.Matches[0].Source, first.People = common.ID, nil
	c.Sources, c.Submissions = map[string]*result.Source{common.ID: common}, nil
	for i := range students {
		first.ID, first.Name = fmt.Sprint("s", i), studentName(i)
		c.Submissions = append(c.Submissions, first)
	}
	return c
}

func TestOneClickFlipsAFindingForTheWholeClass(t *testing.T) {
	d := newDesktop(t)
	home, c := d.newHome(), heldByMany(result.Unclear, 1200)
	store(t, home, c)
	u := d.open(home)
	const offer = "Is this the assignment's text?*"
	u.click("essays")
	u.shot("offered", offer, "Counted", "Held by 1,200 documents*", "50% · held by 1,199 others")
	side := u.see("Counted")
	u.until("the cluster, further down", func() bool {
		u.clickAt(side.X, side.Y, "5")
		_, shown := u.find("1,200 students, joined by:")
		return shown
	})

	u.click("Do not count it")
	u.shot("flipped", "Not counted", "No two students are known to share*")
	u.seeNo(offer)
	u.seeNo("50% · held by 1,199 others")
	u.click(studentName(1))
	u.shot("aside", "0%", "100 own words of 200*", "Only common text*")

	u.click("1 common text*", "The common text", "Count it")
	u.shot("counted", "50%", "200 words*", "50% · held by 1,199 others")
	u.click("Class", "Answer or assignment")
	u.shot("holders", "Held by 1,200 documents")
	u.click(studentName(4))
	u.see("Student 5 of *")
	u.quit()

	c, err := openEngine(t, home).PastCheck(t.Context(), c.ID)
	must(t, err)
	if !slices.Equal(c.Rules.CountedFindings, []string{"batch:common"}) || len(c.Rules.ExcludedFindings) > 0 {
		t.Errorf("the stored rules are %+v", c.Rules)
	}
}

func TestAFoldedSourceOpensAndADisputeIsExplained(t *testing.T) {
	d := newDesktop(t)
	home, c := d.newHome(), halfCopied("essays")
	book, s := c.Sources["library:book"], &c.Submissions[0]
	book.Student, s.Matches[0].Passages[0].Credit, s.Matches[0].Passages[0].Cites = true, result.CreditQuotedCited, "(SILVA, 2020)"
	for i := range 12 {
		other := *book
		other.ID, other.Title = fmt.Sprint("library:", i), fmt.Sprintf("Copy %02d", i)
		c.Sources[other.ID], s.Matches = &other, append(s.Matches, result.Match{Source: other.ID, Passages: s.Matches[0].Passages})
	}
	store(t, home, c)
	u := d.open(home)
	u.click("essays", ana)
	u.shot("folded", "also in 12 others", "Passage 1 of 1 · Verbatim", "Disputed: quoted from (SILVA, 2020), but A book has*")
	u.seeNo("Copy 00")
	u.click("also in 12 others", "Copy 01")
	u.shot("unfolded", "Disputed: quoted from (SILVA, 2020), but Copy 01 has*")
	u.click("Exclude source")
	u.see("Count source")
	u.press("Right")
	u.see("also in 11 others")
	if shown := u.textWhere(func(shownText) bool { return true }); !strings.Contains(shown, "\n50%\n") {
		t.Errorf("the other sources no longer count:\n%s", shown)
	}
	u.quit()
}
