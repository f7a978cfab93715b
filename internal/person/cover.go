package person

import (
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/lazy"
)

const (
	// coverBytes spans a thesis's cover and title page.
	coverBytes = 3000
	// shortLine is the most tokens in a line of a cover, as against one of prose.
	shortLine = 12
)

// The labels of a cover's fields, as they are once folded.
const (
	studentLabel = `(?:alun[oa]s?|alumn[oa]s?|estudantes?|estudiantes?|discentes?|academic[oa]s?|(?:graduand|mestrand|doutorand|orientand)[oa]s?|` +
		`students?|pupil|candidate|integrantes|group members|team members|(?:submitted|presented) by|(?:entregue|apresentado|presentado) por)(?: (?:a|as|s))?`
	nameLabel = `(?:(?:full|first|last) )?(?:nomes?|names?|nombres?|sobrenome|surname|apellidos?)(?: complet[oa]| y apellidos?)?`
	// A number is a student's after any of these.
	numberLabel = `(?:matricula|ra|r a|rga|dre|nusp|n(?:umero|o)? usp|prontuario|registro academico|legajo|carne|` +
		`(?:student|candidate|matriculation|registration|enrolment|enrollment|roll) (?:id|number|no)|` +
		`(?:n|no|numero|codigo) (?:de |do |del )?(?:matricula|alun[oa]|alumn[oa]|estudante|estudiante))`
	courseLabel = `(?:disciplina|turma|curso|course|class|module|asignatura|materia|assignment|prof|profa|professora?|profesora?|docente|instructor|teacher|tutor)`
)

var (
	studentField = lazy.Regexp(`^(?:` + nameLabel + ` (?:d[oa]s? (?:a )?|del? |of )?)?` + studentLabel + `(?: ` + nameLabel + `)?$`)
	nameField    = lazy.Regexp(`^` + nameLabel + `$`)
	authorField  = lazy.Regexp(`^(?:autor(?:a|es|as)?(?: a)?|authors?|(?:written |prepared )?by|(?:escrito |feito |elaborado )?por|` +
		`ass|assinado|assinatura|signed|firma|equipe|equipo|grupo|group|team|dupla|membros|members|componentes)$`)
	numberField  = lazy.Regexp(`(?:^| )` + numberLabel + `(?: n| no)?(?: [a-z]{1,3})? \d(?: ?\d){3}`)
	courseField  = lazy.Regexp(`^` + courseLabel + `(?: |$)`)
	advisorField = lazy.Regexp(`^(?:prof\w* )?(?:orientadora?|orientacao|advisor|supervisor|asesora?)(?: a)?$`)
	// handedInFor is the sentence by which a work says that it was written for a course or a degree.
	handedInFor = lazy.Regexp(`\b(?:` +
		`(?:trabalho|monografia|dissertacao|tese|relatorio|artigo|projeto|atividade|resenha|ensaio|trabajo|tesis|informe|ensayo)` +
		`(?: \w+){0,6} (?:apresentad|submetid|presentad|entregu)[oae] (?:a|ao|como|para|na|al|en|por)(?: \w+){0,8} ` +
		`(?:disciplina|curso|programa|faculdade|universidade|instituto|departamento|requisito|professora?|banca|asignatura|facultad|universidad|grado)|` +
		`requisitos? parcia(?:l|is)|obtencao d[eo] (?:grau|titulo|nota)|para (?:optar|obtener) (?:al|el|por el) (?:grado|titulo)|` +
		`in partial fulfill?ment|(?:thesis|dissertation|essay|coursework|assignment|report) (?:submitted|presented) (?:to|for|in|as)(?: \w+){0,8} ` +
		`(?:degree|course|module|faculty|department|university|school))\b`)
	kindOfWork = lazy.Regexp(`^(?:trabalho de (?:conclusao de curso|graduacao)|trabajo (?:de )?fin(?:al)? de (?:grado|master|carrera))\b`)
)

// OnStudentCover reports whether a text begins as coursework does: with a student's name or
// number in a field, or with the course or degree for which it was handed in.
func OnStudentCover(text string) bool {
	tokens := tokensOf(text[:min(len(text), coverBytes)])
	var named, forCourse bool
	lines := linesOf(tokens)
	for i, line := range lines {
		words := spaced(line)
		label, value, marked := fieldOf(line)
		if len(value) == 0 && i+1 < len(lines) {
			value = lines[i+1]
		}
		filled := label != "" && len(value) > 0 && (marked || slices.ContainsFunc(phrases(value), isFullName))
		switch short := len(line) <= shortLine; {
		case filled && (studentField().MatchString(label) || advisorField().MatchString(label)):
			return true
		case (short || marked) && numberField().MatchString(words), short && kindOfWork().MatchString(words):
			return true
		case filled && nameField().MatchString(label):
			if named = true; i < 3 && slices.ContainsFunc(phrases(value), isFullName) {
				return true
			}
		case short && line[0].capital && courseField().MatchString(words):
			forCourse = true
		case i == 0 && isFullName(line): // the heading of an essay in the MLA's style
			named = true
		}
	}
	return named && forCourse || handedInFor().MatchString(spaced(tokens))
}

func isFullName(phrase []token) bool { return len(nameIn(phrase)) > 1 }

func linesOf(tokens []token) [][]token {
	return stretches(tokens, func(_, t token) bool { return !strings.ContainsAny(t.gap, "\n\f") })
}

func spaced(tokens []token) string {
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.folded
	}
	return strings.Join(words, " ")
}

// fieldOf reads tokens that begin with the label of a person's field, such as "Nome do aluno".
// The field is marked if a colon, a dash or a tab follows its label.
func fieldOf(tokens []token) (label string, value []token, marked bool) {
	const longestLabel = 6
	for n := min(len(tokens), longestLabel); n > 0; n-- {
		label = spaced(tokens[:n])
		if studentField().MatchString(label) || nameField().MatchString(label) || authorField().MatchString(label) || advisorField().MatchString(label) {
			if value = tokens[n:]; len(value) == 0 {
				return label, nil, strings.HasPrefix(strings.TrimLeft(tokens[n-1].after, ") "), ":")
			}
			gap := value[0].gap
			return label, value, strings.ContainsAny(gap, ":\t–—") || strings.Contains(gap, " -")
		}
	}
	return "", nil, false
}

// NamesOnCover returns, folded, the names that a text's first lines give in a field such as
// "Aluno:", or at the start of a short line.
func NamesOnCover(text string) (names []string) {
	for _, line := range linesOf(tokensOf(text[:min(len(text), coverBytes)])) {
		label, value, marked := fieldOf(line)
		if marked = marked && !advisorField().MatchString(label); !marked && len(line) > shortLine {
			continue
		}
		if !marked {
			value = line
		}
		for _, phrase := range phrases(value) {
			words := nameWords(phrase)
			known := len(words) > 1 && (len(nameIn(phrase)) == len(words) || slices.ContainsFunc(words, func(w string) bool { return is(w, surname) }))
			if words == nil || !known && !marked {
				break // what follows is the next field, a degree or a place
			}
			names = append(names, strings.Join(words, " "))
		}
	}
	return names
}
