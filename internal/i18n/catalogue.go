package i18n

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"

	"golang.org/x/text/language"
	textmessage "golang.org/x/text/message"
	"golang.org/x/text/message/catalog"

	"github.com/peerdetect/peerdetect/internal/message"

	"github.com/peerdetect/peerdetect/assets"
)

type cataloguePart struct {
	name         string
	translations map[string]string
}

func readCatalogues(language string) ([]cataloguePart, error) {
	names, err := fs.Glob(assets.Translations, "translations/*."+language+".json")
	if err != nil {
		return nil, err
	}
	parts := make([]cataloguePart, len(names))
	for i, name := range names {
		data, err := assets.Translations.ReadFile(name)
		if err != nil {
			return nil, err
		}
		parts[i].name = name
		if err := json.Unmarshal(data, &parts[i].translations); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return parts, nil
}

// newPrinter merges the language's catalogues. They are embedded and tested, so a fault in one
// is a fault of the build.
func newPrinter(in message.Language) *textmessage.Printer {
	parts, err := readCatalogues(string(in))
	builder, tag := catalog.NewBuilder(), language.Make(string(in))
	for _, part := range parts {
		for english, translated := range part.translations {
			err = cmp.Or(err, builder.SetString(tag, english, translated))
		}
	}
	if err != nil {
		panic(err)
	}
	return textmessage.NewPrinter(tag, textmessage.Catalog(builder))
}
