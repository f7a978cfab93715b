package class

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/review"
	"github.com/peerdetect/peerdetect/ui/internal/screen/reading"
)

const (
	clustersAtATime = 6
	mostInRing      = 10 // names that fit around one picture
	ringRadius      = 38
	ringRow         = 26
)

// cluster is the strongest part of a set of students who share text.
type cluster struct {
	students []*result.Submission
	parts    []int                   // for each student, which connected part of the picture it is in
	links    []result.Link           // strongest first
	size     int                     // of the whole set
	findings []*result.JudgedFinding // that join it, with no link for each pair
}

// clustersOf returns a judgement's clusters, the one with the closest pair first. Those that only
// findings join come last.
func clustersOf(j *result.Judgement) []*cluster {
	of := map[*result.Submission]*cluster{}
	for _, students := range j.Clusters {
		c := &cluster{size: len(students)}
		for _, student := range students {
			of[student] = c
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
	for i, findings := range j.Joining() {
		c := of[j.Clusters[i][0]]
		if c.findings = findings; len(c.links) == 0 && len(findings) > 0 {
			clusters = append(clusters, c)
		}
	}
	return clusters
}

// add takes a link no stronger than those before it, while there is room for its names. A weak
// one between names that are connected already would only hide the strong ones.
func (c *cluster) add(link result.Link) {
	students, parts := c.students, c.parts
	for _, student := range []*result.Submission{link.A, link.B} {
		if !slices.Contains(students, student) {
			students, parts = append(students, student), append(parts, len(students))
		}
	}
	if len(students) > mostInRing {
		return
	}
	a, b := parts[slices.Index(students, link.A)], parts[slices.Index(students, link.B)]
	if a == b && 2*link.Similarity < c.links[0].Similarity {
		return
	}
	for i := range parts {
		if parts[i] == b {
			parts[i] = a
		}
	}
	c.students, c.parts, c.links = students, parts, append(c.links, link)
}

func clusters(r *review.Review) fyne.CanvasObject {
	w, all := r.Window, clustersOf(r.Judgement)
	list := kit.Column(kit.Tight)
	var showUpTo func(int)
	showUpTo = func(count int) {
		var parts []fyne.CanvasObject
		for _, c := range all[:min(count, len(all))] {
			parts = append(append(parts, kit.Rule()), clusterParts(r, c)...)
		}
		if len(all) > count {
			parts = append(parts, kit.NewButton(w.T("Show more"), nil, func() { showUpTo(count + clustersAtATime) }).Quiet())
		}
		kit.Fill(list, parts...)
	}
	showUpTo(clustersAtATime)
	about := w.T("Click a line to see that pair side by side.")
	if len(all) == 0 {
		about = w.T("No two students are known to share text that counts.")
	} else if len(r.Judgement.Links) == 0 {
		about = w.T("No two students are known to share more than the text that many hold.")
	}
	return kit.Column(0, kit.Inset(12, kit.Apart, kit.Column(0, kit.Heading(w.T("Who shares text with whom")), kit.Hint(about))), kit.Inset(0, kit.Near, list))
}

// clusterParts draws a cluster's closest pairs, and names the findings that join the rest.
func clusterParts(r *review.Review, c *cluster) (parts []fyne.CanvasObject) {
	w := r.Window
	if len(c.links) > 0 {
		parts = append(parts, clusterPicture(r, c))
		if c.size > len(c.students) {
			parts = append(parts, kit.Hint(w.T("and %d more", c.size-len(c.students))).Centred())
		}
	}
	if len(c.findings) == 0 {
		return parts
	}
	joined := []fyne.CanvasObject{kit.Hint(w.T("%s students, joined by:", w.Number(c.size)))}
	for _, f := range c.findings[:min(len(c.findings), findingsAtATime)] {
		joined = append(joined, kit.NewTile(kit.Hint(w.Labels.Title(f.Source)).UpTo(2).In(kit.ColorAccent), func() { reading.ShowFinding(r, f) }))
	}
	if more := len(c.findings) - findingsAtATime; more > 0 {
		joined = append(joined, kit.Hint(w.T("and %d more", more)))
	}
	return append(parts, kit.Inset(kit.Tight, kit.Near, kit.Column(kit.Tight, joined...)))
}

// places sets a cluster's students around a ring, half of them on each side.
func (c *cluster) places(size fyne.Size) map[*result.Submission]fyne.Position {
	places, rows := map[*result.Submission]fyne.Position{}, float64((len(c.students)+1)/2)
	for i, student := range c.students {
		across := (float64(i/2) - (rows-1)/2) / (rows / 2) // from -1 at the top to 1
		x := float32(math.Sqrt(1-across*across)) * ringRadius * float32(i%2*2-1)
		places[student] = fyne.NewPos(size.Width/2+x, size.Height/2+float32(across*rows/2)*ringRow)
	}
	return places
}

func clusterPicture(r *review.Review, c *cluster) fyne.CanvasObject {
	ring := kit.NewTile(kit.NewPicture(0, float32((len(c.students)+1)/2)*ringRow+12, func(p *kit.Pen, size fyne.Size) {
		places, style := c.places(size), kit.TextStyle{Size: 12, Color: kit.ColorText}
		for _, link := range slices.Backward(c.links) {
			strength := float32(link.Similarity)
			p.Line(places[link.A], places[link.B], 1.5+3*strength, kit.Mix(theme.Color(kit.ColorCard), theme.Color(kit.ColorAccent), min(1, 0.35+strength)))
		}
		for i, student := range c.students {
			at := places[student]
			p.Box(at.X-5, at.Y-5, 10, 10, theme.Color(kit.ColorAccent), 5)
			if i%2 == 0 {
				p.Text(student.Name, style.Aligned(fyne.TextAlignTrailing), 0, at.Y-10, at.X-10, 20)
			} else {
				p.Text(student.Name, style, at.X+10, at.Y-10, size.Width-at.X-10, 20)
			}
		}
		p.Badge(r.Window.Percent(c.links[0].Similarity), theme.Color(kit.ColorAccent), size.Width/2-18, places[c.students[0]].Y-kit.BadgeHeight/2, 36)
	}), nil)
	ring.OnTapped = func(at *fyne.PointEvent) {
		link := c.links[0]
		if at != nil {
			link = c.linkAt(c.places(ring.Size()), at.Position)
		}
		reading.Show(r, link.A.ID, result.SourceID(result.Batch, link.B.ID))
	}
	return ring
}

// linkAt returns the line nearest to a point. Beside a name, where several end, it is the strongest.
func (c *cluster) linkAt(places map[*result.Submission]fyne.Position, at fyne.Position) result.Link {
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
