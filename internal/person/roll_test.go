package person

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// left returns the folded words of a text that name nobody.
func left(r *Roll, text string) []string {
	rest := []byte(text)
	for _, span := range r.Find(text) {
		copy(rest[span.Start:], strings.Repeat(" ", span.End-span.Start))
	}
	return strings.Fields(Fold(string(rest)))
}

func TestRollFindsWhoIsInTheClass(t *testing.T) {
	canvas := func(name string) []Person { return []Person{{Name: name, System: Canvas, Account: "48213"}} }
	filler := strings.Repeat("The river ran on, as it always had, under the streets of the old town and out to sea.\n", 40)
	for name, c := range map[string]struct {
		people          []Person
		label           string
		cover, ending   string // of a classmate's text
		mention, secret string
	}{
		"canvas":            {people: canvas("kowalczykzuleika"), mention: "Zuleika Kowalczyk, 48213", secret: "zuleika kowalczyk 48213"},
		"canvas lower case": {people: canvas("kowalczykzuleika"), mention: "zuleika xiomara de kowalczyk", secret: "zuleika xiomara kowalczyk"},
		"canvas, one name":  {people: canvas("dekowalczykzuleikaxiomara"), cover: "Essay 1: Zuleika Kowalczyk", mention: "zuleika", secret: "zuleika"},
		"canvas, given":     {people: canvas("kowalczykzuleika"), mention: "Zuleika", secret: "zuleika"},
		"middle name":       {people: canvas("souzaana"), ending: "This was told by Ana Xiomara de Souza Brandt to all of us, long ago, in the town.", mention: "xiomara or BRANDT", secret: "xiomara brandt"},
		"username":          {people: []Person{{Name: "zkowalczyk2", System: Blackboard, Account: "zkowalczyk2"}}, mention: "zkowalczyk2 or Zuleika Kowalczyk", secret: "zkowalczyk2 zuleika kowalczyk"},
		"disguised":         {people: []Person{{Name: "Zuleika Kowalczyk"}}, mention: "Zul\u200beikа's or Kowal-\nczyk or @zuleikakowalczyk", secret: "zul kowal czyk zuleikakowalczyk"},
		"everyday words":    {people: []Person{{Name: "Rosa da Costa"}}, mention: "rosa da costa", secret: "rosa costa"},
		"nicknames":         {people: []Person{{Name: "Beatriz Wu"}, {Name: "Marcos Wu"}, {Name: "João Wu"}, {Name: "Juana Wu"}}, mention: "Bia, Marquinhos, Joãozinho or Juanita", secret: "bia marquinhos joaozinho juanita"},
		"short name":        {people: []Person{{Name: "Li Wu"}}, mention: "Wu", secret: "wu"},
		"file":              {label: "zuleika_kowalczyk_2021108015", mention: "zuleika kowalczyk 2021.1.08.015", secret: "zuleika kowalczyk 015"},
		"fields":            {cover: "Aluno(a): zuleika kowalczyk   Matrícula: 12.345-6", mention: "KOWALCZYK, 123456", secret: "kowalczyk 123456"},
		"second field":      {cover: "Turma: B  Nome: zuleika  RA 4821", mention: "zuleika 4821", secret: "zuleika 4821"},
		"table":             {cover: "Estudiante\nzuleika\nStudent ID\ns7654321", mention: "zuleika s7654321", secret: "zuleika s7654321"},
		"group":             {cover: "Integrantes: Zuleika, Xiomara e Brandt\nOdalys", mention: "xiomara, brandt or odalys", secret: "xiomara brandt odalys"},
		"bare line":         {cover: "UNIVERSIDADE DO VALE\n\nZULEIKA KOWALCZYK\n\nRios", mention: "kowalczyk", secret: "kowalczyk"},
		"bare lower case":   {cover: "zuleika kowalczyk", mention: "Zuleika", secret: "zuleika"},
		"signature":         {ending: "\nZuleika Kowalczyk - 7654321", mention: "Kowalczyk 7654321", secret: "kowalczyk 7654321"},
		"address":           {cover: "zuleika.kowalczyk@example.org", mention: "Zuleika or odalys@example.org", secret: "zuleika odalys"},
		"introduction":      {cover: "Eu, Zuleika Kowalczyk, declaro que escrevi este texto todo sem a ajuda de mais ninguém.", mention: "Kowalczyk", secret: "kowalczyk"},
	} {
		own, classmate := filler+"We walked home with "+c.mention+" after the rain had stopped for the day.\n"+filler, c.cover+"\n\n"+filler+filler+c.ending
		roll := NewRoll(c.people, []string{c.label}, []string{own, classmate})
		words := append(left(roll, own), left(roll, classmate)...)
		for secret := range strings.FieldsSeq(c.secret) {
			if slices.Contains(words, secret) {
				t.Errorf("%s: %s is not found", name, secret)
			}
		}
		for word := range strings.FieldsSeq("walked home after rain river town sea") {
			if !slices.Contains(words, word) {
				t.Errorf("%s: %s is taken for a name", name, word)
			}
		}
	}
}

func TestRollLeavesOrdinaryWords(t *testing.T) {
	const text = "Plantei uma rosa perto da costa. We saw rivers, and the sparrow that will nest there, and a sparrow hawk over urban creeks in 2021."
	roll := NewRoll([]Person{{Name: "Rosa Costa"}, {Name: "Will Sparrow"}, {Name: "theodorequill", System: Canvas, Account: "7"}},
		[]string{"rivers", "essay 2021"}, []string{text, "Urban Creeks\n\nThe urban creeks are dry, as urban creeks often are."})
	if got := strings.Join(left(roll, text), " "); got != Fold(text) {
		t.Errorf("only this is left: %s", got)
	}
}

func TestAnyTextCanBeRead(t *testing.T) {
	pieces := strings.Split("Aluno|(a)|:| |\n|Ana|de|souza|12|345678|@|a.b|-|RA|Eu|, |\xff|\u0301|º|login|Nome|中", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 3000 {
		text := ""
		for range n % 16 {
			text += pieces[random.IntN(len(pieces))]
		}
		OnStudentCover(text)
		ReadsAsName(text)
		for _, span := range NewRoll([]Person{{Name: text, Account: text}}, []string{text}, []string{text}).Find(text) {
			if span.Start >= span.End || span.End > len(text) {
				t.Fatalf("%v is not in the text", span)
			}
		}
	}
}
