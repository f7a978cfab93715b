package common

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/peerdetect/peerdetect/internal/result"
)

// bridgedWords is the longest gap that does not end a run of common words: a name in a form, or a
// word that one copy has changed.
const bridgedWords = 3

// A sentence is as much of one as many hold.
type sentence struct {
	first, end int   // its words
	level      int32 // their median
	whole      bool  // nothing of the sentence is left out
	opens      bool  // a paragraph, or it does not follow on from the sentence before
	asks       bool  // it ends in a question mark
	gaps       []int // the words inside it that few others have
	kind       result.FindingKind
	unsure     bool // only a question mark makes it the assignment's
}

func (s sentence) words() int { return s.end - s.first }

func wordsIn(sentences []sentence) (words int) {
	for _, s := range sentences {
		words += s.words()
	}
	return words
}

// sentencesOf cuts the words that have a level into sentences.
func sentencesOf(t Text, levels []int32) []sentence {
	var sentences []sentence
	for first := 0; first < len(levels); first++ {
		if levels[first] == 0 {
			continue
		}
		s := sentence{first: first, end: first + 1}
		for i := s.end; i < len(levels) && i-s.end <= bridgedWords && !t.endsSentence(i-1); i++ {
			if levels[i] > 0 {
				s.end = i + 1
			}
		}
		s.level = slices.Sorted(slices.Values(levels[s.first:s.end]))[s.words()/2]
		for i := s.first; i < s.end; i++ {
			// In a large class a few make the same change by chance.
			if levels[i] == 0 || 20*levels[i] < s.level {
				s.gaps = append(s.gaps, i)
			}
		}
		s.whole = (first == 0 || t.endsSentence(first-1)) && t.endsSentence(s.end-1)
		s.asks = strings.Contains(t.after(s.end-1), "?")
		s.opens = len(sentences) == 0 || first-sentences[len(sentences)-1].end > bridgedWords || t.endsParagraph(first-1)
		sentences, first = append(sentences, s), s.end-1
	}
	return withoutChanceEdges(sentences)
}

// withoutChanceEdges drops the scraps of sentences that only go on from a common one, as when
// some of the answers to a question begin with the same word.
func withoutChanceEdges(sentences []sentence) []sentence {
	var kept []sentence
	for i, s := range sentences {
		near := func(other int) bool {
			return other >= 0 && other < len(sentences) && max(sentences[other].first-s.end, s.first-sentences[other].end) <= bridgedWords
		}
		if s.whole || s.words() >= runWords || near(i-1) && near(i+1) && !s.opens {
			kept = append(kept, s)
		} else if near(i + 1) {
			sentences[i+1].opens = sentences[i+1].opens || s.opens
		}
	}
	return kept
}

// after returns the spaces and punctuation that follow a word, and a line break where words are
// missing or the text ends.
func (t Text) after(word int) string {
	end := t.Words.Word(word).End
	if _, pieceEnd := t.Words.Piece(word); word+1 == pieceEnd {
		rest := t.Content[end:]
		return rest[:len(rest)-len(strings.TrimLeft(rest, ".?!:;)\"”"))] + "\n\n"
	}
	return t.Content[end:t.Words.Word(word+1).Start]
}

func (t Text) endsSentence(word int) bool {
	gap := t.after(word)
	return len(gap) > 1 && (strings.ContainsAny(gap, ".?!") && strings.ContainsAny(gap, " \n") || isParagraphBreak(gap))
}

func (t Text) endsParagraph(word int) bool { return isParagraphBreak(t.after(word)) }

// isParagraphBreak does not take the end of a wrapped line for one.
func isParagraphBreak(gap string) bool {
	before, rest, found := strings.Cut(gap, "\n")
	return found && (strings.ContainsAny(before, ".?!:") || strings.Contains(rest, "\n"))
}

// isSpeech reports whether a word opens a line of dialogue.
func (t Text) isSpeech(word int) bool {
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(t.Content[:t.Words.Word(word).Start], " "))
	return strings.ContainsRune("—“«", before)
}

func (t Text) span(first, end int) result.Span {
	return result.Span{Start: t.Words.Word(first).Start, End: t.Words.Word(end - 1).End}
}

// slice returns a range of words with the punctuation that ends it.
func (t Text) slice(first, end int) string {
	span := t.span(first, end)
	rest := t.Content[span.End:]
	return t.Content[span.Start : len(t.Content)-len(strings.TrimLeft(rest, ".?!:;)"))]
}
