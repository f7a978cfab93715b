package office

// openFields tracks the fields of a Word file, which nest. Each has a code, such as a citation
// manager's data, and then the result that is shown. An element is true while in the code.
type openFields []bool

func (f openFields) inCode() bool { return len(f) > 0 && f[len(f)-1] }

func (f *openFields) mark(kind string) {
	switch open := len(*f); {
	case kind == "begin":
		*f = append(*f, true)
	case open == 0:
	case kind == "separate":
		(*f)[open-1] = (*f)[:open-1].inCode()
	default:
		*f = (*f)[:open-1]
	}
}
