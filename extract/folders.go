package extract

import (
	"regexp"
	"strings"
)

// The files of one submission are not compared with each other, so joining the files of two
// students would hide their copying. A subfolder is therefore one submission only on evidence
// that it is one student's; in doubt, each file stands alone.

const (
	maxStudentDocuments = 4  // in a folder that might be a small class
	maxNamedDocuments   = 12 // in a folder named for a person, whose files are named as parts
)

var (
	className   = regexp.MustCompile(`(?i)(^|[^\pL])(turmas?|class(es)?|se[cç][cç]?[aã]o|section|semest\pL+|per[ií]odo|term|year|ano|curso|course|disciplina|manh[aã]|tarde|noite|noturno|diurno|morning|evening|fall|spring|assignments?|tarefas?|atividades?|trabalhos|reda[cç][oõ]es|essays|submissions|entregas|alunos|students|late|atrasad\pL+|sources?|src|susp\pL*|fontes|library|biblioteca|pdfs?|docx?s?|txt)($|[^\pL])|^(19|20)\d\d([-_. ]?\d)?$`)
	personName  = regexp.MustCompile(`^\p{Lu}[\pL'’.-]+,?([ _]\pL[\pL'’.-]*)*[ _]\p{Lu}[\pL'’.-]*$`)
	studentCode = regexp.MustCompile(`(?i)^(alun[oa]|student|estudante|equipe|team|dupla)[^\pL]|\d{6}`)
	partName    = regexp.MustCompile(`(?i)(^|[^\pL])(parte?|cap([ií]tulo)?|chapter|anexos?|annex|ap[eê]ndices?|appendix|capa|cover|refer[eê]nc\pL+|bibliogra\pL+|resumo|abstract|intro\pL*|conclus\pL+|draft|rascunho|final|slides|notes|notas|main|quest[aã]o|question)($|[^\pL])`)
)

// sortLoose makes submissions of a file, or of a folder that is not known to be one student's.
func (c *collector) sortLoose(it *item) {
	if !it.folder {
		c.add(Submission{Name: stem(it.Name), Files: it.files()}, it.Path)
		return
	}
	c.sortSiblings(c.takeLMS(it.items, it.Name), false)
}

// sortSiblings makes submissions of items that lie side by side. A folder that the user chose
// is more likely a class, so it must have a person's name to be taken for a student's.
func (c *collector) sortSiblings(items []*item, chosen bool) {
	peers := surveyFolders(items)
	for _, inner := range items {
		if !inner.folder || chosen && !isNamedForStudent(inner) || !peers.isStudent(inner) {
			c.sortLoose(inner)
			continue
		}
		s := Submission{Name: folderName(inner), Files: inner.files()}
		if personName.MatchString(s.Name) {
			s.Author = s.Name
		}
		c.add(s, inner.Path)
	}
}

func isNamedForStudent(it *item) bool {
	return personName.MatchString(folderName(it)) || studentCode.MatchString(folderName(it))
}

func folderName(it *item) string {
	if extension(it.Name) == ".zip" {
		return stem(it.Name)
	}
	return it.Name
}

// siblings describes the folders that lie side by side.
type siblings struct {
	count  int
	files  int            // that lie beside them
	single int            // how many hold one document
	names  map[string]int // how many hold a document of each name
}

func surveyFolders(items []*item) siblings {
	s := siblings{names: map[string]int{}}
	for _, it := range items {
		if !it.folder {
			s.files++
			continue
		}
		names := documentStems(it)
		for name := range names {
			s.names[name]++
		}
		if s.count++; len(names) == 1 {
			s.single++
		}
	}
	return s
}

// documentStems returns the documents below a folder; essay.docx and essay.pdf are one.
func documentStems(it *item) map[string]bool {
	stems := map[string]bool{}
	it.anyFile(func(f File) bool {
		if mayBeDocument(f) {
			stems[strings.ToLower(stem(f.Name))] = true
		}
		return len(stems) > maxNamedDocuments // more would change nothing
	})
	return stems
}

func mayBeDocument(f File) bool { return isDocumentName(f.Name) || extension(f.Name) == "" }

func (s siblings) isStudent(it *item) bool {
	name := folderName(it)
	// Among loose files, a zip or a folder with a person's name is a student's too.
	named := isNamedForStudent(it)
	alone := s.count < 2 && (s.files == 0 || !named && name == it.Name)
	if alone || className.MatchString(name) || holdsStudents(it) {
		return false
	}
	stems := documentStems(it)
	switch {
	case len(stems) <= 1:
		return named || len(it.files()) > 0
	case len(stems) > maxNamedDocuments:
		return false
	}
	parts, people := 0, 0
	for stem := range stems {
		if partName.MatchString(stem) || len(name) > 2 && strings.Contains(stem, strings.ToLower(name)) {
			parts++
		}
	}
	for _, f := range it.files() {
		if n := stem(f.Name); (personName.MatchString(n) || studentCode.MatchString(n)) && !partName.MatchString(n) && !strings.Contains(n, name) {
			people++
		}
	}
	switch {
	case people > 1:
		return false
	case parts >= len(stems)-1:
		return len(stems) <= maxStudentDocuments || named
	}
	return len(stems) <= maxStudentDocuments && (named || 2*s.single >= s.count && len(stems) <= 3 || s.shareNames(stems))
}

// shareNames reports whether three folders or more use the same file names, as when the
// assignment says what to call them.
func (s siblings) shareNames(stems map[string]bool) bool {
	for stem := range stems {
		if s.names[stem] < 3 || strings.ContainsAny(stem, "0123456789") {
			return false
		}
	}
	return true
}

// holdsStudents reports whether a folder has an LMS's names in it, or documents in several
// subfolders.
func holdsStudents(it *item) bool {
	withDocuments := 0
	for _, inner := range it.items {
		if isLMSName(inner.Name) || inner.folder && holdsStudents(inner) {
			return true
		}
		if inner.folder && inner.anyFile(mayBeDocument) && !partName.MatchString(inner.Name) {
			withDocuments++
		}
	}
	return withDocuments > 1
}
