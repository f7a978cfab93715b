// Package assets holds the files that are built into the program: the icon, the
// translations, the reports' fonts and the sample class.
package assets

import "embed"

// Icon is the program's icon, a PNG of 256 by 256 pixels drawn from icon.svg.
//
//go:embed icon.png
var Icon []byte

// Translations holds the catalogues. translations/messages/AREA.json gives each message code
// its sentences. translations/VIEW.LANGUAGE.json is an
// object from the English format of a view's own text to its translation.
//
//go:embed translations
var Translations embed.FS

// Sample holds a fictional class: its essays in sample/class, a document for a second
// peer to publish in sample/colleague, and one for the library in sample/library.
//
//go:embed sample
var Sample embed.FS

// Fonts holds the fonts of the PDF report: fonts/NotoSans-Regular.ttf and NotoSans-Bold.ttf,
// and DejaVuSansCondensed.ttf for the mathematical signs and arrows that those lack.
//
//go:embed fonts/*.ttf
var Fonts embed.FS
