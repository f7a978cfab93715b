package result

import (
	"cmp"
	"maps"
	"slices"
)

// Link is a pair of submissions that share text that counts.
type Link struct {
	A, B       *Submission // A is the one with the larger share
	Similarity float64     // that share
}

func linksOf(scores []Score) []Link {
	byID := make(map[string]*Submission, len(scores))
	for _, score := range scores {
		byID[score.Submission.ID] = score.Submission
	}
	strongest := map[[2]string]Link{}
	for _, score := range scores {
		for _, s := range score.Sources {
			link := Link{A: score.Submission, B: byID[s.Source.Submission], Similarity: s.Similarity}
			if link.B == nil {
				continue
			}
			pair := [2]string{min(link.A.ID, link.B.ID), max(link.A.ID, link.B.ID)}
			if link.Similarity > strongest[pair].Similarity {
				strongest[pair] = link
			}
		}
	}
	return slices.SortedFunc(maps.Values(strongest), func(a, b Link) int {
		return cmp.Or(cmp.Compare(b.Similarity, a.Similarity), byName(a.A, b.A), byName(a.B, b.B))
	})
}

func byName(a, b *Submission) int { return cmp.Compare(a.Name, b.Name) }

// clustersOf returns the connected sets of submissions, each in order of name, the largest first.
// Those for whom one finding of the class counts are connected too, with no link for each pair.
func clustersOf(links []Link, scores []Score) [][]*Submission {
	sets, linked := partition{}, map[*Submission]bool{}
	join := func(a, b *Submission) {
		sets.join(a.ID, b.ID)
		linked[a], linked[b] = true, true
	}
	for _, link := range links {
		join(link.A, link.B)
	}
	firstHolder := map[*JudgedFinding]*Submission{}
	for _, score := range scores {
		for _, s := range score.Sources {
			switch first := firstHolder[s.Finding]; {
			case s.Finding == nil || s.Source.Origin != Batch || s.Similarity == 0:
			case first == nil:
				firstHolder[s.Finding] = score.Submission
			default:
				join(first, score.Submission)
			}
		}
	}
	members := map[string][]*Submission{}
	for _, s := range slices.SortedFunc(maps.Keys(linked), byName) {
		root := sets.find(s.ID)
		members[root] = append(members[root], s)
	}
	return slices.SortedFunc(maps.Values(members), func(a, b []*Submission) int {
		return cmp.Or(cmp.Compare(len(b), len(a)), byName(a[0], b[0]))
	})
}

// partition is a union-find over ids. It maps each joined id to its parent.
type partition map[string]string

func (p partition) find(id string) string {
	for {
		parent, joined := p[id]
		if !joined || parent == id {
			return id
		}
		p[id], id = p[parent], p[parent]
	}
}

func (p partition) join(a, b string) {
	a, b = p.find(a), p.find(b)
	p[a], p[b] = a, a
}

// Joining returns, for each cluster, the findings of the class that count for its members.
func (j *Judgement) Joining() [][]*JudgedFinding {
	cluster := map[*Submission]int{}
	for i, members := range j.Clusters {
		for _, sub := range members {
			cluster[sub] = i
		}
	}
	joining, members := make([][]*JudgedFinding, len(j.Clusters)), map[*JudgedFinding]int{}
	for _, score := range j.Scores {
		for _, source := range score.Sources {
			if f := source.Finding; f != nil && source.Source.Origin == Batch && source.Similarity > 0 {
				if members[f]++; members[f] == 2 {
					i := cluster[score.Submission]
					joining[i] = append(joining[i], f)
				}
			}
		}
	}
	return joining
}
