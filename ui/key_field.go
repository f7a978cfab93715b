package ui

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/peerdetect/peerdetect/internal/engine"
	"github.com/peerdetect/peerdetect/internal/result"
)

const (
	keyParts       = 4
	mostSuggested  = 4
	suggestionRoom = 96
)

// keyField edits area@line@topic@subject as four fields, and offers what colleagues have used
// for the part that comes next.
type keyField struct {
	w           *window
	ctx         context.Context
	object      fyne.CanvasObject
	parts       [keyParts]*entry
	suggestions *fyne.Container
	known       []engine.KeyUse
}

func (w *window) newKeyField(ctx context.Context, key string, changed func(key string)) *keyField {
	k := &keyField{w: w, ctx: ctx, suggestions: row(tight)}
	fields := row(tight)
	for i, name := range []string{w.T("Area"), w.T("Line"), w.T("Topic"), w.T("Subject")} {
		k.parts[i] = newEntry("", "")
		k.parts[i].OnChanged = func(text string) {
			if strings.Contains(text, "@") { // a whole key, pasted or typed
				k.spread(i, text)
				w.Canvas().Focus(k.parts[min(keyParts-1, i+strings.Count(text, "@"))])
			}
			changed(strings.TrimRight(strings.Join(k.typed(), "@"), "@"))
			k.suggest()
		}
		fields.Add(grow(field(name, k.parts[i])))
	}
	k.spread(0, key)
	k.object = column(tight, fields, k.suggestions)
	return k
}

func (k *keyField) spread(from int, key string) {
	for i, part := range strings.SplitN(key, "@", keyParts-from) {
		e := k.parts[from+i]
		e.SetText(strings.ReplaceAll(part, "@", " "))
		e.CursorColumn = len([]rune(e.Text))
	}
}

func (k *keyField) typed() []string {
	typed := make([]string, keyParts)
	for i, part := range k.parts {
		typed[i] = strings.TrimSpace(part.Text)
	}
	return typed
}

func (k *keyField) loadKeys(community string) {
	k.w.spawn(func() {
		list, _ := k.w.engine.Keys(k.ctx, community, "") // a key can be typed without suggestions
		do(k.ctx, func() {
			k.known = list.Keys
			k.suggest()
		})
	})
}

func (k *keyField) suggest() {
	part, values := completions(k.known, k.typed())
	var offers []fyne.CanvasObject
	for _, value := range values[:min(len(values), mostSuggested)] {
		style := textStyle{size: 13, color: colorAccent}
		name := wide(min(suggestionRoom*mostSuggested/float32(min(len(values), mostSuggested)), style.width(value)), newLabel(value, style, 1))
		offers = append(offers, on(theme.ColorNameSelection, 6, newTile(inset(3, 6, name), func() { k.spread(part, value) })))
	}
	if len(offers) > 0 {
		offers = slices.Insert(offers, 0, fyne.CanvasObject(hint(k.w.T("In use:")).unbroken()))
	}
	fill(k.suggestions, offers...)
}

// completions finds the first typed part that no known key has, and returns the values that
// start like it, the most used first.
func completions(known []engine.KeyUse, typed []string) (part int, values []string) {
	for part = range typed {
		start, documents := result.FoldName(typed[part]), map[string]int{}
		var exact []engine.KeyUse
		for _, use := range known {
			value := append(strings.Split(use.Key, "@"), make([]string, keyParts)...)[part]
			if folded := result.FoldName(value); start != "" && folded == start {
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

// keyName writes a key for reading.
func keyName(key string) string { return strings.ReplaceAll(key, "@", " › ") }
