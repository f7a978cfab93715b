package result

import (
	"cmp"
	"slices"
)

// Link is a pair of submissions that share text that counts.
type Link struct {
	A, B       string  // A is the one with the larger share
	Similarity float64 // that share
}

func linksOf(scores []Score) []Link {
	strongest := map[[2]string]Link{}
	for _, score := range scores {
		for _, s := range score.Sources {
			if s.Source.Origin != Batch || s.Source.Estimated || s.Similarity == 0 {
				continue
			}
			link := Link{A: score.Submission.Name, B: s.Source.Title, Similarity: s.Similarity}
			pair := [2]string{min(link.A, link.B), max(link.A, link.B)}
			if link.Similarity > strongest[pair].Similarity {
				strongest[pair] = link
			}
		}
	}
	links := make([]Link, 0, len(strongest))
	for _, link := range strongest {
		links = append(links, link)
	}
	slices.SortFunc(links, func(a, b Link) int {
		return cmp.Or(cmp.Compare(b.Similarity, a.Similarity), cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B))
	})
	return links
}

// clustersOf returns the connected sets of names, each in order, the largest first.
func clustersOf(links []Link) [][]string {
	sets := partition{}
	for _, link := range links {
		sets.join(link.A, link.B)
	}
	members := map[string][]string{}
	for name := range sets {
		root := sets.find(name)
		members[root] = append(members[root], name)
	}
	clusters := make([][]string, 0, len(members))
	for _, names := range members {
		slices.Sort(names)
		clusters = append(clusters, names)
	}
	slices.SortFunc(clusters, func(a, b []string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a[0], b[0])) })
	return clusters
}

// partition is a union-find over names. It maps each joined name to its parent.
type partition map[string]string

func (p partition) find(name string) string {
	for {
		parent, joined := p[name]
		if !joined || parent == name {
			return name
		}
		p[name], name = p[parent], p[parent]
	}
}

func (p partition) join(a, b string) {
	a, b = p.find(a), p.find(b)
	p[a], p[b] = a, a
}
