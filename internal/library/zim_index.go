package library

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/peerdetect/peerdetect/internal/index"
	"github.com/peerdetect/peerdetect/internal/meaning/sketch"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/zim"
	"github.com/peerdetect/peerdetect/similarity"
)

const (
	// A feature is searched for unless more than one article in commonAmong has it, within these bounds.
	// The commoner ones say little, and among a million articles a class's would take a gigabyte.
	commonAmong, leastCommon, mostCommon = 100, 2000, 20_000
	// batchBytes of features and sketches make a transaction, which is the most that a kill loses:
	// about 5,000 articles.
	batchBytes = 10 << 20
	// lexiconBytes of prose are parsed before a lexicon, which grows with every name, starts again.
	lexiconBytes = 128 << 20
)

// ErrZIMIndexLost says that a file's index was damaged, and has been cleared.
var ErrZIMIndexLost error = message.New("zim-index-lost")

// errOvertaken says that another process has changed a space that is being filled.
var errOvertaken = errors.New("the index has changed meanwhile")

// ZIMIndex opens what there is of a file's index. It must be closed. Errors of its lookups go to
// ClearIfDamaged.
func (l *Library) ZIMIndex(ctx context.Context, z ZIMFile) (*index.Searcher, error) {
	tx, err := l.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return nil, inWords(err)
	}
	x, err := index.Open(ctx, tx, z.Space(), nil)
	if err != nil {
		_ = tx.Rollback() // it only read
		return nil, l.ClearIfDamaged(ctx, z.Space(), err)
	}
	return x.Rare(min(max(z.Pages/commonAmong, leastCommon), mostCommon)), nil
}

// ZIMSketches returns those that a file's articles have. Reading them may fail with ErrZIMIndexLost.
func (l *Library) ZIMSketches(ctx context.Context, z ZIMFile) sketch.Collection {
	return func(visit func(uint32, sketch.Sketch) error) error {
		return l.readSpace(ctx, z.Space(), func(tx *sql.Tx) error { return index.Packed(ctx, tx, z.Space())(visit) })
	}
}

func (l *Library) readSpace(ctx context.Context, space string, read func(*sql.Tx) error) error {
	tx, err := l.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return inWords(err)
	}
	err = read(tx)
	_ = tx.Rollback() // it only read
	return l.ClearIfDamaged(ctx, space, err)
}

// ClearIfDamaged returns an error met in a ZIM's space. For damage, it clears the space and returns
// ErrZIMIndexLost.
func (l *Library) ClearIfDamaged(ctx context.Context, space string, err error) error {
	if errors.Is(err, index.ErrDamaged) {
		return cmp.Or(l.clearIndex(ctx, space), ErrZIMIndexLost)
	}
	return inWords(err)
}

// ClearZIM empties a file's index.
func (l *Library) ClearZIM(ctx context.Context, z ZIMFile) error { return l.clearIndex(ctx, z.Space()) }

// IndexZIM indexes the pages that a file's space lacks, and with a sketcher also sketches them. What
// it has stored outlasts a kill. It tells how many of all the pages are done.
func (l *Library) IndexZIM(ctx context.Context, z ZIMFile, file *zim.File, s *sketch.Sketcher, progress func(done, total int)) error {
	pages, err := file.Pages(ctx)
	if err != nil {
		return err
	}
	for lost := false; ; {
		job := zimJob{library: l, id: z.ID, space: z.Space(), sketcher: s}
		err := job.run(ctx, file, slices.Clone(pages), progress)
		if errors.Is(err, ErrZIMIndexLost) && !lost {
			lost = true
		} else if !errors.Is(err, errOvertaken) {
			return err
		}
	}
}

// A zimJob fills a space, for as long as nobody else changes it.
type zimJob struct {
	library   *Library
	id, space string
	sketcher  *sketch.Sketcher

	hadWords, hadSketch []uint32 // the pages that had them at the start, in order
	indexed, packed     int      // how many have them now
}

// An indexedPage has those parts that the space lacked; the number of any other is 0.
type indexedPage struct {
	words  index.Document
	sketch index.Sketched
}

func (j *zimJob) run(ctx context.Context, file *zim.File, pages []zim.Page, progress func(done, total int)) error {
	if err := j.library.readSpace(ctx, j.space, func(tx *sql.Tx) error { return j.survey(ctx, tx) }); err != nil {
		return err
	}
	total := len(pages)
	pages = slices.DeleteFunc(pages, func(p zim.Page) bool { return !j.lacksWords(p) && !j.lacksSketch(p) })
	progress(total-len(pages), total)
	group, ctx := errgroup.WithContext(ctx)
	ready := make(chan indexedPage, 64)
	group.Go(func() error {
		defer close(ready)
		return j.read(ctx, file, pages, ready)
	})
	group.Go(func() error {
		var batch []indexedPage
		done, size := total-len(pages), 0
		for p := range ready {
			const overhead = 100
			batch, size, done = append(batch, p), size+4*len(p.words.Features)+len(p.sketch.Sketch)+overhead, done+1
			if done%100 == 0 || done == total {
				progress(done, total)
			}
			if size >= batchBytes || done == total {
				if err := j.store(ctx, batch, done < total); err != nil {
					return err
				}
				batch, size = nil, 0
			}
		}
		return nil
	})
	return group.Wait()
}

func (j *zimJob) survey(ctx context.Context, tx *sql.Tx) error {
	x, err := index.Open(ctx, tx, j.space, nil)
	if err != nil {
		return err
	}
	j.hadWords = x.Numbers()
	err = index.Packed(ctx, tx, j.space)(func(number uint32, _ sketch.Sketch) error {
		j.hadSketch = append(j.hadSketch, number)
		return nil
	})
	slices.Sort(j.hadSketch)
	j.indexed, j.packed = len(j.hadWords), len(j.hadSketch)
	return err
}

func (j *zimJob) lacksWords(p zim.Page) bool {
	_, has := slices.BinarySearch(j.hadWords, p.Number)
	return !has
}

func (j *zimJob) lacksSketch(p zim.Page) bool {
	_, has := slices.BinarySearch(j.hadSketch, p.Number)
	return !has && j.sketcher != nil
}

// read sends on every page, even one with no prose, so that the index can tell when it is whole.
func (j *zimJob) read(ctx context.Context, file *zim.File, pages []zim.Page, ready chan<- indexedPage) error {
	var lexicon atomic.Pointer[similarity.Lexicon]
	var parsed atomic.Int64
	lexicon.Store(similarity.NewLexicon())
	rotation := sketch.NewRotation(nil)
	return file.Read(ctx, pages, func(page zim.Page, prose zim.Prose) error {
		if parsed.Add(int64(len(prose.Text))) > lexiconBytes {
			parsed.Store(0)
			lexicon.Store(similarity.NewLexicon())
		}
		var p indexedPage
		words := lexicon.Load().Parse(prose.Text)
		if j.lacksWords(page) {
			p.words = index.Document{Number: page.Number, Features: words.Fingerprint()}
		}
		if j.lacksSketch(page) {
			p.sketch = index.Sketched{Number: page.Number, Sketch: j.sketcher.Sketch(prose.Text, words, rotation)}
		}
		select {
		case ready <- p:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}

func (j *zimJob) store(ctx context.Context, batch []indexedPage, more bool) error {
	var words []index.Document
	var sketches []index.Sketched
	for _, p := range batch {
		if p.words.Number != 0 {
			words = append(words, p.words)
		}
		if p.sketch.Number != 0 {
			sketches = append(sketches, p.sketch)
		}
	}
	add := index.Add
	if more {
		add = index.AddMore
	}
	err := j.library.transact(ctx, func(tx *sql.Tx) error {
		if _, err := first(selectAll(ctx, tx, column[int], "SELECT 1 FROM zims WHERE collection = ?", j.id)); errors.Is(err, ErrNotFound) {
			return message.New("zim-removed-meanwhile")
		} else if err != nil {
			return err
		}
		if indexed, packed, err := index.Count(ctx, tx, j.space); err != nil || indexed != j.indexed || packed != j.packed {
			return cmp.Or(err, errOvertaken)
		}
		if err := index.AddPack(ctx, tx, j.space, j.packed, sketches); err != nil {
			return err
		}
		return add(ctx, tx, j.space, words)
	})
	j.indexed, j.packed = j.indexed+len(words), j.packed+len(sketches)
	return cmp.Or(ctx.Err(), j.library.ClearIfDamaged(ctx, j.space, err))
}
