package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// The colours that the toolkit has no name for, and short names for those that it has.
const (
	ColorCard    fyne.ThemeColorName = "card"
	ColorRail    fyne.ThemeColorName = "rail"
	ColorCaution fyne.ThemeColorName = "caution" // behind a warning
	ColorMuted                       = theme.ColorNamePlaceHolder
	ColorText                        = theme.ColorNameForeground
	ColorAccent                      = theme.ColorNamePrimary
	ColorLine                        = theme.ColorNameSeparator
	ColorWarning                     = theme.ColorNameWarning
	ColorError                       = theme.ColorNameError
	ColorGood                        = theme.ColorNameSuccess
)

// Palette is the window's theme. Its choice is "light", "dark", or "" to follow the system.
type Palette struct {
	fyne.Theme
	choice string
}

// NewPalette returns the theme for a choice.
func NewPalette(choice string) Palette { return Palette{Theme: theme.DefaultTheme(), choice: choice} }

// Color implements fyne.Theme.
func (p Palette) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch p.choice {
	case "light":
		variant = theme.VariantLight
	case "dark":
		variant = theme.VariantDark
	}
	rgba, dark, known := shades(name)
	if !known {
		return p.Theme.Color(name, variant)
	}
	if variant == theme.VariantDark {
		rgba = dark
	}
	return color.NRGBA{R: uint8(rgba >> 24), G: uint8(rgba >> 16), B: uint8(rgba >> 8), A: uint8(rgba)}
}

func shades(name fyne.ThemeColorName) (light, dark uint32, known bool) {
	switch name {
	case theme.ColorNameBackground:
		return 0xf5f7faff, 0x14181eff, true
	case ColorCard, theme.ColorNameOverlayBackground, theme.ColorNameMenuBackground:
		return 0xffffffff, 0x1e242cff, true
	case theme.ColorNameInputBackground:
		return 0xffffffff, 0x171c23ff, true
	case ColorRail:
		return 0xe9eef4ff, 0x0f1318ff, true
	case ColorCaution:
		return 0xfff3dcff, 0x3a2e16ff, true
	case ColorText:
		return 0x1b2430ff, 0xe6eaf0ff, true
	case ColorMuted:
		return 0x5a6676ff, 0x9ba7b6ff, true
	case ColorAccent, theme.ColorNameHyperlink:
		return 0x1c5c9cff, 0x7db4f0ff, true
	case theme.ColorNameForegroundOnPrimary, theme.ColorNameForegroundOnError:
		return 0xffffffff, 0x0f1318ff, true
	case ColorLine:
		return 0xdce2eaff, 0x303944ff, true
	case theme.ColorNameInputBorder:
		return 0x909dadff, 0x66737fff, true
	case theme.ColorNameButton:
		return 0xe3e9f1ff, 0x2d3642ff, true
	case theme.ColorNameDisabledButton:
		return 0xebeef3ff, 0x232a33ff, true
	case theme.ColorNameDisabled:
		return 0x8c97a5ff, 0x6b7785ff, true
	case theme.ColorNameSelection:
		return 0x1c5c9c24, 0x7db4f030, true
	case theme.ColorNameFocus:
		return 0x4d9be866, 0x4d9be866, true
	case theme.ColorNameShadow:
		return 0x1b243028, 0x00000066, true
	case theme.ColorNameScrollBar:
		return 0x5a667680, 0x9ba7b680, true
	case ColorWarning:
		return 0x8f5400ff, 0xf2bd5cff, true
	case ColorError:
		return 0xb3261eff, 0xff9a91ff, true
	case ColorGood:
		return 0x1b7443ff, 0x74d09aff, true
	}
	return 0, 0, false
}

// Size implements fyne.Theme.
func (p Palette) Size(name fyne.ThemeSizeName) float32 {
	if name == theme.SizeNameInputRadius || name == theme.SizeNameSelectionRadius {
		return 6
	}
	return p.Theme.Size(name)
}

// Mix returns the opaque colour that lies a share of the way from one colour to another.
func Mix(from, to color.Color, share float32) color.NRGBA {
	a, b := color.NRGBAModel.Convert(from).(color.NRGBA), color.NRGBAModel.Convert(to).(color.NRGBA)
	between := func(x, y uint8) uint8 { return uint8(float32(x) + share*(float32(y)-float32(x))) }
	return color.NRGBA{R: between(a.R, b.R), G: between(a.G, b.G), B: between(a.B, b.B), A: 0xff}
}

// DarkTheme reports whether the window is dark now.
func DarkTheme() bool {
	red, _, _, _ := theme.Color(ColorCard).RGBA()
	return red < 0x8000
}
