package report

import (
	"github.com/peerdetect/peerdetect/internal/credit/parts"
	"github.com/peerdetect/peerdetect/internal/result"
)

// SetAside is the legend's entry for the grey of a score's asides.
func (l Labels) SetAside() string { return l.T("Not the student's own writing: not compared") }

// Role names a part of a submission that is set aside.
func (l Labels) Role(r result.Role) string {
	switch r {
	case result.Role(parts.Cover):
		return l.T("Cover")
	case result.Role(parts.CatalogueCard):
		return l.T("Catalogue card")
	case result.Role(parts.Approval):
		return l.T("Approval sheet")
	case result.Role(parts.Declaration):
		return l.T("Declaration")
	case result.Role(parts.Acknowledgements):
		return l.T("Acknowledgements")
	case result.Role(parts.Contents):
		return l.T("Table of contents")
	case result.Role(parts.Lists):
		return l.T("Lists of figures, tables and abbreviations")
	case result.Role(parts.Letterhead):
		return l.T("Letterhead")
	case result.RoleReferences:
		return l.T("Bibliography")
	case result.RoleShared:
		return l.T("Text that most of the class has")
	}
	return l.Findings()
}

// Findings is the heading of a check's findings.
func (l Labels) Findings() string { return l.T("Text that many hold") }

// FindingKind says what a text that many hold is taken for.
func (l Labels) FindingKind(k result.FindingKind) string {
	switch k {
	case result.Form:
		return l.T("Standard form")
	case result.Assignment:
		return l.T("The assignment's text")
	case result.Statute:
		return l.T("Text of a law")
	case result.Stock:
		return l.T("Stock phrase")
	case result.Answer:
		return l.T("Passage that went round")
	}
	return l.T("Answer or assignment")
}

// FindingCounts says whether a finding counts.
func (l Labels) FindingCounts(f *result.JudgedFinding) string {
	if f.Counts {
		return l.T("Counted")
	}
	return l.T("Not counted")
}

// Offer is the question to put for a finding that counts only because nobody has said what it is.
func (l Labels) Offer() string { return l.T("Is this the assignment's text?") }

// Holders says how many documents hold a finding, for a view of the class.
func (l Labels) Holders(f *result.JudgedFinding) string {
	return l.N("held by %d document", "held by %d documents", f.Holders())
}

// HeldByOthers says how many other documents hold a finding, for a view of one of its holders.
// It is empty where no other does, as may be with the assignment's file.
func (l Labels) HeldByOthers(f *result.JudgedFinding) string {
	if f.Holders() < 2 {
		return ""
	}
	return l.N("held by %d other", "held by %d others", f.Holders()-1)
}

// AlsoIn says how many sources are folded under one. It is empty where none is.
func (l Labels) AlsoIn(s *result.SourceScore) string {
	if len(s.Also) == 0 {
		return ""
	}
	return l.N("also in %d other", "also in %d others", len(s.Also))
}

// AndOthers ends a list of names from which n were cut.
func (l Labels) AndOthers(n int) string { return l.N("and %d other", "and %d others", n) }

// Disputed explains a disputed quotation, given what its source is called and its citation as the
// student wrote it.
func (l Labels) Disputed(credit result.Credit, source, cites string) string {
	if credit == result.CreditQuotedCited {
		return l.T("Disputed: quoted from %s, but %s has it as their own prose. It counts until a source that is no student's confirms the quotation.", cites, source)
	}
	return l.T("Disputed: %s quotes this from %s.", source, cites)
}

// DisputedByMany is Disputed for a passage of a finding, which has no one author to name.
func (l Labels) DisputedByMany(cites string) string {
	return l.T("Disputed: quoted from %s, but others who hold it have it as their own prose. It counts until a source that is no student's confirms the quotation.", cites)
}
