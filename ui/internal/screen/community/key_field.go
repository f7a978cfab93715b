package community

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
	"github.com/peerdetect/peerdetect/ui/internal/shell"
)

const (
	keyParts       = 4
	mostSuggested  = 4
	suggestionRoom = 96
)

// KeyField edits area@line@topic@subject as four fields, and offers what colleagues have used
// for the part that comes next.
type KeyField struct {
	w           *shell.Window
	ctx         context.Context
	Object      fyne.CanvasObject
	Parts       [keyParts]*kit.Entry
	suggestions *fyne.Container
	known       []engine.KeyUse
}

// NewKeyField starts at a key, and tells changed of each edit.
func NewKeyField(ctx context.Context, w *shell.Window, key string, changed func(key string)) *KeyField {
	k := &KeyField{w: w, ctx: ctx, suggestions: kit.Row(kit.Tight)}
	fields := kit.Row(kit.Tight)
	for i, name := range []string{w.T("Area"), w.T("Line"), w.T("Topic"), w.T("Subject")} {
		k.Parts[i] = kit.NewEntry("", "")
		k.Parts[i].OnChanged = func(text string) {
			if strings.Contains(text, "@") { // a whole key, pasted or typed
				k.spread(i, text)
				w.Canvas().Focus(k.Parts[min(keyParts-1, i+strings.Count(text, "@"))])
			}
			changed(strings.TrimRight(strings.Join(k.Typed(), "@"), "@"))
			k.suggest()
		}
		fields.Add(kit.Grow(kit.Field(name, k.Parts[i])))
	}
	k.spread(0, key)
	k.Object = kit.Column(kit.Tight, fields, k.suggestions)
	return k
}

func (k *KeyField) spread(from int, key string) {
	for i, part := range strings.SplitN(key, "@", keyParts-from) {
		e := k.Parts[from+i]
		e.SetText(strings.ReplaceAll(part, "@", " "))
		e.CursorColumn = len([]rune(e.Text))
	}
}

// Typed returns the four parts, of which any may be empty.
func (k *KeyField) Typed() []string {
	typed := make([]string, keyParts)
	for i, part := range k.Parts {
		typed[i] = strings.TrimSpace(part.Text)
	}
	return typed
}

// LoadKeys fetches the suggestions from a community, or from all when it is empty.
func (k *KeyField) LoadKeys(community string) {
	k.w.Spawn(func() {
		list, _ := k.w.Engine.Keys(k.ctx, community, "") // a key can be typed without suggestions
		shell.Do(k.ctx, func() {
			k.known = list.Keys
			k.suggest()
		})
	})
}

func (k *KeyField) suggest() {
	part, values := completions(k.known, k.Typed())
	var offers []fyne.CanvasObject
	for _, value := range values[:min(len(values), mostSuggested)] {
		style := kit.TextStyle{Size: 13, Color: kit.ColorAccent}
		name := kit.Wide(min(suggestionRoom*mostSuggested/float32(min(len(values), mostSuggested)), style.Width(value)), kit.NewLabel(value, style, 1))
		offers = append(offers, kit.On(theme.ColorNameSelection, 6, kit.NewTile(kit.Inset(3, 6, name), func() { k.spread(part, value) })))
	}
	if len(offers) > 0 {
		offers = slices.Insert(offers, 0, fyne.CanvasObject(kit.Hint(k.w.T("In use:")).Unbroken()))
	}
	kit.Fill(k.suggestions, offers...)
}

// completions finds the first typed part that no known key has, and returns the values that
// start like it, the most used first.
func completions(known []engine.KeyUse, typed []string) (part int, values []string) {
	for part = range typed {
		start, documents := person.Fold(typed[part]), map[string]int{}
		var exact []engine.KeyUse
		for _, use := range known {
			value := append(strings.Split(use.Key, "@"), make([]string, keyParts)...)[part]
			if folded := person.Fold(value); start != "" && folded == start {
				exact = append(exact, use)
			} else if strings.HasPrefix(folded, start) {
				if documents[value] == 0 {
					values = append(values, value)
				}
				documents[value] += max(1, use.Documents)
			}
		}
		if len(exact) == 0 {
			slices.SortStableFunc(values, func(a, b string) int { return documents[b] - documents[a] })
			return part, values
		}
		known, values = exact, nil
	}
	return part, nil
}

// KeyName writes a key for reading.
func KeyName(key string) string { return strings.ReplaceAll(key, "@", " › ") }
