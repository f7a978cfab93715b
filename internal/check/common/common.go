// Package common finds the text that many documents hold, tells what it is, and makes one finding
// of each. Its work grows with the words that it reads, never with the pairs of holders.
//
// Each word gets a level: how many hold a run of words around it. The sentences with a level are
// told by their wording and gathered into stretches of one kind, and stretches that have the same
// runs are one finding.
package common

import (
	"math/bits"

	"github.com/peerdetect/peerdetect/internal/credit"
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/similarity"
)

const (
	// Many is the number of holders from which any text is a finding. A dozen students who share
	// an answer can still be shown pair by pair.
	Many = 13
	// Several is the number from which text that reads as a form or as instructions is one. In a
	// small class, most of it is enough.
	Several = 5
	// few is the least that is more than a pair.
	few = 3

	runWords = 6
)

// Text is one distinct text of a class.
type Text struct {
	Content  string
	Words    *similarity.Text // less those that are set aside already
	Students int              // how many handed it in
	Names    []string         // theirs, which no finding's text may keep
}

// Finding is a text that many hold.
type Finding struct {
	Kind result.FindingKind
	// Text has only words that many hold, with an ellipsis where its first holder has others.
	Text string
	// Passages are where each holder has it, by the holder's place among the texts.
	Passages map[int][]similarity.Passage
}

// InClass returns what many of a class's texts hold. The order of the texts only breaks ties.
func InClass(texts []Text) []*Finding {
	class := 0
	for _, t := range texts {
		class += t.Students
	}
	if class < few {
		return nil
	}
	holders, r := countRuns(texts), newReader(min(Several, max(class/2+1, few)))
	var all []stretch
	for i, t := range texts {
		all = append(all, r.stretches(i, t, holders.levels(t))...)
	}
	var findings []*Finding
	for _, f := range gather(texts, all, nil) {
		students := 0
		for i := range f.Passages {
			students += texts[i].Students
		}
		if f.Kind == result.Answer && result.IsMostOfClass(students, class) {
			f.Kind = result.Unclear
		}
		// Text that is pieced together from common runs may be one pair's all the same.
		if students >= few {
			findings = append(findings, f)
		}
	}
	return findings
}

// Elsewhere makes findings of the stretches of each text that many other documents hold. What is
// in one of the known findings is added to its Passages, and those come first in the result.
func Elsewhere(texts []Text, held [][]similarity.Held, known []*Finding) []*Finding {
	r := newReader(Several)
	var all []stretch
	for i, t := range texts {
		if len(held[i]) == 0 {
			continue
		}
		levels := make([]int32, t.Words.Len())
		for _, h := range held[i] {
			first, end := credit.WordsIn(t.Words, result.Span(h.Span))
			raise(levels[first:end], int32(len(h.Documents)))
		}
		all = append(all, r.stretches(i, t, levels)...)
	}
	return gather(texts, all, known)
}

func raise(levels []int32, to int32) {
	for i := range levels {
		levels[i] = max(levels[i], to)
	}
}

// eachRun calls do with the first word and the hash of each run in a range of words.
func eachRun(t *similarity.Text, first, end int, do func(at int, run uint64)) {
	for first < end {
		_, stop := t.Piece(first)
		stop = min(stop, end)
		var hash uint64
		for i := first; i < stop; i++ {
			hash = bits.RotateLeft64(hash, 7) ^ spread(t.Form(i))
			if i-first >= runWords {
				hash ^= bits.RotateLeft64(spread(t.Form(i-runWords)), 7*runWords)
			}
			if i-first >= runWords-1 {
				do(i-runWords+1, hash)
			}
		}
		first = stop
	}
}

func spread(form uint32) uint64 {
	x := (uint64(form) + 1) * 0x9E3779B97F4A7C15
	return (x ^ x>>29) * 0xBF58476D1CE4E5B9
}

// runCounts knows how many students have each run that more than a pair has.
type runCounts struct {
	// rough counts runs by their low bits, up to few. It spares the map the runs that are nobody
	// else's, which are nearly all.
	rough []uint8
	exact map[uint64]runCount
}

type runCount struct{ students, lastText int32 }

func countRuns(texts []Text) runCounts {
	words := 0
	for _, t := range texts {
		words += t.Words.Len()
	}
	c := runCounts{rough: make([]uint8, 2<<bits.Len(uint(words))), exact: map[uint64]runCount{}}
	for _, t := range texts {
		eachRun(t.Words, 0, t.Words.Len(), func(_ int, run uint64) {
			slot := c.slot(run)
			*slot = uint8(min(int(*slot)+t.Students, few))
		})
	}
	for i, t := range texts {
		eachRun(t.Words, 0, t.Words.Len(), func(_ int, run uint64) {
			if *c.slot(run) < few {
				return
			}
			if count := c.exact[run]; count.lastText != int32(i+1) {
				c.exact[run] = runCount{count.students + int32(t.Students), int32(i + 1)}
			}
		})
	}
	return c
}

func (c runCounts) slot(run uint64) *uint8 { return &c.rough[run&uint64(len(c.rough)-1)] }

// levels returns for each word the most students who have a run with it, or 0 for a pair or less.
func (c runCounts) levels(t Text) []int32 {
	levels := make([]int32, t.Words.Len())
	if t.Students >= few {
		raise(levels, int32(t.Students))
	}
	eachRun(t.Words, 0, t.Words.Len(), func(at int, run uint64) {
		if *c.slot(run) < few {
			return
		}
		if students := c.exact[run].students; students >= few {
			raise(levels[at:at+runWords], students)
		}
	})
	return levels
}
