package websearch

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Providers want every keyword on the page, so a query has few, taken from close together.
// BenchmarkWebStrategies measures what they find.
const (
	keywordsPerQuery  = 4
	keywordWindow     = 30
	maxKeywordQueries = 12
)

// keywordQueries cuts the searchable words into as many equal shares as there are queries
// to spare, at least one, and makes a query of the most telling stretch of each.
func (p *prose) keywordQueries(spare int) []Phrase {
	var windows []extent
	for _, run := range p.runs {
		for start := run.start; start+keywordWindow <= run.end; start += keywordWindow / 3 {
			windows = append(windows, extent{start, start + keywordWindow})
		}
	}
	usages := p.usages()
	count := min(max(spare, 1), maxKeywordQueries, len(windows))
	var queries []Phrase
	for share := range count {
		var best Phrase
		most := 0
		for _, window := range windows[share*len(windows)/count : (share+1)*len(windows)/count] {
			if keywords, weight := p.keywords(window, usages); weight > most {
				query := Query{Text: keywords, Keywords: true, Language: p.language(window)}
				query.Text = query.String()
				best, most = Phrase{Query: query, Span: p.span(window), Covers: p.span(window)}, weight
			}
		}
		if most > 0 {
			queries = append(queries, best)
		}
	}
	if spare < 1 && len(queries) > 0 {
		queries[0].Covers = p.span(extent{0, p.words.Len()}) // over the budget, so only a last resort
	}
	return queries
}

// keywords returns a window's weightiest words and their weight, which is 0 if it has too few.
func (p *prose) keywords(window extent, usages map[uint32]usage) (string, int) {
	type keyword struct{ word, weight int }
	var found []keyword
	for i := window.start; i < window.end; i++ {
		stem := p.words.Stem(i)
		repeated := slices.ContainsFunc(found, func(k keyword) bool { return p.words.Stem(k.word) == stem })
		if stem != 0 && !repeated && !p.secret[i] && len(p.word(i)) > 3 && !strings.ContainsFunc(p.word(i), unicode.IsPunct) {
			found = append(found, keyword{i, p.weight(i, usages[stem])})
		}
	}
	if len(found) < keywordsPerQuery {
		return "", 0
	}
	slices.SortStableFunc(found, func(a, b keyword) int { return cmp.Compare(b.weight, a.weight) })
	words, total := make([]string, keywordsPerQuery), 0
	for i := range words {
		words[i], total = p.spelling(found[i].word), total+found[i].weight
	}
	return strings.Join(words, " "), total
}

// weight favours the words that rewording leaves alone and that few pages have: names, long
// terms, and those used more than once.
func (p *prose) weight(i int, u usage) int {
	weight := min(utf8.RuneCountInString(p.word(i)), 10)
	if p.capitalised(i) && !p.startsSentence(i) {
		weight += 4
	}
	if u.count > 1 {
		weight += 3
	}
	return weight
}
