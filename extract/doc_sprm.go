package extract

import "iter"

// docChanges yields the code (Sprm) and value of each change in a list. The top bits of a code
// give the size of its value.
func docChanges(list field) iter.Seq2[int, field] {
	const defineTable = 0xD608 // whose size takes two bytes
	return func(yield func(int, field) bool) {
		for len(list) >= 3 {
			code, start := list.u16(0), 2
			size := [...]int{1, 1, 2, 4, 2, 2, 0, 3}[code>>13]
			if code == defineTable {
				start, size = 3, list.u16(2)
			} else if size == 0 {
				start, size = 3, list.u8(2)
			}
			if !yield(code, list.part(start, size)) {
				return
			}
			list = list.from(start + size)
		}
	}
}

func (f *docFormat) apply(changes field) {
	const opposite = 0x81 // of the style's setting
	toggle := func(was bool, value field) bool {
		return value.u8(0) == 1 || value.u8(0) >= 0x80 && was != (value.u8(0) == opposite)
	}
	for code, value := range docChanges(changes) {
		switch code {
		case 0x0800: // sprmCFRMarkDel
			f.deleted = toggle(f.deleted, value)
		case 0x083C: // sprmCFVanish
			f.vanished = toggle(f.vanished, value)
		case 0x4A43: // sprmCHps
			f.size = float64(value.u16(0)) / 2
		case 0x2A42: // sprmCIco
			f.color = docPalette(value.u8(0))
		case 0x6870: // sprmCCv
			f.color = docColor(value)
		case 0x2A0C: // sprmCHighlight
			f.fill = docPalette(value.u8(0)).over(f.fill)
		case 0xCA71, 0xC64D: // sprmCShd, sprmPShd
			f.fill = docShading(value).over(f.fill)
		case 0x4866, 0x442D: // sprmCShd80, sprmPShd80
			f.fill = docShading80(value.u16(0)).over(f.fill)
		case 0x840F, 0x845E: // sprmPDxaLeft80, sprmPDxaLeft
			f.left = int(int16(value.u16(0)))
		case 0x8411, 0x8460: // sprmPDxaLeft180, sprmPDxaLeft1
			f.first = int(int16(value.u16(0)))
		case 0x460B: // sprmPIlfo
			f.list = value.u16(0) != 0
		case 0x2416: // sprmPFInTable
			f.inTable = value.u8(0) != 0
		}
	}
}

// docPalette returns one of Word's sixteen old colours, of which black and white matter.
func docPalette(index int) paint {
	switch index {
	case 0:
		return paint{}
	case 1:
		return grey(0)
	case 8:
		return grey(255)
	}
	return paint{kind: patterned}
}

func docColor(value field) paint {
	if automatic := value.u8(3) != 0; automatic {
		return paint{}
	}
	return paint{solid, value.u8(0), value.u8(1), value.u8(2)}
}

// docShading reads a Shd: the colours of a pattern and of its ground, and the pattern.
func docShading(value field) paint {
	switch value.u16(8) {
	case 0:
		return docColor(value.from(4))
	case 0xFFFF:
		return paint{}
	}
	return paint{kind: patterned}
}

func docShading80(value int) paint {
	switch {
	case value == 0xFFFF:
		return paint{}
	case value>>10 == 0:
		return docPalette(value >> 5 & 31)
	}
	return paint{kind: patterned}
}
