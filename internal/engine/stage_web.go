package engine

import (
	"cmp"
	"context"
	"sync"

	"github.com/peerdetect/peerdetect/fetch"
	"github.com/peerdetect/peerdetect/internal/i18n"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/web"
)

// searchWeb compares the submissions with the sources that the professor suspects and, if that
// was asked for, with the pages that search providers find.
func (r *checkRun) searchWeb(ctx context.Context) result.Stage {
	if !r.search.Web && len(r.search.Suspected) == 0 {
		return skipped()
	}
	if len(r.works) == 0 {
		return result.Stage{Status: result.Skipped, Detail: i18n.English("there is no readable submission to search for")}
	}
	r.watcher.report(Progress{Step: Step(result.Web)})
	unread := r.compareSuspectedFiles(ctx)
	if r.search.Web {
		release, err := web.TakeTurn(ctx, r.home, func() {
			r.watcher.report(Progress{Step: Step(result.Web), Detail: i18n.English("waiting for another check's web search to end")})
		})
		defer release()
		if err != nil {
			return failed(err)
		}
	}
	plan, err := r.planWeb(ctx)
	if err != nil {
		return failed(err)
	}
	search := web.Search{
		Plan: plan, Settings: r.settings, Library: r.library,
		Read: r.readPage, Compare: r.alignPage, Keep: r.keepPage, Progress: r.showWebProgress,
	}
	if r.search.Decentralized {
		search.Offer = r.offer
	}
	return r.withSuspected(search.Run(ctx), unread)
}

func (r *checkRun) planWeb(ctx context.Context) (*web.Plan, error) {
	texts := make([]web.Text, len(r.works))
	r.mu.Lock()
	for i, w := range r.works {
		texts[i] = web.Text{Text: w.text, Words: w.words, Template: w.markup.Template}
		for _, s := range w.submissions {
			texts[i].Submissions = append(texts[i].Submissions, s.Name)
			texts[i].Names = append(append(texts[i].Names, s.Name, s.Author, s.StudentID), s.Members...)
			for _, file := range s.Files {
				texts[i].Names = append(texts[i].Names, withoutExtension(file.Name))
			}
		}
	}
	r.mu.Unlock()
	addresses, _ := splitSuspected(r.search.Suspected)
	plan := web.NewPlan(texts, addresses)
	if !r.search.Web {
		return plan, nil
	}
	return plan, plan.AddQueries(ctx, r.library, r.settings, r.search.Decentralized)
}

func (r *checkRun) readPage(ctx context.Context, page *fetch.Page) (string, *result.Text, error) {
	doc, err := r.reader.ReadPage(ctx, page.URL, page.Body, page.ContentType)
	if err != nil {
		return "", nil, err
	}
	return doc.Title, textOf(page.URL, doc), nil
}

// alignPage is compare without the recording: a page that a helper named may never count.
func (r *checkRun) alignPage(ctx context.Context, text *result.Text) ([][]result.Passage, error) {
	words := r.lexicon.Parse(text.Content)
	found := make([][]result.Passage, len(r.works))
	err := inParallel(ctx, len(r.works), func(i int) error {
		found[i] = r.works[i].passages(r.works[i].align(words, r.options), text)
		return nil
	})
	return found, err
}

func (r *checkRun) keepPage(source result.Source, found [][]result.Passage) {
	for i, w := range r.works {
		r.record(w, &source, found[i])
	}
}

func (r *checkRun) showWebProgress(p web.Progress) {
	progress := Progress{Step: Step(result.Web), Done: p.Done, Total: p.Total, Left: p.Left, Parts: p.Parts}
	if p.Helpers > 0 {
		progress.Detail = i18n.English("helpers at work: %d", p.Helpers)
	}
	r.watcher.report(progress)
}

// offer puts a job on the task board of the check's communities. It returns when ctx ends, or
// when none of them can be used.
func (r *checkRun) offer(ctx context.Context, job web.Job, answer func(web.Member, web.Request) web.Reply) error {
	communities, err := r.Communities(ctx)
	if err == nil && (len(communities) == 0 || r.search.Community != "") {
		var one library.Community
		one, err = r.community(ctx, r.search.Community)
		communities = []library.Community{one}
	}
	if err != nil {
		return err
	}
	errs := make([]error, len(communities))
	var offers sync.WaitGroup
	for i, c := range communities {
		offers.Go(func() { errs[i] = r.peer.Offer(ctx, c.ID, job, answer) })
	}
	offers.Wait()
	return cmp.Or(errs...)
}
