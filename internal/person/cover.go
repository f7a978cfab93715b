package person

import "regexp"

var coursework = regexp.MustCompile(`(?im)^\s*(alun[oa]|matr[ií]cula|student|estudiante)\b[^\n:]{0,12}:`)

// OnStudentCover reports whether a text begins as a student's work does.
func OnStudentCover(text string) bool { return coursework.MatchString(text[:min(len(text), 3000)]) }

// ReadsAsName reports whether a label, such as a file's name, is a person's name.
func ReadsAsName(label string) bool { return IsFullName(label) }
