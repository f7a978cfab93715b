package word

import (
	"strings"
	"sync"
)

// stopWords maps each stop word to 1 if it is Portuguese, -1 if English, and 0 if both or
// only Spanish.
var stopWords = sync.OnceValue(func() map[string]int {
	words := map[string]int{}
	for word := range strings.FieldsSeq(stopWordsSpanish) {
		words[word] = 0
	}
	for word := range strings.FieldsSeq(stopWordsEnglish) {
		words[word]--
	}
	for word := range strings.FieldsSeq(stopWordsPortuguese) {
		words[word]++
	}
	return words
})

// The function words of each language, folded. All lists apply to every text.
const (
	stopWordsEnglish = `a about above after again against all also although am among an and another any are
		arent as at be because been before being below between both but by can cannot cant could couldnt
		did didnt do does doesnt doing dont down during each either even ever few for from further had
		hadnt has hasnt have havent having he her here hers herself hes him himself his how however i if im
		in into is isnt it its itself ive just may me might more most much must my myself neither no nor not
		now of off on once only onto or other others our ours ourselves out over own s same shall she shes
		should since so some still such t than that thats the their theirs them themselves then there
		therefore theres these they theyre this those though through thus to too under until up upon us very
		was wasnt we were werent what when where whether which while who whom whose why will with within
		without wont would wouldnt yet you your youre yours yourself`

	stopWordsPortuguese = `a ainda alem algo algum alguma algumas alguns ali antes ao aos apenas apos aquela
		aquelas aquele aqueles aqui aquilo as assim ate cada com como contra contudo cuja cujo da das de dela
		delas dele deles depois desde dessa dessas desse desses desta destas deste destes disso disto do dos
		e ela elas ele eles em embora enquanto entao entre entretanto era eram essa essas esse esses esta
		estamos estao estar estas estava estavam este esteja estes estou eu foi for foram fosse fossem ha
		havia isso isto ja la lhe lhes mais mas me menos mesma mesmas mesmo mesmos meu meus mim minha minhas
		muita muitas muito muitos na nao naquela naquele nas nela nele nem nessa nesse nesta neste no nos
		nossa nossas nosso nossos num numa o onde os ou outra outras outro outros para pela pelas pelo pelos
		pode podem pois por porem porque portanto pra quais qual qualquer quando quanto que quem sao se seja
		sejam sem sendo ser sera serao seria seu seus si sido so sob sobre somos sou sua suas tais tal tambem
		tanto tao te tem temos tendo tenha tenho ter teu teve tinha tinham toda todas todo todos tu tua tudo
		um uma umas uns vai vao voce voces vos`

	// Those that Portuguese has too are above.
	stopWordsSpanish = `ademas ahi al algun alguna algunas alguno algunos alli aquel aquella aquellas aquello
		aquellos asi aun aunque con cual cuales cualquier cuando cuanto cuya cuyo del despues donde el ella
		ellas ello ellos en entonces eran es esa esas ese eso esos estaba estaban estan esto estos estoy fue
		fueron haber habia habian hacia han hasta hay haya hemos las le les lo los mi mientras mis misma
		mismas mismo mismos mucha muchas mucho muchos muy ni nosotros nuestra nuestras nuestro nuestros otra
		otras otro otros pero puede pueden pues quien quienes sean segun seran siendo sin sino son soy su sus
		tambien tampoco tan tener tengo tenia tenian tiene tienen tus tuvo un una unas unos usted ustedes y ya yo`
)

// Portuguese returns 1 for a stop word of Portuguese alone, -1 for one of English alone, and 0 for
// any other word.
func Portuguese(spelling string) int { return stopWords()[Fold(spelling)] }
