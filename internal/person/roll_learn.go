package person

import (
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/lazy"
)

func (r *Roll) learn(sure certainty, words ...string) {
	for _, word := range words {
		if mayName(word) {
			r.names[word] = max(r.names[word], sure)
		}
	}
}

func (r *Roll) learnPerson(p Person) {
	name := tokensOf(p.Name)
	if p.System == Canvas || p.Name == p.Account {
		r.learnAccount(name)
	} else {
		for _, t := range name {
			r.learn(certain, t.folded)
		}
		r.learnRunTogether(nameWords(name))
	}
	r.learnAccount(tokensOf(p.Account))
}

// learnRunTogether learns the forms that a name takes in an address or a handle.
func (r *Roll) learnRunTogether(words []string) {
	if len(words) > 1 {
		first, last := words[0], words[len(words)-1]
		r.accounts[first+last], r.accounts[last+first], r.accounts[strings.Join(words, "")] = true, true, true
	}
}

// learnAccount learns a username or a number, and the names of which it is made.
func (r *Roll) learnAccount(tokens []token) {
	const shortestAccount, shortestNumber = 3, 5 // the 2 of ana2 and the year of ana2021 name nobody
	whole := joined(tokens)
	if len(tokens) == 1 && mayName(whole) {
		r.learn(certain, whole) // which may be an everyday word
	} else if len(whole) >= shortestAccount && (len(tokens) > 1 || hasDigit(whole)) {
		r.accounts[whole] = true
	}
	for _, t := range tokens {
		switch {
		case !t.number():
			r.learn(inAccount, t.folded)
			r.learnPieces(t.folded)
		case len(t.folded) >= shortestNumber:
			r.accounts[t.folded] = true
		}
	}
}

// learnPieces cuts a word such as Canvas's "desouzaanamaria" into the fewest words that the class
// writes or that are known names. The texts may hold only some of them, so those that begin or
// end it are learnt as well.
func (r *Roll) learnPieces(word string) {
	const longest, unreachable = 80, 100
	n := len(word)
	if n > longest {
		return
	}
	isPiece := func(i, j int) bool {
		piece := word[i:j]
		return j-i > 1 && j-i < n && (is(piece, particle|anyName) || r.usages[piece].texts > 0 && mayName(piece))
	}
	// before[i] and after[i] are the fewest pieces that make up word[:i] and word[i:].
	before, after := slices.Repeat([]int{unreachable}, n+1), slices.Repeat([]int{unreachable}, n+1)
	before[0], after[n] = 0, 0
	for i := range n {
		for j := i + 1; j <= n; j++ {
			if isPiece(i, j) {
				before[j] = min(before[j], before[i]+1)
			}
			if isPiece(n-j, n-i) {
				after[n-j] = min(after[n-j], after[n-i]+1)
			}
		}
	}
	for i := range n {
		for j := i + 1; j <= n; j++ {
			switch piece := word[i:j]; {
			case !isPiece(i, j):
			case before[i]+1+after[j] == before[n]:
				r.learn(certain, piece)
			case min(before[i], after[j]) < unreachable && (len(piece) > 3 || len(piece) == 3 && r.usages[piece].capital):
				r.learn(inAccount, piece)
			}
		}
	}
}

func (r *Roll) learnLabel(label string) {
	tokens := labelTokens(label)
	r.learnNumbers(tokens, 5)
	for _, t := range tokens {
		r.learn(possible, t.folded)
		if isRunTogether(t.folded) {
			r.learnAccount([]token{t})
		}
	}
	for _, t := range tokensOf(label) { // McKenzie, whole
		r.learn(possible, t.folded)
	}
	for _, phrase := range phrases(tokens) {
		r.learnPhrase(phrase)
	}
}

// learnPhrase learns words that stand where a name might.
func (r *Roll) learnPhrase(phrase []token) {
	name := nameIn(phrase)
	r.learn(certain, name...)
	r.learnRunTogether(name)
	if words := nameWords(phrase); len(words) > 1 {
		r.learn(likely, words...)
	}
}

// learnNumbers learns those with at least so many digits, whatever punctuation they hold.
func (r *Roll) learnNumbers(tokens []token, digits int) {
	for _, number := range stretches(tokens, func(a, b token) bool { return a.number() && b.number() && glued(a, b) }) {
		if whole := joined(number); number[0].number() && len(whole) >= digits {
			r.accounts[whole] = true
			for _, t := range number {
				if len(t.folded) > 4 {
					r.accounts[t.folded] = true
				}
			}
		}
	}
}

var (
	introduction = lazy.Regexp(`(?:^| )(?:meu nome e|me chamo|chamo me|my name is|mi nombre es|me llamo)$`)
	loginField   = lazy.Regexp(`^(?:username|usuario|login|user id|netid)$`)
)

// learnText reads a file's fields, wherever they are, and the short lines of its margins: the
// cover, the last lines, and those that recur as a running header does.
func (r *Roll) learnText(text string) {
	const lastLines = 6
	lines := linesOf(tokensOf(text))
	seen := map[string]bool{}
	listing := false // the lines under a label that has no value beside it
	for i, line := range lines {
		margin := line[0].Start < coverBytes || i >= len(lines)-lastLines
		short := len(line) <= shortLine
		if short {
			words := spaced(slices.DeleteFunc(slices.Clone(line), token.number)) // without the page's number
			margin, seen[words] = margin || seen[words], true
		}
		if listing = listing && r.learnValue(line, margin); !listing {
			listing = r.learnFields(line, margin)
		}
		r.learnIntroductions(line)
		// The last line of a wrapped paragraph is short too, but goes on from a long one.
		wrapped := i > 0 && len(lines[i-1]) > shortLine/2 && !line[0].capital && strings.Trim(line[0].gap, ", \r") == "\n"
		switch {
		case short && margin && !wrapped:
			r.learnNumbers(line, 5)
			for _, phrase := range phrases(line) {
				r.learnPhrase(bareName(phrase, line))
			}
		case short && line[0].capital && isFullName(bareName(line, line)):
			r.learnPhrase(line)
		}
	}
	for _, at := range mailAddresses(text) {
		if at[0] < coverBytes || at[0] >= lines[max(len(lines)-lastLines, 0)][0].Start {
			r.learnAccount(tokensOf(text[at[2]:at[3]]))
		}
	}
}

// bareName returns the part of a line's phrase that is written as a name is: its last capitalised
// words, or all of it where a line is in lower case.
func bareName(phrase, line []token) []token {
	if !slices.ContainsFunc(phrase, func(t token) bool { return t.capital }) {
		if line[0].capital && !is(line[0].folded, academic|coursework) || strings.ContainsAny(line[len(line)-1].after, "!?") {
			return nil
		}
		return phrase
	}
	if len(nameWords(phrase)) > 1 && onlyAName(phrase[0].folded) && is(phrase[len(phrase)-1].folded, anyName) {
		return phrase // Ana souza
	}
	start := len(phrase)
	for start > 0 && (phrase[start-1].capital || phrase[start-1].filler()) {
		start--
	}
	return phrase[start:]
}

// learnFields learns from the fields of a line, and reports whether the last goes on below it.
func (r *Roll) learnFields(line []token, margin bool) (open bool) {
	const reach = 6 // tokens in a label, or in a number
	for i, t := range line {
		if t.number() && (i == 0 || !line[i-1].number()) {
			end := i + 1
			for end < min(len(line), i+reach) && line[end].number() && glued(line[end-1], line[end]) {
				end++
			}
			if len(joined(line[i:end])) > 3 && numberField().MatchString(spaced(line[max(i-reach, 0):end])) {
				r.learnNumbers(line[i:end], 4)
			}
		}
		if i > 0 && !strings.Contains(t.after, ":") {
			continue
		}
		if i+1 < len(line) && loginField().MatchString(t.folded) && strings.Contains(t.after, ":") {
			r.learnAccount(stretches(line[i+1:min(len(line), i+1+reach)], glued)[0])
		}
		from := i
		if i > 1 && len(t.folded) == 1 { // as in "Aluno(a):"
			from--
		}
		label, value, marked := fieldOf(line[from:min(len(line), from+4*shortLine)])
		switch {
		case label == "" || advisorField().MatchString(label):
		case len(value) == 0:
			open = marked || line[from].capital
		case marked || margin && t.capital && len(line) <= shortLine && value[0].capital:
			r.learnValue(value, margin)
			open = len(value) <= shortLine && strings.HasSuffix(label, "s")
		}
	}
	return open
}

// learnValue learns the names and numbers in a field's value, and reports whether it held a name.
// In the body of a text, a field may as well be a turn in an interview.
func (r *Roll) learnValue(value []token, margin bool) (found bool) {
	for _, phrase := range phrases(value) {
		if first := phrase[0]; is(first.folded, academic) || len(phrase) == 1 && found && strings.Contains(first.after, ":") {
			break // the next field
		}
		words := nameWords(phrase)
		if words == nil && !phrase[0].number() {
			// Prose may run on from the name.
			end := slices.IndexFunc(phrase, func(t token) bool { return !t.filler() && !t.capital && !onlyAName(t.folded) })
			r.learn(likely, nameWords(phrase[:max(end, 0)])...)
			break
		}
		if found = found || words != nil; margin {
			r.learn(certain, words...)
			r.learnRunTogether(words)
		}
		r.learn(likely, words...)
	}
	if margin && len(value) <= shortLine {
		r.learnNumbers(value, 5)
	}
	return found
}

// learnIntroductions learns the name in "my name is Ana Souza" and in "Eu, Ana Souza, declaro".
func (r *Roll) learnIntroductions(line []token) {
	for i := 1; i < len(line); i++ {
		said := line[i-1].folded
		oath := (said == "eu" || said == "i" || said == "yo") && line[i].gap == ", " && line[i].capital
		if !oath && (!slices.Contains([]string{"e", "chamo", "me", "is", "es", "llamo"}, said) || !introduction().MatchString(spaced(line[max(i-3, 0):i]))) {
			continue
		}
		for j := i; j < min(len(line), i+maxNameTokens) && (j == i || follows(line[j-1], line[j])); j++ {
			if t := line[j]; !t.filler() && (!mayName(t.folded) || line[i].capital && !t.capital) {
				break
			}
			r.learn(likely, line[j].folded)
		}
	}
}

// furtherNames returns the words that a text writes as part of a name of the roll, such as the
// middle names that a file's name lacks.
func (r *Roll) furtherNames(tokens []token) (words []string) {
	for _, run := range r.runs(tokens) {
		if slices.ContainsFunc(run, func(t token) bool { return r.names[t.folded] >= inAccount && (t.capital || !r.everyday(t.folded)) }) {
			for _, t := range run {
				// A sentence's first word has a capital for another reason.
				opening := t.gap == "" || strings.ContainsAny(t.gap, ".!?\n")
				if !opening || r.usages[t.folded].lowerCase == 0 {
					words = append(words, t.folded)
				}
			}
		}
	}
	return words
}
