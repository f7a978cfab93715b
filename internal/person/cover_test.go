package person

import "testing"

// Everybody in these tests is fictional, but for the authors of the books.

func TestOnStudentCover(t *testing.T) {
	for want, covers := range map[bool][]string{
		true: {
			"Aluno(a): Zuleika Kowalczyk", "Rios\nALUNA\nAna Souza", "Nome do aluno - ana souza", "Nome: Ana Souza", "Discente:\n\nZuleika",
			"Matrícula 2021.1.08.015", "Ana Souza – RA: 123456", "Student ID: s1234567", "Student name\tTom Baker", "Estudiante: Ximena Quispe",
			"Nombre y apellidos: Zuleika Kowalczyk\nAsignatura: Historia", "Integrantes:\nAna\nBruno", "Nº USP 9876543",
			"Trabalho apresentado à disciplina de\nHidrologia", "Monografia apresentada ao Curso de Direito",
			"A thesis submitted in partial\nfulfilment of the requirements", "Tesis para optar al grado de Magíster",
			"Trabalho de Conclusão de Curso", "Trabajo Fin de Grado", "Tom Baker\nProfessor Quill\nEnglish 101", "Orientadora: Profa. Dra. Zuleika",
		},
		false: {
			"", "Dom Casmurro\nMachado de Assis", "José de Alencar\nIracema", "Relatório Anual 2023\nAutor: Ana Souza",
			"Os alunos chegaram cedo, e a matrícula de 2019 foi a maior de todas as que a escola já teve em sua história.",
			"Students\nWhy they leave school", "Students learn best in the morning.", "Disciplina: Hidrologia\nProfessor: Bruno Lima\nEmenta",
			"The report submitted to the board was short.",
		},
	} {
		for _, cover := range covers {
			if OnStudentCover(cover+"\n\nThe river ran on, as it always had, under the streets of the old town.") != want {
				t.Errorf("%q: want %t", cover, want)
			}
		}
	}
}

func TestReadsAsName(t *testing.T) {
	for want, labels := range map[bool][]string{
		true: {
			"Ana Souza", "ana_souza_tcc", "Souza, Ana - essay 2", "AnaSouza", "anasouza2", "JOÃO DA SILVA", "Redação de Bruno", "ana2",
			"Zuleika Ferreira", "Kowalczyk, Zuleika", "zuleika_kowalczyk_tcc", "2021108015 Zuleika Kowalczyk", "Rosa Lima", "Grace Example",
			"rios urbanos ana souza", "Rivers - Tom Baker (final)", "María-José Núñez",
		},
		false: {
			"", "Helena", "Dom Casmurro", "Relatório Anual", "Quincas Borba", "Memórias Póstumas de Brás Cubas", "rivers", "Rosa dos Ventos", "São Paulo",
			"Alice in Wonderland", "The Adventures of Tom Sawyer", "Ensaio sobre a cegueira", "Cien años de soledad", "Rio de Janeiro",
			"Annual Report 20240131", "chapter-03", "Guerra e Paz", "Mark Scheme", "Black Holes", "Green Park",
		},
	} {
		for _, label := range labels {
			if ReadsAsName(label) != want {
				t.Errorf("%q: want %t", label, want)
			}
		}
	}
}
