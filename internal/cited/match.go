package cited

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/peerdetect/peerdetect/internal/reference"
	"github.com/peerdetect/peerdetect/websearch"
)

// tellingWords make a title that two unrelated works are unlikely to share.
const tellingWords = 6

// fit is how well a catalogue's record agrees with an entry.
type fit int

const (
	otherWork fit = iota
	otherAuthors
	otherYear
	sameWork
)

var subtitle = regexp.MustCompile(`[:?!.]\s|\s?[–—]|\s-\s|\s\(`)

func mainTitle(title string) string {
	if at := subtitle.FindStringIndex(title); at != nil {
		return title[:at[0]]
	}
	return title
}

// letters is a title without what reading a PDF or typing may change: case, accents, spaces and hyphens.
func letters(text string) string { return strings.Join(reference.Words(text), "") }

func fitOf(e reference.Entry, w *websearch.Work) fit {
	byAuthor, best := hasAuthor(e, w), otherWork
	text, whole, main := letters(e.Text), letters(e.Title), letters(mainTitle(e.Title))
	for _, title := range w.Titles {
		theirWhole, theirMain := letters(title), letters(mainTitle(title))
		same := whole != "" && reference.Alike(whole, theirWhole)
		// Either may lack the subtitle, and an odd entry's title may have been read too long or too short.
		sameStart := main != "" && (reference.Alike(main, theirWhole) || reference.Alike(whole, theirMain))
		within := len(reference.Words(mainTitle(title))) > 1 && strings.Contains(text, theirMain) && byAuthor ||
			len(reference.Words(title)) > 2 && strings.Contains(text, theirWhole) ||
			len(reference.Words(e.Title)) > 2 && strings.Contains(theirWhole, whole)
		telling := min(len(reference.Words(e.Title)), len(reference.Words(title))) >= tellingWords
		switch {
		case (same || sameStart || within && hasYear(e, w)) && (byAuthor || telling && (!e.Personal || len(w.Authors) == 0)):
			if best = max(best, otherYear); hasYear(e, w) {
				return sameWork
			}
		case same && len(w.Authors) == 0 && len(reference.Words(title)) > 2 && hasYear(e, w):
			return sameWork
		case telling && same:
			best = max(best, otherAuthors)
		}
	}
	return best
}

// hasAuthor reports whether the entry's first author is one of the work's, or the work's is
// anywhere in the entry.
func hasAuthor(e reference.Entry, w *websearch.Work) bool {
	if len(w.Authors) == 0 {
		return false
	}
	if first := surnames(w.Authors[0]); len(first) > 0 && slices.Contains(reference.Words(e.Text), first[len(first)-1]) {
		return true
	}
	theirs := reference.Words(strings.Join(w.Authors, " "))
	return slices.ContainsFunc(surnames(e.Author), func(name string) bool {
		return slices.ContainsFunc(theirs, func(their string) bool { return reference.Alike(name, their) })
	})
}

// surnames returns the words by which a catalogue may know an author.
func surnames(author string) []string {
	all := reference.Words(author)
	telling := slices.DeleteFunc(slices.Clone(all), func(word string) bool {
		return len(word) < 2 || slices.Contains([]string{"de", "da", "do", "dos", "das", "del", "la", "van", "von", "der", "the", "of", "filho", "neto", "junior", "jr"}, word)
	})
	if len(telling) == 0 {
		return all
	}
	return telling
}

// hasYear allows for a work that is presented in one year and published in the next, and for an entry
// that gives several.
func hasYear(e reference.Entry, w *websearch.Work) bool {
	return e.Year == 0 || len(w.Years) == 0 || slices.ContainsFunc(w.Years, func(year int) bool {
		return year-1 <= e.Year && e.Year <= year+1 || strings.Contains(e.Text, strconv.Itoa(year))
	})
}

// showsTitle reports whether most of a title's words are at the head of a page.
func showsTitle(p page, title string) bool {
	head, words, shown := letters(p.Title+" "+p.Content), reference.Words(title), 0
	words = slices.DeleteFunc(words, func(word string) bool { return len(word) < 4 })
	for _, word := range words {
		if strings.Contains(head, word) {
			shown++
		}
	}
	return 4*shown >= 3*len(words)
}

func titleOf(w *websearch.Work) string {
	if len(w.Titles) == 0 {
		return ""
	}
	return w.Titles[0]
}

func authorsOf(w *websearch.Work) string {
	const named = 6
	return strings.Join(w.Authors[:min(len(w.Authors), named)], "; ")
}
