package compose

// Include adds a document that lies inside this one, such as an embedded file or the text of a
// picture, after the open paragraph.
func (b *Builder) Include(doc *Document) {
	aside := b.Aside()
	aside.text, aside.included, aside.ocr = []byte(doc.Text), doc.Indented, doc.OCR
	aside.paragraph = len(aside.text)
	for _, flag := range doc.Flags {
		if flag.Kind == HiddenText {
			aside.hideAt(flag.Offset, flag.Text)
		} else {
			aside.flags = append(aside.flags, flag)
		}
	}
}

// Unread records that something here may show text, and was not read.
func (b *Builder) Unread() {
	flag := Flag{Kind: PagesWithoutText, Offset: len(b.text)}
	if n := len(b.flags); n == 0 || b.flags[n-1] != flag {
		b.flags = append(b.flags, flag)
	}
}
