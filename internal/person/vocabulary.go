package person

import (
	_ "embed"
	"strings"
	"sync"
)

// The lists hold folded words of Portuguese, English and Spanish. They are model-written, from no census.
var (
	//go:embed words/given.txt
	givenList string
	//go:embed words/surnames.txt
	surnameList string
	//go:embed words/ordinary.txt
	ordinaryList string
	//go:embed words/function.txt
	functionList string
)

// A class is what the vocabulary knows of a word. A word may be in several.
type class uint16

const (
	givenName    class = 1 << iota
	surname            // and seldom anything else
	ordinaryName       // a name that is an everyday word too: Rosa, Costa, Brown
	particle           // stands inside a name
	determiner         // stands before a common noun, and not before a name
	functionWord
	coursework // names a kind of work that only students hand in
	academic   // is on covers and in files' names, and is nobody's name

	anyName = givenName | surname | ordinaryName
)

var vocabulary = sync.OnceValue(func() map[string]class {
	words := map[string]class{}
	for c, list := range map[class]string{
		givenName: givenList, surname: surnameList, ordinaryName: ordinaryList, functionWord: functionList,
		particle:   "d da das de del della der di do dos du e la las le los van von y",
		determiner: "the an its their these those each every um uma uns umas os cada seus suas el un una unos unas sus",
		coursework: "assignment coursework entrega homework redacao redaccion tarea tarefa tcc tfg tfm",
		academic: `abstract academica academico actividad activity agradecimentos aluna alunas aluno alunos alumna alumno alumnos anexo article
			artigo asignatura atividade aula author autor autora autores avaliacao bacharelado bibliografia borrador campus
			capitulo carrera centro chapter class college conclusao conclusion copia copy corrigido course cpf curso data date
			departamento department discente disciplina dissertacao dissertation doc docente document documento docx dr dra draft
			email ensaio ensayo escola escuela essay estudante estudiante exam exercicio exercise faculdade facultad faculty
			federal fecha fichamento file final group grupo id informe institute instituto instructor introducao introduccion
			introduction lab late licenciatura lista mail matricula module monografia name nombre nome number numero odt
			orientador orientadora paper parte pdf periodo prof profa profesor profesora professor professora project projeto
			prova proyecto ra rascunho references referencias relatorio report resenha resumen resumo revisado revised rg rtf
			school semester semestre student submission sumario teacher tese tesis text texto thesis title titulo trabajo
			trabalho turma tutor txt universidad universidade university untitled versao version`,
	} {
		for word := range strings.FieldsSeq(list) {
			words[word] |= c
		}
	}
	return words
})

// is reports whether a folded word is in any of the classes.
func is(word string, classes class) bool { return vocabulary()[word]&classes != 0 }

// onlyAName reports whether a folded word is a known name and nothing else.
func onlyAName(word string) bool { return is(word, givenName|surname) && !is(word, ordinaryName) }

// mayName reports whether a folded word could be one of a name's, particles aside.
func mayName(word string) bool {
	if is(word, anyName) {
		return true
	}
	return len(word) > 1 && !hasDigit(word) && !is(word, particle|determiner|functionWord|coursework|academic)
}

func hasDigit(word string) bool { return strings.ContainsAny(word, "0123456789") }
