package parts

import "sync"

// class is a set of the kinds that a word belongs to.
type class uint64

const (
	link   class = 1 << iota // joins the words of a name or a title
	clause                   // needs a sentence around it, and so is rare in names and titles

	institution
	address
	person // a title or a field beside someone's name
	month
	work
	submitted
	degree
	approves
	card
	declares
	pledge // what a declaration is about

	thanks
	dative // opens "To my parents"
	mine
	dear     // whom one thanks
	kindness // what one thanks for

	caption
	section
	imprint // a field of a reference
	ibid

	titleFiller
	titleList
	titleContents
	titleFigures
	titleAbbreviations
	titleThanks
	titleEpigraph
	titleDeclaration
	titleApproval
	titleReferences
	titleAbstract
	titleBody
	titleAppendix
	keywords

	form     = institution | address | person | month | work | submitted | degree | approves | card | declares | pledge
	anyTitle = titleFiller | titleList | titleContents | titleFigures | titleAbbreviations | titleThanks | titleEpigraph |
		titleDeclaration | titleApproval | titleReferences | titleAbstract | titleBody | titleAppendix
)

// vocabulary lists the words of each class in Portuguese, English and Spanish, without
// accents. A star stands for any ending.
func vocabulary() map[class]string {
	return map[class]string{
		link: `a o as os e de da do das dos em no na nos nas ao aos um uma para por pelo pela com sobre entre como ou s
			the of and in on for to at an by with from or el la los las del al y en un una con van von der`,
		clause: `que nao se foi era eram foram ser sao sera seria sendo sido tem tinha tinham ter ha havia houve esta estao estava
			pode podem deve devem mas porem pois porque quando onde ja ainda tambem muito muitos muitas mais ele ela eles elas eu me
			lhe isso isto esse essa esses essas este seu sua seus suas nem assim entao apenas cada sem todos tudo nada quem qual so
			faz vai fica possui permite meu minha nossa nosso
			is are was were be been being has have had it its that which who this these those they their them he she his her him we
			our you your my not but can could will would should may must when because if than then there also so does did very each all
			es son fue fueron estan estaba hay habia puede pueden debe pero cuando donde ya tambien muy su sus lo le les eso esto ese
			esa ella ellos yo tiene tienen sin aunque`,
		institution: `universi* faculdade* facultad faculty instituto institute escola escuela school college colegio departament* department
			centro centre curso programa programme campus federal estadual ministerio secretaria fundacao pontificia politecnic* coordena*
			reitoria division`,
		address: `rua avenida av calle street road avenue cep cx tel telefone telefono fone fax phone mail bairro cnpj`,
		person: `prof profa profs professor* profesor* dr dra doutor doutora doctor phd msc dsc sc orientad* coorientad* supervis* advis* tutor tutora
			director directora asesor* instructor lecturer autor autora autores author aluno aluna alunos alumno alumna discente docente
			estudante estudiante student candidate nome nomes nombre name matricula turma disciplina asignatura course module`,
		month: `janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro january february march april june july
			august september october november december enero febrero marzo mayo junio julio septiembre octubre noviembre diciembre`,
		work: `trabalho monografia dissertacao tese projeto relatorio artigo tcc resenha ensaio atividade thesis dissertation project report essay
			paper work assignment coursework trabajo tesis tesina memoria proyecto informe tfg tfm documento document obra`,
		submitted: `apresentad* submetid* entregue elaborad* defendid* submitted presented presentad* presenta optar realizado desenvolvido`,
		degree: `requisit* requirement* exigencia* parcial partial fulfil* obtenc* obtener titulo grau grado degree bacharel* bachelor* licenciad* licenciatura
			mestr* master* maestria magister doutorado doctorado doctoral philosophy graduacao conclusao especialista tecnologo nota avaliacao
			concentracao diploma ingenier* versao corrigida`,
		approves: `aprovad* aprovacao aprobad* aprobacion approv* accepted banca examinador* examiner* examining committee comissao julgad* julgamento
			tribunal jurado assinatura* signature* signed firma fdo membro* presidente vocal secretario calificacion conceito adequad* defesa avaliador*`,
		card: `ficha catalog* cdd cdu isbn biblioteca* bibliotecari* crb cip il inclui informatizada gerada automatic* fornecidos`,
		declares: `declaro declaramos declara declare declares certify certifies certifico certifica confirm autorizo autorizamos autoriza autorizam
			authorize authorise hereby atesto afirmo understand acknowledge acknowledged constar copyright permitida revisado`,
		pledge: `autoria autorais original* own plagi* fontes fuentes sources citad* cited referenc* reproduc* divulg* direitos derechos rights reserv*
			legislacao lei ley fins fines devid* debidamente fonte total eletronico convencional pesquisa estudo qualification award elsewhere
			previously except otherwise stated indicated academic* integrity misconduct penal* sanc* responsab* ciente propri* propi* inedit*
			consent permission published quotation* material regulation* anuencia resguardando vigente supervision direccion entirely solely
			attribut* consulted aware consequences offence collusion copied library repositor* copia* fraud* disciplinar* terceiros terceros`,
		thanks: `agradec* agradez* obrigado obrigada obrigados gratidao grato grata gratos dedico dedicamos dedicado dedicada dedicatoria
			thank thanks thankful grateful gratefully gratitude indebted appreciation dedicate dedicated acknowledg* gracias gratitud`,
		dative: `a ao aos as to for al para`,
		mine:   `meu meus minha minhas me mim comigo eu nosso nossa nossos nossas conosco voce voces my i our us you mi mis conmigo nuestr* sou estou tive`,
		dear: `deus god dios famil* pais pai mae maes irma irmao irmaos irmas avo avos tio tia tios tias esposa esposo marido namorad* noiv* filho filha filhos
			amig* colega* companheir* orientador* professor* prof profa docente* funcionarios banca mestres equipe todos parents mother father wife husband
			partner friend* colleague* supervisor* advisor* staff everyone padre* madre herman* companer* profesor* tutor tutora director directora
			universi* faculdade capes cnpq participants senhor mestre pessoas pessoal`,
		kindness: `apoi* apoy* incentiv* paciencia carinho* amor amo amizade* ajud* ayud* compreens* comprension dedicacao ensin* orientac* conselho* confian*
			acredit* forca suporte oportunidade* contribu* colabor* jornada caminhada trajetoria conquista* incondicional* especial* torce* sempre
			momentos formacao graduacao financ* bolsa support* encourag* patience guidance love help* advice feedback invaluable funded funding
			grant carino animo honra mencao confi* suport* compartilh* companhia consejo* querid* sonho* aprend* convivi* inspir* possivel possible posible`,
		caption: `figura figure fig tabela table tabla quadro cuadro grafico graph chart ilustracao ilustracion imagem imagen equacao listagem codigo algoritmo`,
		section: `capitulo chapter parte secao introduc* conclus* consideracoes referenc* bibliogra* anexo* apendice* appendi* resumo resumen abstract
			metodolog* method* resultados results discuss* objetivo* justificativa desenvolvimento desarrollo`,
		imprint: `ed eds edicao edition edicion editora editorial ediciones edicoes press publish* vol pp journal revista proceedings proc anais conference congress*
			simposio symposium workshop disponivel disponible available acesso acessado acessada acceso accessed retrieved recuperado consultado visitado
			doi isbn issn tese dissertacao monografia thesis dissertation tesis traducao trad org orgs ieee acm springer arxiv et url`,
		ibid: `ibid ibidem idem cit`,

		titleFiller: `bibliografic* consultad* citad* utilizad* basica complementar* selected cited consulted further notes notas obras works work literatura literature
			pesquisa geral general capitulo chapter folha termo hoja acta page sheet statement autoria originalidade originalidad originality authorship
			academic integrity recomendad* leituras lecturas eletronicas sites examinadora table tabla`,
		titleList:          `lista listas list indice index relacao`,
		titleContents:      `sumario indice conteudo contents contenido contenidos`,
		titleFigures:       `figura* figures tabela* tables tablas quadros cuadros graficos ilustrac* illustrations imagens imagenes equacoes codigos algoritmos listagens`,
		titleAbbreviations: `abreviatura* abreviac* siglas simbolos acronimos abbreviations acronyms symbols nomenclatur* notac* notation variaveis`,
		titleThanks:        `agradecimento* agradecimiento* acknowledgement* acknowledgment* dedicatoria* dedication`,
		titleEpigraph:      `epigrafe epigraph`,
		titleDeclaration:   `declaracao declaration declaracion autorizacao autorizacion`,
		titleApproval:      `aprovacao approval aprobacion banca`,
		titleReferences:    `referencia referencias reference references bibliografia bibliography webgrafia fontes fuentes sources cited citadas consulted consultadas reading`,
		titleAbstract:      `resumo abstract resumen summary resume`,
		titleBody:          `introducao introduction introduccion apresentacao prefacio preface`,
		titleAppendix:      `apendice* anexo* appendi* annex glossario glossary glosario`,
		keywords:           `palavras palabras keywords keyword`,
	}
}

// lexicon is a trie, so that a word is classified as it is read, without being copied.
// Node 0 is a dead end and node 1 is the root.
type lexicon []node

type node struct {
	next        [26]uint16
	exact, stem class
}

var sharedLexicon = sync.OnceValue(func() lexicon {
	l := make(lexicon, 2)
	for c, words := range vocabulary() {
		for w := range fields(words, span{0, len(words)}) {
			at, word := 1, words[w.start:w.end]
			for i := 0; i < len(word) && word[i] != '*'; i++ {
				if l[at].next[word[i]-'a'] == 0 {
					l[at].next[word[i]-'a'] = uint16(len(l))
					l = append(l, node{})
				}
				at = int(l[at].next[word[i]-'a'])
			}
			if word[len(word)-1] == '*' {
				l[at].stem |= c
			} else {
				l[at].exact |= c
			}
		}
	}
	return l
})
