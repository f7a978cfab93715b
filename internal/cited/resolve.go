package cited

import (
	"cmp"
	"context"
	"slices"

	"github.com/peerdetect/peerdetect/fetch"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/reference"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/websearch"
)

// openPlaces of one work are tried before its abstract has to do.
const openPlaces = 3

// resolution is the look-up of one entry.
type resolution struct {
	*search
	entry reference.Entry
	out   result.Reference

	work *websearch.Work // the record that fits best so far
	fit  fit
	// unanswered is why a catalogue that may have the work did not say.
	unanswered error
	page       *page // at the entry's own address
	pageErr    error
	remarks    []*message.Message
}

func (s *search) resolve(ctx context.Context, e reference.Entry) result.Reference {
	r := &resolution{search: s, entry: e}
	if e.DOI != "" {
		r.findByDOI(ctx)
	}
	if e.Address != "" {
		r.visit(ctx)
	}
	// A page that is not the listed work, or not all of it, may have a copy elsewhere.
	settled := r.page != nil && (!e.Personal || r.pageIsWork() && r.page.substantial)
	if r.work == nil && !settled && r.searchable(e) {
		r.findByTitle(ctx)
	}
	switch {
	case r.work != nil:
		r.concludeFound(ctx)
	case r.page != nil:
		r.concludeFromPage()
	default:
		r.concludeMissing()
	}
	if ctx.Err() != nil && r.out.Outcome != result.WorkCompared {
		r.out.Missed, r.remarks = true, []*message.Message{message.New("check-stopped")}
		if r.out.Outcome == result.WorkNotFound {
			r.out.Outcome = result.WorkNotSearched
		}
	}
	r.out.Reason = message.Join(r.remarks...)
	return r.out
}

func (r *resolution) findByDOI(ctx context.Context) {
	// OpenAlex goes first, since it also knows where the work is open.
	for _, c := range []catalogue{r.openAlex, r.crossref} {
		works, err := c.byDOI.find(ctx, websearch.Wanted{DOI: r.entry.DOI})
		if r.unanswered = cmp.Or(r.unanswered, err); len(works) == 0 {
			continue
		}
		w := &works[0]
		switch fit := fitOf(r.entry, w); {
		case fit != otherWork:
			r.work, r.fit = w, fit
		case r.entry.Title == "", hasAuthor(r.entry, w) && hasYear(r.entry, w), // the record may be in another language
			!r.entry.Personal && showsTitle(page{document: document{Title: titleOf(w)}}, r.entry.Title):
			r.work, r.fit = w, sameWork
		default:
			r.remarks = append(r.remarks, message.New("cited-doi-of-other-work", titleOf(w)))
		}
		r.unanswered = nil
		return
	}
	if r.unanswered == nil {
		r.remarks = append(r.remarks, message.New("cited-doi-unknown"))
	}
}

func (r *resolution) findByTitle(ctx context.Context) {
	// OpenAlex wants all the words that it is given, and a title's end is where entries differ most.
	const firstWords = 8
	wanted, main := r.wanted(r.entry), r.titleWords(mainTitle(r.entry.Title))
	if len(main) == 0 {
		main = wanted.Title
	}
	exact, loose := wanted, wanted
	exact.Title, exact.Year, loose.Loose = main[:min(len(main), firstWords)], 0, true
	// A telling title may have other authors, and a body is seldom an author in a catalogue.
	if len(exact.Title) >= tellingWords || !r.entry.Personal && len(exact.Title) > 2 {
		exact.Author = ""
	}
	r.consider(r.crossref.byTitle.find(ctx, wanted))
	if r.fit < sameWork {
		r.consider(r.openAlex.byTitle.find(ctx, exact))
	}
	if r.fit < sameWork {
		r.consider(r.openAlex.byTitle.find(ctx, loose))
	}
}

func (r *resolution) consider(works []websearch.Work, err error) {
	r.unanswered = cmp.Or(r.unanswered, err)
	for i := range works {
		if fit := fitOf(r.entry, &works[i]); fit > r.fit {
			r.work, r.fit = &works[i], fit
		}
	}
}

func (r *resolution) visit(ctx context.Context) {
	// The address is the student's word, so its page goes by its own title.
	p, err := r.pages.open(ctx, r.entry.Address, nil)
	if r.pageErr = err; err == nil {
		r.page, r.out.Compared = &p, append(r.out.Compared, p.URL)
	}
}

func (r *resolution) pageIsWork() bool {
	return r.page != nil && r.page.FileErr == nil && showsTitle(*r.page, r.entry.Title)
}

func (r *resolution) concludeFound(ctx context.Context) {
	w := r.work
	if r.fit < sameWork && r.unanswered != nil {
		// The catalogue that did not answer may have it just as the student says.
		r.out.Outcome, r.out.Missed, r.remarks = result.WorkNotSearched, true, append(r.remarks, message.Of(r.unanswered))
		return
	}
	r.out.Outcome, r.out.Title, r.out.Authors, r.out.Address = result.WorkFound, titleOf(w), authorsOf(w), w.Page
	if len(w.Years) > 0 {
		r.out.Year = w.Years[0]
	}
	if r.pageIsWork() && r.page.substantial || r.compareOpen(ctx) {
		r.out.Outcome = result.WorkCompared
	}
	switch r.fit {
	case otherAuthors:
		r.out.Outcome, r.remarks = result.WorkDiffers, slices.Insert(r.remarks, 0, message.New("cited-other-authors"))
	case otherYear:
		r.out.Outcome, r.remarks = result.WorkDiffers, slices.Insert(r.remarks, 0, message.New("cited-other-year"))
	}
}

// compareOpen has the work's full text compared, and reports whether it could. Otherwise its
// abstract is.
func (r *resolution) compareOpen(ctx context.Context) bool {
	w, failure := *r.work, error(nil)
	if w.DOI != "" && len(w.Open) == 0 && w.Abstract == "" {
		known, err := r.openAlex.byDOI.find(ctx, websearch.Wanted{DOI: w.DOI})
		if failure, r.out.Missed = err, err != nil; len(known) > 0 {
			w.Open, w.Abstract = known[0].Open, known[0].Abstract
		}
	}
	for _, address := range w.Open[:min(len(w.Open), openPlaces)] {
		p, err := r.pages.open(ctx, address, &w)
		if err == nil {
			if r.out.Compared = result.With(r.out.Compared, p.URL, true); p.FileErr == nil && p.substantial {
				r.out.Address, r.out.Missed = p.URL, false
				return true
			}
			err = cmp.Or(p.FileErr, message.New("cited-page-lacks-work"))
		}
		failure, r.out.Missed = cmp.Or(failure, err), r.out.Missed || p.passing || fetch.MayPass(err)
	}
	if r.out.Missed = r.out.Missed || r.pageErr != nil && fetch.MayPass(r.pageErr); failure == nil && r.pageErr == nil {
		r.remarks = append(r.remarks, message.New("cited-not-open"))
	} else {
		r.remarks = append(r.remarks, message.Wrap(cmp.Or(failure, r.pageErr), "cited-text-unread"))
	}
	if w.Abstract != "" {
		if location, err := r.pages.abstract(ctx, &w); err == nil {
			r.out.Compared, r.remarks = append(r.out.Compared, location), append(r.remarks, message.New("cited-abstract-compared"))
		}
	}
	return false
}

func (r *resolution) concludeFromPage() {
	p := r.page
	r.out.Outcome, r.out.Title, r.out.Address = result.WorkCompared, p.Title, p.URL
	switch {
	case p.FileErr != nil:
		r.out.Outcome, r.out.Missed = result.WorkFound, p.passing || r.unanswered != nil
		r.remarks = append(r.remarks, message.Wrap(p.FileErr, "cited-text-unread"))
	case r.entry.Personal && !r.pageIsWork():
		r.out.Missed, r.remarks = r.unanswered != nil, append(r.remarks, message.New("cited-page-shows-other-title"))
	case r.entry.Personal && !p.substantial:
		r.out.Missed = r.unanswered != nil
	}
	if r.unanswered != nil && r.out.Missed {
		r.remarks = append(r.remarks, message.Of(r.unanswered))
	}
}

// concludeMissing says "not found" only where everyone who was asked has answered.
func (r *resolution) concludeMissing() {
	r.out.Outcome = result.WorkNotSearched
	if r.pageErr != nil {
		r.out.Address, r.out.Missed = r.entry.Address, fetch.MayPass(r.pageErr)
		r.remarks = append(r.remarks, message.Wrap(r.pageErr, "cited-address-unread"))
	}
	switch {
	case r.unanswered != nil:
		r.out.Missed, r.remarks = true, append(r.remarks, message.Of(r.unanswered))
	case r.pageErr != nil && !isGone(r.pageErr):
	case unpublished.MatchString(r.entry.Text):
		r.remarks = append(r.remarks, message.New("cited-unpublished"))
	case len(r.Names(r.entry.Title)) > 0:
		r.remarks = append(r.remarks, message.New("cited-title-has-name"))
	case r.searchable(r.entry):
		r.out.Outcome, r.remarks = result.WorkNotFound, append(r.remarks, message.New("cited-in-no-catalogue"))
	default:
		r.remarks = append(r.remarks, message.New("cited-too-little-to-search"))
	}
}
