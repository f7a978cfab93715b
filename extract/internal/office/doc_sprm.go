package office

import (
	"iter"

	"github.com/peerdetect/peerdetect/extract/internal/compose"
)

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
			f.Vanished = toggle(f.Vanished, value)
		case 0x4A43: // sprmCHps
			f.Size = float64(value.u16(0)) / 2
		case 0x4852: // sprmCCharScale
			f.Scale = float64(value.u16(0)) / 100
		case 0x8840: // sprmCDxaSpace
			f.Spacing = float64(int16(value.u16(0))) / twips
		case 0x442C: // sprmPDcs
			f.dropCap = value.u8(0)&7 != 0
		case 0x2A42: // sprmCIco
			f.Color = docPalette(value.u8(0))
		case 0x6870: // sprmCCv
			f.Color = docColor(value)
		case 0x2A0C: // sprmCHighlight
			f.Fill = docPalette(value.u8(0)).Over(f.Fill)
		case 0xCA71, 0xC64D: // sprmCShd, sprmPShd
			f.Fill = docShading(value).Over(f.Fill)
		case 0x4866, 0x442D: // sprmCShd80, sprmPShd80
			f.Fill = docShading80(value.u16(0)).Over(f.Fill)
		case 0x840F, 0x845E: // sprmPDxaLeft80, sprmPDxaLeft
			f.left = int(int16(value.u16(0)))
		case 0x8411, 0x8460: // sprmPDxaLeft180, sprmPDxaLeft1
			f.first = int(int16(value.u16(0)))
		case 0x2403, 0x2461: // sprmPJc80, sprmPJc
			f.centred = value.u8(0) == 1
		case 0x0836: // sprmCFItalic
			f.italic = value.u8(0)&1 != 0
		case 0x460B: // sprmPIlfo
			f.list = value.u16(0) != 0
		case 0x2416: // sprmPFInTable
			f.inTable = value.u8(0) != 0
		}
	}
}

// docPalette returns one of Word's sixteen old colours, of which black and white matter.
func docPalette(index int) compose.Paint {
	switch index {
	case 0:
		return compose.Paint{}
	case 1:
		return compose.Grey(0)
	case 8:
		return compose.Grey(255)
	}
	return compose.Paint{Kind: compose.Patterned}
}

func docColor(value field) compose.Paint {
	if automatic := value.u8(3) != 0; automatic {
		return compose.Paint{}
	}
	return compose.RGB(value.u8(0), value.u8(1), value.u8(2))
}

// docShading reads a Shd: the colours of a pattern and of its ground, and the pattern.
func docShading(value field) compose.Paint {
	switch value.u16(8) {
	case 0:
		return docColor(value.from(4))
	case 0xFFFF:
		return compose.Paint{}
	}
	return compose.Paint{Kind: compose.Patterned}
}

func docShading80(value int) compose.Paint {
	switch {
	case value == 0xFFFF:
		return compose.Paint{}
	case value>>10 == 0:
		return docPalette(value >> 5 & 31)
	}
	return compose.Paint{Kind: compose.Patterned}
}
