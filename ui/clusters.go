package ui

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/result"
)

const (
	clustersAtATime = 6
	mostInRing      = 10 // names that fit around one picture
	ringRadius      = 38
	ringRow         = 26
)

// cluster is the strongest part of a set of students who share text.
type cluster struct {
	names []string
	parts []int         // for each name, which connected part of the picture it is in
	links []result.Link // strongest first
	size  int           // of the whole set
}

// clustersOf returns a judgement's clusters, the one with the closest pair first.
func clustersOf(j *result.Judgement) []*cluster {
	of := map[string]*cluster{}
	for _, names := range j.Clusters {
		c := &cluster{size: len(names)}
		for _, name := range names {
			of[name] = c
		}
	}
	var clusters []*cluster
	for _, link := range j.Links {
		c := of[link.A]
		if len(c.links) == 0 {
			clusters = append(clusters, c)
		}
		c.add(link)
	}
	return clusters
}

// add takes a link no stronger than those before it, while there is room for its names. A weak
// one between names that are connected already would only hide the strong ones.
func (c *cluster) add(link result.Link) {
	names, parts := c.names, c.parts
	for _, name := range []string{link.A, link.B} {
		if !slices.Contains(names, name) {
			names, parts = append(names, name), append(parts, len(names))
		}
	}
	if len(names) > mostInRing {
		return
	}
	a, b := parts[slices.Index(names, link.A)], parts[slices.Index(names, link.B)]
	if a == b && 2*link.Similarity < c.links[0].Similarity {
		return
	}
	for i := range parts {
		if parts[i] == b {
			parts[i] = a
		}
	}
	c.names, c.parts, c.links = names, parts, append(c.links, link)
}

func (r *review) clusters() fyne.CanvasObject {
	w, all := r.w, clustersOf(r.judgement)
	list := column(tight)
	var showUpTo func(int)
	showUpTo = func(count int) {
		var parts []fyne.CanvasObject
		for _, c := range all[:min(count, len(all))] {
			parts = append(parts, rule(), r.clusterPicture(c))
			if c.size > len(c.names) {
				parts = append(parts, hint(w.T("and %d more", c.size-len(c.names))).centred())
			}
		}
		if len(all) > count {
			parts = append(parts, newButton(w.T("Show more"), nil, func() { showUpTo(count + clustersAtATime) }).quiet())
		}
		fill(list, parts...)
	}
	showUpTo(clustersAtATime)
	about := w.T("Click a line to see that pair side by side.")
	if len(all) == 0 {
		about = w.T("No two students are known to share text that counts.")
	}
	return sheetOf(column(0, inset(12, apart, column(0, heading(w.T("Who shares text with whom")), hint(about))),
		grow(container.NewVScroll(inset(0, near, list)))))
}

// places sets a cluster's students around a ring, half of them on each side.
func (c *cluster) places(size fyne.Size) map[string]fyne.Position {
	places, rows := map[string]fyne.Position{}, float64((len(c.names)+1)/2)
	for i, name := range c.names {
		across := (float64(i/2) - (rows-1)/2) / (rows / 2) // from -1 at the top to 1
		x := float32(math.Sqrt(1-across*across)) * ringRadius * float32(i%2*2-1)
		places[name] = fyne.NewPos(size.Width/2+x, size.Height/2+float32(across*rows/2)*ringRow)
	}
	return places
}

func (r *review) clusterPicture(c *cluster) fyne.CanvasObject {
	ring := newTile(newPicture(0, float32((len(c.names)+1)/2)*ringRow+12, func(p *pen, size fyne.Size) {
		places, style := c.places(size), textStyle{size: 12, color: colorText}
		for _, link := range slices.Backward(c.links) {
			strength := float32(link.Similarity)
			p.line(places[link.A], places[link.B], 1.5+3*strength, mix(theme.Color(colorCard), theme.Color(colorAccent), min(1, 0.35+strength)))
		}
		for i, name := range c.names {
			at := places[name]
			p.box(at.X-5, at.Y-5, 10, 10, theme.Color(colorAccent), 5)
			if i%2 == 0 {
				p.text(name, style.aligned(fyne.TextAlignTrailing), 0, at.Y-10, at.X-10, 20)
			} else {
				p.text(name, style, at.X+10, at.Y-10, size.Width-at.X-10, 20)
			}
		}
		p.badge(r.w.Percent(c.links[0].Similarity), theme.Color(colorAccent), size.Width/2-18, places[c.names[0]].Y-badgeHeight/2, 36)
	}), nil)
	ring.tapped = func(at *fyne.PointEvent) {
		link := c.links[0]
		if at != nil {
			link = c.linkAt(c.places(ring.Size()), at.Position)
		}
		r.showSubmission(link.A, result.SourceID(result.Batch, link.B))
	}
	return ring
}

// linkAt returns the line nearest to a point. Beside a name, where several end, it is the strongest.
func (c *cluster) linkAt(places map[string]fyne.Position, at fyne.Position) result.Link {
	best, least := c.links[0], math.Inf(1)
	for _, link := range c.links {
		from := places[link.A]
		line, to := places[link.B].Subtract(from), at.Subtract(from)
		along := max(0, min(1, (to.X*line.X+to.Y*line.Y)/(line.X*line.X+line.Y*line.Y)))
		if distance := math.Hypot(float64(to.X-along*line.X), float64(to.Y-along*line.Y)); distance < least-1 {
			best, least = link, distance
		}
	}
	return best
}
