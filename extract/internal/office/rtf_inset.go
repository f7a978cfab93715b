package office

import (
	"bytes"
	"encoding/hex"
)

// An rtfInset is the data of a picture or an object, as its group gives it.
type rtfInset struct {
	object       bool
	digits, data []byte // hexadecimal, or else binary
	width, scale int    // in twips, and in percent
}

// insetWord takes a word inside the group of a picture or of an object's data.
func (r *rtfReader) insetWord(t rtfToken) {
	switch t.word {
	case "bin":
		r.inset.data = t.text
	case "picwgoal":
		r.inset.width = t.number
	case "picscalex":
		r.inset.scale = t.number
	}
}

// endInset reads a picture or object whose group has ended.
func (r *rtfReader) endInset() {
	data := r.inset.data
	if data == nil {
		data, _ = hex.AppendDecode(nil, bytes.Join(bytes.Fields(r.inset.digits), nil)) // as far as it goes
	}
	switch {
	case r.deleted || r.Vanished:
	case r.inset.object:
		_, file := fileIn(data)
		r.objectRead = r.in.object(r.out, file)
	default:
		r.in.picture(r.out, data, float64(r.inset.width)/twips*float64(r.inset.scale)/100)
	}
}
