package i18n

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"

	"github.com/peerdetect/peerdetect/assets"
)

// loadCatalogue merges the language's catalogues. They are embedded and tested, so a
// fault in one is a fault of the build.
func loadCatalogue(language string) map[string]string {
	parts, err := readCatalogues(language)
	if err != nil {
		panic(err)
	}
	merged := map[string]string{}
	for _, part := range parts {
		maps.Copy(merged, part.translations)
	}
	return merged
}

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
