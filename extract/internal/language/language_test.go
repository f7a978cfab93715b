package language

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

const (
	english = `Bread was the measure of every wage in the northern ports, because a sailor who came home with copper
could not always exchange it there. Merchants therefore kept large ovens beside their warehouses and paid part of
each debt in loaves, which were stamped with a private mark. This habit lasted until the harbour banks began to
print paper notes that shopkeepers along the whole coast were willing to accept again, and after that it was gone. `
	portuguese = `O pão era a medida de todos os salários nos portos do norte, porque o marinheiro que voltava com cobre
nem sempre podia trocá-lo por lá. Os comerciantes mantinham então grandes fornos ao lado dos seus armazéns e pagavam
parte de cada dívida com pães, que levavam uma marca própria. Esse costume durou até que os bancos passaram a
imprimir notas que os lojistas de toda a costa também aceitavam, e depois disso não se falou mais sobre ele. `
	spanish = `El pan era la medida de todos los sueldos en los puertos del norte, porque el marinero que volvía con cobre
no siempre podía cambiarlo allí, y los comerciantes pagaban una parte de sus deudas con hogazas. `
)

func mapLetters(text string, to func(rune) rune) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' {
			return to(r)
		}
		return r
	}, text)
}

func breakEvery(text string, letters int) string {
	var pieces []string
	for word := range strings.FieldsSeq(text) {
		for piece := range slices.Chunk([]rune(word), letters) {
			pieces = append(pieces, string(piece))
		}
	}
	return strings.Join(pieces, " ")
}

func TestGarbledProseIsFoundWithItsPlace(t *testing.T) {
	for _, prose := range []string{english, portuguese} {
		backwards := []rune(prose)
		slices.Reverse(backwards)
		for name, garbled := range map[string]string{
			"glued":            strings.ReplaceAll(prose, " ", ""),
			"letter for space": strings.ReplaceAll(prose, " ", "x"),
			"broken":           breakEvery(prose, 3),
			"spelt out":        breakEvery(prose, 1),
			"backwards":        string(backwards),
			"shifted":          mapLetters(prose, func(r rune) rune { return 'a' + (r-'a'+7)%26 }),
			"private use":      mapLetters(prose, func(r rune) rune { return 0xF000 + r }),
			"ideographs":       mapLetters(prose, func(r rune) rune { return r << 8 }),
		} {
			before := strings.Repeat(prose, 3)
			garbled += " " + garbled
			found := FindGarbled(before + garbled + " " + before)
			if len(found) != 1 || found[0].Start < len(before)-stretchSize || found[0].End > len(before)+len(garbled)+stretchSize {
				t.Errorf("%s at %d: found %v in %.60q", name, len(before), found, garbled)
			}
		}
	}
}

func TestHonestTextIsNotGarbled(t *testing.T) {
	for name, text := range map[string]string{
		"Spanish":     spanish,
		"learner":     "I thinck the peopel shoud not to use there car becaus is very pollut and allso expensiv for familys who lives in citys. ",
		"German":      "Die Donaudampfschifffahrtsgesellschaft veröffentlichte gestern ihre Geschäftsordnungsänderungsvorschläge für alle. ",
		"Polish":      "Chleb był miarą każdej zapłaty w północnych portach, gdyż żeglarz wracający z miedzią nie zawsze mógł ją tam wymienić. Kupcy trzymali więc wielkie piece przy swych składach i część długu spłacali bochenkami, które znaczyli własnym znakiem. Zwyczaj ten trwał, dopóki banki nie zaczęły drukować pieniędzy. ",
		"Russian":     "Хлеб был мерой всякой платы в северных портах, потому что моряк не всегда мог обменять там медь. ",
		"Chinese":     "面包是北方港口衡量工资的标准， 因为带着铜钱回家的水手 不一定能在那里兑换。 ",
		"mathematics": "f ( x ) = a x 2 + b x + c , onde d y / d t = k y e s u m i n ≤ m a x ∑ x i ",
		"code":        "for (int i = 0; i < n; i++) { buf[i] = ptr->getElementFromTheOtherListWithIndex(i); } org.example.some.other.package.name ",
		"spaced code": "p u b l i c v o i d a d d ( t h i s . f o r m , w i t h ) { f o r ( a l l ) ; n o t ( ) ; } ",
		"table":       "RJ 12,5 3,4 SP 11,0 2,9 MG 9,8 n/d PR 7,7 1,2 ",
		"genes":       "atggcgtacgttagcgatcgatcgtagctagctagcatcgatcgatgctagc ",
	} {
		if found := FindGarbled(strings.Repeat(text, 20)); len(found) > 0 {
			t.Errorf("%s: found %v", name, found)
		}
	}
}

func TestOf(t *testing.T) {
	for text, want := range map[string]Set{english: English, portuguese: Portuguese, spanish: Spanish, "if (a) { x = y[i]; } else { return; }": 0} {
		if got := Of(text); got != want {
			t.Errorf("%.30q is in %d, want %d", text, got, want)
		}
	}
}

func FuzzFindGarbled(f *testing.F) {
	f.Add(breakEvery(portuguese, 2))
	f.Add(strings.Repeat("ãquepara", 200))
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "")
		end := 0
		for _, s := range FindGarbled(text) {
			if s.Start < end || s.End < s.Start || !utf8.ValidString(text[s.Start:s.End]) {
				t.Fatalf("stretch %v after %d", s, end)
			}
			end = s.End
		}
	})
}
