package meaning

import (
	"slices"
	"sort"
	"unicode"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/meaning/encoder"
	"github.com/peerdetect/peerdetect/internal/meaning/sentence"
	"github.com/peerdetect/peerdetect/internal/meaning/static"
	"github.com/peerdetect/peerdetect/similarity"
)

// Text is the prose of a text, ready to be screened. It is safe for concurrent use.
type Text struct {
	content   string
	sentences []sentence.Sentence
	static    []vector
	main      sentence.Language
}

// Parse prepares those words of a text that are to be compared. It does not run the encoder.
func (m *Matcher) Parse(content string, words *similarity.Text) *Text {
	tokenizer := m.tokenizers.Get().(*encoder.Tokenizer)
	defer m.tokenizers.Put(tokenizer)
	t := &Text{content: content}
	prose := slices.DeleteFunc(sentence.Split(content, words), func(s sentence.Sentence) bool { return !isProse(s, content, words) })
	for sentences := range slices.Chunk(prose, 48) {
		tokens := make([][]encoder.Token, len(sentences))
		for i, s := range sentences {
			tokens[i] = tokenizer.Append(nil, sentence.Plain(content[s.Start:s.End]))
		}
		for i, v := range m.space.Vectors(tokens) {
			if v != (static.Vector{}) {
				t.sentences, t.static = append(t.sentences, sentences[i]), append(t.static, quantized(v[:]))
			}
		}
	}
	t.main = t.language(t.whole())
	return t
}

// isProse is false for crumbs, tables, formulas and code. All of those look alike to the encoder.
func isProse(s sentence.Sentence, content string, words *similarity.Text) bool {
	const fewestWords, wordsPerStopWord = 3, 12
	stopWords, others := 0, 0
	for i := s.FirstWord; i < s.FirstWord+s.Words; i++ {
		first, _ := utf8.DecodeRuneInString(content[words.Word(i).Start:])
		if !unicode.IsLetter(first) {
			others++
		} else if words.Stem(i) == 0 {
			stopWords++
		}
	}
	return s.Language != sentence.Other && s.Words >= fewestWords && stopWords >= s.Words/wordsPerStopWord && 3*others <= s.Words
}

// A stretch is a range of a text's sentences. Its end is exclusive.
type stretch struct{ first, end int }

func (s stretch) len() int { return s.end - s.first }

func (s stretch) union(o stretch) stretch { return stretch{min(s.first, o.first), max(s.end, o.end)} }

// distance is how many sentences lie between two stretches. It is negative where they overlap.
func (s stretch) distance(o stretch) int { return max(s.first, o.first) - min(s.end, o.end) }

func (t *Text) whole() stretch { return stretch{0, len(t.sentences)} }

func (t *Text) widened(s stretch, by int) stretch {
	return stretch{max(0, s.first-by), min(len(t.sentences), s.end+by)}
}

func (t *Text) span(s stretch) similarity.Span {
	return similarity.Span{Start: t.sentences[s.first].Start, End: t.sentences[s.end-1].End}
}

func (t *Text) words(s stretch) (words int) {
	for _, s := range t.sentences[s.first:s.end] {
		words += s.Words
	}
	return words
}

func (t *Text) language(s stretch) sentence.Language {
	return sentence.Commonest(t.sentences[s.first:s.end])
}

func (t *Text) plain(i int) string {
	return sentence.Plain(t.content[t.sentences[i].Start:t.sentences[i].End])
}

// reaching returns the sentences that reach into a span.
func (t *Text) reaching(span similarity.Span) stretch {
	first := sort.Search(len(t.sentences), func(i int) bool { return t.sentences[i].End > span.Start })
	return stretch{first, first + sort.Search(len(t.sentences)-first, func(i int) bool { return t.sentences[first+i].Start >= span.End })}
}

// muchIn returns, in order, the sentences of which some share or more lies in some spans.
func (t *Text) muchIn(spans []similarity.Span, share float64) (places []int) {
	inside := map[int]int{}
	for _, span := range spans {
		reached := t.reaching(span)
		for i := reached.first; i < reached.end; i++ {
			inside[i] += min(span.End, t.sentences[i].End) - max(span.Start, t.sentences[i].Start)
		}
	}
	for i, size := range inside {
		if float64(size) >= share*float64(t.sentences[i].End-t.sentences[i].Start) {
			places = append(places, i)
		}
	}
	slices.Sort(places)
	return places
}
