package finder

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/peerdetect/peerdetect/internal/check"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/meaning/sketch"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/zim"
	"github.com/peerdetect/peerdetect/similarity"
)

// mendedInCheck is the most pages that a check stops to index, as after a restore: about a minute's
// work. A whole Wikipedia is not worth the wait.
const mendedInCheck = 30_000

// pagesPerRival gives how many articles a candidate is taken to be the nearest of: those on its
// subject. With 200,000, the screen passes a sixth of honest essays on one prompt rather than three
// quarters, and still all translations but one and 41 of 52 rewritings that share no words.
const pagesPerRival = 200

// searchZIMs searches the library's ZIM files, and returns what it left undone. Of several editions
// of one content, it needs only one that can be searched whole.
func (f Library) searchZIMs(ctx context.Context, r *check.Run, zims []library.ZIMFile) []*message.Message {
	compared, searched, gaps := map[articleLead]bool{}, map[string]bool{}, map[string][]*message.Message{}
	for _, z := range zims {
		if searched[z.Series] {
			continue
		}
		s := zimSearch{Run: r, library: f.Library, id: z.ID, compared: compared}
		err := s.run(ctx)
		if errors.Is(err, library.ErrZIMIndexLost) {
			err = s.run(ctx)
		}
		if err != nil && !errors.Is(err, library.ErrNotFound) { // which was removed meanwhile
			gaps[z.Series] = append(gaps[z.Series], message.Wrap(err, "zim-not-searched", z.Name))
		} else if err == nil && !z.Introductions {
			searched[z.Series], gaps[z.Series] = true, nil
		}
	}
	var all []*message.Message
	for _, series := range slices.Sorted(maps.Keys(gaps)) {
		all = append(all, gaps[series]...)
	}
	return all
}

// An articleLead is a work and an article, which several files may hold.
type articleLead struct {
	work   *check.Work
	source string
}

// zimSearch is the search of one file.
type zimSearch struct {
	*check.Run
	library  *library.Library
	id       string
	compared map[articleLead]bool

	zim  library.ZIMFile
	file *zim.File
}

// run searches as much as it can, and returns why that was not all.
func (s zimSearch) run(ctx context.Context) (err error) {
	if s.zim, err = s.library.ZIMFile(ctx, s.id); err != nil {
		return err
	}
	if s.file, err = s.library.OpenZIM(ctx, s.zim); err != nil {
		return err
	}
	defer s.file.Close()
	var sketcher *sketch.Sketcher
	if s.Encoder() != nil {
		sketcher = sketch.New(s.Encoder())
	}
	if err := s.mend(ctx, sketcher); err != nil {
		return err
	}
	candidates, complete, err := s.candidates(ctx)
	if err != nil {
		return s.library.ClearIfDamaged(ctx, s.zim.Space(), err)
	}
	var byMeaning error
	if !complete && sketcher != nil {
		byMeaning = s.addByMeaning(ctx, sketcher, candidates)
	}
	if err := s.compare(ctx, leadsOf(s.Run, candidates)); err != nil {
		return message.Wrap(err, "zim-not-read", s.zim.Address)
	}
	if gap := s.zim.Unfinished(); gap != nil {
		return gap
	}
	return byMeaning
}

// mend indexes what a file that was once whole lacks, if that is quick.
func (s *zimSearch) mend(ctx context.Context, sketcher *sketch.Sketcher) error {
	if s.zim.Lacking(true) > mendedInCheck {
		sketcher = nil
	}
	if lacking := s.zim.Lacking(sketcher != nil); lacking == 0 || lacking > mendedInCheck || s.zim.Updated.IsZero() {
		return nil
	}
	err := s.library.IndexZIM(ctx, s.zim, s.file, sketcher, func(done, total int) {
		s.Watcher.Tell(progress.Report{Step: progress.Step(result.Library), Done: done, Total: total, Detail: message.New("zim-indexing", s.zim.Name)})
	})
	if err == nil {
		s.zim, err = s.library.ZIMFile(ctx, s.id)
	}
	return err
}

// candidates also brings the count of indexed pages up to date with the index that it searched.
func (s *zimSearch) candidates(ctx context.Context) (_ [][]similarity.Candidate, complete bool, _ error) {
	index, err := s.library.ZIMIndex(ctx, s.zim)
	if err != nil {
		return nil, false, err
	}
	defer index.Close()
	s.zim.Indexed = len(index.Documents())
	return candidatesIn(ctx, s.Run, index, func(number uint32) ([]result.Source, error) {
		article, err := s.file.Article(number)
		return []result.Source{s.source(article, zim.Prose{})}, err
	})
}

func (s *zimSearch) addByMeaning(ctx context.Context, sketcher *sketch.Sketcher, candidates [][]similarity.Candidate) error {
	seen := 0
	sketches := func(visit func(uint32, sketch.Sketch) error) error {
		seen = 0
		return s.library.ZIMSketches(ctx, s.zim)(func(number uint32, windows sketch.Sketch) error {
			seen++
			return visit(number, windows)
		})
	}
	found, err := sketcher.Search(ctx, textsOf(s.Works), sketches, sketch.NewRotation(nil), sketch.WorthReading)
	for i := range found {
		candidates[i] = withSketched(candidates[i], found[i])
	}
	if err == nil && seen < s.zim.Pages && len(s.Works) > 0 {
		return message.New("zim-unsketched", s.zim.Address)
	}
	return err
}

// compare reads the articles that works lead to, but for those that another file has given.
func (s *zimSearch) compare(ctx context.Context, leads map[uint32][]check.Lead) error {
	articles, fresh := map[uint32]zim.Article{}, map[articleLead]bool{}
	var pages []zim.Page
	for number := range leads {
		article, err := s.file.Article(number)
		if err != nil {
			return err
		}
		id := s.sourceID(article)
		leads[number] = slices.DeleteFunc(leads[number], func(l check.Lead) bool { return s.compared[articleLead{l.Work, id}] })
		for _, l := range leads[number] {
			fresh[articleLead{l.Work, id}] = true
		}
		if len(leads[number]) > 0 {
			articles[number], pages = article, append(pages, article.Page)
		}
	}
	done := s.Watcher.Counter(progress.Step(result.Library), len(pages))
	err := s.file.Read(ctx, pages, func(page zim.Page, prose zim.Prose) error {
		defer done()
		source := s.source(articles[page.Number], prose)
		source.Text = result.NewText(source.Title, prose.Text, nil, nil)
		return s.Compare(ctx, leads[page.Number], source)
	})
	if err == nil {
		maps.Copy(s.compared, fresh)
	}
	return err
}

// sourceID is the same in all editions, so that a professor's decision on a source outlasts one.
func (s *zimSearch) sourceID(a zim.Article) string {
	return result.SourceID(result.Library, cmp.Or(a.Address, s.zim.Series+"/"+a.Path))
}

// source has no text. It has no date either: the edition's is not when the article was written.
func (s *zimSearch) source(a zim.Article, prose zim.Prose) result.Source {
	return result.Source{
		ID: s.sourceID(a), Origin: result.Library, Title: a.Title, Location: s.file.Location(a, prose), Link: a.Link(prose), Collection: s.zim.Name,
		Among: s.zim.Pages / pagesPerRival,
	}
}
