package i18n

import (
	"strconv"
	"strings"
)

// A format is a fmt format cut at its verbs: verbs[i] lies between literals[i] and literals[i+1].
type format struct {
	literals []string
	verbs    []verb
}

type verb struct {
	letter   byte
	argument int // from 0
}

func parseFormat(s string) format {
	var f format
	literal, argument := "", 0
	for {
		before, after, found := strings.Cut(s, "%")
		literal += before
		rest := strings.TrimLeft(after, "+-# .0123456789[]")
		if !found || rest == "" {
			f.literals = append(f.literals, literal)
			return f
		}
		s = rest[1:]
		if rest[0] == '%' {
			literal += "%"
			continue
		}
		if _, index, ok := strings.Cut(after[:len(after)-len(rest)], "["); ok {
			index, _, _ = strings.Cut(index, "]")
			n, _ := strconv.Atoi(index)
			argument = n - 1
		}
		f.literals = append(f.literals, literal)
		f.verbs = append(f.verbs, verb{rest[0], argument})
		literal = ""
		argument++
	}
}

// fill puts arguments that are already text in the place of the verbs.
func (f format) fill(arguments map[int]string) string {
	var b strings.Builder
	for i, v := range f.verbs {
		b.WriteString(f.literals[i])
		b.WriteString(arguments[v.argument])
	}
	return b.String() + f.literals[len(f.verbs)]
}
