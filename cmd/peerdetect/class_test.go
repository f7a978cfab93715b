package main

import (
	"os"
	"reflect"
	"testing"

	"github.com/peerdetect/peerdetect/internal/testkit"
)

func TestRealClassAgainstLibraryAndColleague(t *testing.T) {
	t.Parallel()
	class := testkit.RealClass(t)
	colleague, professor := newUser(t), newUser(t)
	colleague.run("community", "create", "Letras")
	colleague.serve()
	professor.run("community", "join", colleague.run("community", "invite"))
	colleague.run("publish", class.Novel, "--key", "letras@literatura@romance@machado")
	professor.run("library", "add", class.LibraryPDF)

	check := decode[printedCheck](t, professor.run("check", class.Zip, "--key", "Letras@Literatura", "--json"))
	type finding struct {
		origin, title string
		page          int
	}
	want := map[string][]finding{
		"Aluno 03": {{"community", "helena", testkit.NovelPage}},
		"Aluno 07": {{"library", "domCasmurro", testkit.LibraryPage}},
		"Aluno 12": {{"batch", "Aluno 15", 0}},
		"Aluno 15": {{"batch", "Aluno 12", 0}},
	}
	got := map[string][]finding{}
	for _, s := range check.Submissions {
		for _, source := range s.Sources {
			got[s.Name] = append(got[s.Name], finding{source.Origin, source.Title, source.Passages[0].SourcePage})
			if words := source.Similarity * float64(s.Words); source.Estimated || source.Origin != "batch" && (words < 135 || words > 165) {
				t.Errorf("%s: %.0f words from %s (estimated: %t), want about 150", s.Name, words, source.Title, source.Estimated)
			}
		}
	}
	if len(check.Submissions) != 20 || !reflect.DeepEqual(got, want) {
		t.Errorf("%d submissions with sources %v, want 20 with %v", len(check.Submissions), got, want)
	}
	if want := [][]string{{"Aluno 12", "Aluno 15"}}; !reflect.DeepEqual(check.Clusters, want) {
		t.Errorf("clusters %v, want %v", check.Clusters, want)
	}
	if err := os.Rename(class.Reversed, class.Zip); err != nil {
		t.Fatal(err)
	}
	if reversed := decode[printedCheck](t, professor.run("check", class.Zip, "--key", "letras", "--json")); !reflect.DeepEqual(reversed, check) {
		t.Errorf("the order of the zip's entries changed the result:\n%+v\n%+v", reversed, check)
	}
}
