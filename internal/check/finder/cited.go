package finder

import (
	"context"

	"github.com/peerdetect/peerdetect/fetch"
	"github.com/peerdetect/peerdetect/internal/check"
	"github.com/peerdetect/peerdetect/internal/cited"
	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/library"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/progress"
	"github.com/peerdetect/peerdetect/internal/reference"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/internal/web"
)

// Cited compares the submissions with the works that they list.
type Cited struct {
	Home     config.Home
	Settings config.Settings
	Library  *library.Library
	// ReadPage returns a page's title and text.
	ReadPage func(context.Context, *fetch.Page) (string, *result.Text, error)
}

// CitedPlan is what looking up one text's references may send.
type CitedPlan struct {
	Submissions []string      `json:"submissions"` // their names
	Queries     []cited.Query `json:"queries"`
}

// PlanCited returns all that a Cited search could send for a run's works.
func PlanCited(run *check.Run) []CitedPlan {
	c := run.Result()
	search, names := cited.Search{Names: classOf(c).NameFinder()}, map[string]string{}
	for _, s := range c.Submissions {
		names[s.ID] = s.Name
	}
	plans := make([]CitedPlan, len(run.Works))
	for i, w := range run.Works {
		plans[i].Queries = search.Queries(w.References().Entries)
		for _, id := range w.Submissions() {
			plans[i].Submissions = append(plans[i].Submissions, names[id])
		}
	}
	return plans
}

// Search implements check.Finder. A work that one student lists is compared with the whole class,
// since another may have copied it without a word.
func (f Cited) Search(ctx context.Context, run *check.Run) result.Stage {
	step := progress.Step(result.Cited)
	run.Watcher.Tell(progress.Report{Step: step})
	release, err := web.TakeTurn(ctx, f.Home, func() {
		run.Watcher.Tell(progress.Report{Step: step, Detail: message.New("waiting-for-web-search")})
	})
	defer release()
	if err != nil {
		return check.Failed(err)
	}
	lists, entries := make([]reference.List, len(run.Works)), make([][]reference.Entry, len(run.Works))
	for i, w := range run.Works {
		lists[i] = w.References()
		entries[i] = lists[i].Entries
	}
	for _, w := range run.Past { // a text that matched nobody was not kept, and a late submission may have it
		entries = append(entries, w.ComparedReferences())
	}
	outcomes, stage := cited.Search{
		Settings: f.Settings, Library: f.Library, Read: f.ReadPage, Names: classOf(run.Result()).NameFinder(),
		Compare: func(ctx context.Context, source result.Source) error {
			return run.Compare(ctx, check.Whole(run.All()), source)
		},
		Progress: func(done, total int) { run.Watcher.Tell(progress.Report{Step: step, Done: done, Total: total}) },
	}.Run(ctx, entries)
	for i, w := range run.Works {
		run.NoteReferences(w, lists[i], outcomes[i])
	}
	return stage
}
