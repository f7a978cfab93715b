package engine

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"

	"github.com/peerdetect/peerdetect/extract"
	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/credit"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/parallel"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

// pairsAtOnce bounds how many pairs have their texts in memory together.
const pairsAtOnce = 256

// Pair names a suspect file and a source file.
type Pair struct{ Suspect, Source string }

// Comparison is what an aligner finds in one pair. Nothing in it is judged: quotations and
// references count like any other text.
type Comparison struct {
	Err             error // why one of the files could not be read
	Suspect, Source *result.Text
	Similarity      float64
	Passages        []similarity.Passage
}

// Extract reads one file as a check does. It stores nothing.
func Extract(ctx context.Context, home config.Home, path string) (*extract.Document, error) {
	reader := extract.NewReader(home.ReaderCache())
	defer reader.Close()
	_, doc, err := readPath(ctx, reader, path)
	return doc, err
}

// Compare aligns pairs on all cores and hands each outcome to show, in order. It stores nothing.
func Compare(ctx context.Context, home config.Home, pairs []Pair, search result.Search, show func(i int, c Comparison) error) error {
	settings, err := home.Settings()
	if err != nil {
		return err
	}
	search.Algorithm, search.MinWords = cmp.Or(search.Algorithm, settings.Algorithm), cmp.Or(search.MinWords, settings.MinWords)
	options, err := optionsOf(search)
	if err != nil {
		return err
	}
	reader, lexicon := extract.NewReader(home.ReaderCache()), similarity.NewLexicon()
	defer reader.Close()
	shown := 0
	for chunk := range slices.Chunk(pairs, pairsAtOnce) {
		files := map[string]func() (parsedFile, error){}
		for _, pair := range chunk {
			for _, path := range []string{pair.Suspect, pair.Source} {
				files[path] = sync.OnceValues(func() (parsedFile, error) { return parseFile(ctx, reader, lexicon, path) })
			}
		}
		outcomes := make([]Comparison, len(chunk))
		if err := parallel.Each(ctx, len(chunk), func(i int) error {
			suspect, err1 := files[chunk[i].Suspect]()
			source, err2 := files[chunk[i].Source]()
			if outcomes[i].Err = cmp.Or(err1, err2); outcomes[i].Err == nil {
				outcomes[i] = comparePair(suspect, source, options)
			}
			return nil
		}); err != nil {
			return err
		}
		for _, outcome := range outcomes {
			if err := show(shown, outcome); err != nil {
				return err
			}
			shown++
		}
	}
	return nil
}

type parsedFile struct {
	text  *result.Text
	words *similarity.Text
}

func parseFile(ctx context.Context, reader *extract.Reader, lexicon *similarity.Lexicon, path string) (parsedFile, error) {
	_, doc, err := readPath(ctx, reader, path)
	if err != nil {
		return parsedFile{}, err
	}
	if !hasWords(doc.Text) {
		return parsedFile{}, message.New("holds-no-words", path)
	}
	return parsedFile{textOf(filepath.Base(path), doc), lexicon.Parse(doc.Text)}, nil
}

func comparePair(suspect, source parsedFile, options similarity.Options) Comparison {
	c := Comparison{Suspect: suspect.text, Source: source.text, Passages: similarity.Align(suspect.words, source.words, options)}
	matched := 0
	for _, p := range c.Passages {
		first, end := credit.WordsIn(suspect.words, result.Span{Start: p.Start, End: p.End})
		matched += end - first
	}
	c.Similarity = float64(matched) / float64(suspect.words.Len())
	return c
}
