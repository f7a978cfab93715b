// Package html lays a report out as one web page.
package html

import (
	"bufio"
	_ "embed" // for the page and its style
	"fmt"
	"html/template"
	"image/color"
	"io"
	"slices"
	"strings"

	"github.com/peerdetect/peerdetect/internal/report/internal/doc"
)

var (
	//go:embed page.html
	page string
	//go:embed page.css
	pageStyle string
)

// Write writes one file that has no script and loads nothing, and whose content security
// policy keeps it so.
func Write(w io.Writer, d *doc.Document) error {
	t, err := template.New("page").Funcs(template.FuncMap{
		"style": styleSheet, "line": lineHTML, "hue": hueClass,
		"percent": func(v float64) template.CSS { return template.CSS(fmt.Sprintf("%.2f%%", v)) },
	}).Parse(page)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	if err := t.Execute(out, d); err != nil {
		return err
	}
	return out.Flush()
}

func styleSheet() template.CSS {
	hex := func(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
	var hues strings.Builder
	for i := range doc.SourceColors {
		fmt.Fprintf(&hues, ".%s { --hue: %s; --tint: %s }\n", hueClass(i+1, false), hex(doc.SourceColor(i)), hex(doc.Tint(doc.SourceColor(i))))
	}
	return template.CSS(pageStyle + hues.String())
}

func hueClass(source int, faded bool) string {
	switch {
	case faded:
		return "faded"
	case source == 0:
		return ""
	}
	return fmt.Sprint("s", (source-1)%doc.SourceColors)
}

// lineHTML is the only way by which text reaches the page without the template's own escaping.
// A template call for each run would take most of a large report's time.
func lineHTML(l doc.Line) template.HTML {
	var out strings.Builder
	for _, r := range l {
		tag, attributes := "span", ""
		attribute := func(name, value string) {
			if value != "" {
				attributes += " " + name + `="` + template.HTMLEscapeString(value) + `"`
			}
		}
		switch {
		case r.Link != "":
			tag = "a"
			attribute("href", "#"+r.Link)
		case doc.IsWebAddress(r.URL):
			tag = "a"
			attribute("href", r.URL)
		case r.Kind != "":
			tag = "mark"
		}
		classes := slices.DeleteFunc([]string{string(r.Tone), string(r.Kind), hueClass(r.Source, r.Faded)}, func(c string) bool { return c == "" })
		attribute("id", r.Anchor)
		attribute("class", strings.Join(classes, " "))
		if text := template.HTMLEscapeString(r.Text); attributes == "" {
			out.WriteString(text)
		} else {
			fmt.Fprintf(&out, "<%s%s>%s</%[1]s>", tag, attributes, text)
		}
	}
	return template.HTML(out.String())
}
