package compose

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

var cssRGB = regexp.MustCompile(`^rgba?\(\s*(\d+)[\s,]+(\d+)[\s,]+(\d+)[\s,/]*([\d.]*)\s*\)$`)

// CSSPaint reads a colour as CSS and OpenDocument write it.
func CSSPaint(value string) Paint {
	value = strings.ToLower(value)
	switch value {
	case "", "none", "transparent", "inherit", "initial", "unset":
		return Paint{}
	}
	if len(value) == 4 && value[0] == '#' {
		value = string([]byte{value[1], value[1], value[2], value[2], value[3], value[3]})
	}
	if c, ok := colornames.Map[value]; ok {
		return Paint{Solid, int(c.R), int(c.G), int(c.B)}
	}
	if m := cssRGB.FindStringSubmatch(value); m != nil && m[4] == "0" {
		return Paint{}
	} else if m != nil && (m[4] == "" || m[4] == "1") {
		channel := func(i int) int { v, _ := strconv.Atoi(m[i]); return v }
		return Paint{Solid, channel(1), channel(2), channel(3)}
	}
	return HexPaint(value).Over(Paint{Kind: Patterned})
}

// cssAlpha is the opacity in a colour: a number, a percentage, or two hexadecimal digits.
var cssAlpha = regexp.MustCompile(`^(?:(?:rgb|hsl)a?\((?:[^\s,/]+[\s,/]+){3}([\d.]+%?)\s*\)|#[\da-f]{6}([\da-f]{2})|#[\da-f]{3}([\da-f]))$`)

// CSSInk is CSSPaint for the colour of text, which may be clear.
func CSSInk(value string) Paint {
	value = strings.ToLower(value)
	m := cssAlpha.FindStringSubmatch(value)
	switch {
	case value == "transparent":
		return Paint{Kind: Clear}
	case m == nil:
		return CSSPaint(value)
	case m[1] != "":
		return CSSPaint(value).WithOpacity(Share(m[1], 1))
	}
	alpha, _ := strconv.ParseUint(m[2]+m[3]+m[3], 16, 8) // the pattern has checked it
	return CSSPaint(value).WithOpacity(float64(alpha) / 255)
}

// Share reads a number or a percentage, and gives otherwise if the text is neither.
func Share(text string, otherwise float64) float64 {
	number, percent := strings.CutSuffix(text, "%")
	v, err := strconv.ParseFloat(number, 64)
	switch {
	case err != nil:
		return otherwise
	case percent:
		return v / 100
	}
	return v
}

// Points reads a length as CSS and OpenDocument write it, given the size of the type around it.
func Points(length string, em float64) (float64, bool) {
	number := strings.TrimRight(length, "abcdefghijklmnopqrstuvwxyz%")
	v, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return 0, false
	}
	scale, ok := map[string]float64{"pt": 1, "px": 0.75, "": 0.75, "in": 72, "cm": 72 / 2.54, "mm": 7.2 / 2.54, "rem": 12, "em": em, "%": em / 100}[length[len(number):]]
	return v * scale, ok
}
