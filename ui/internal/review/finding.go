package review

import (
	"github.com/peerdetect/peerdetect/internal/result"
	"github.com/peerdetect/peerdetect/ui/internal/kit"
)

// FlipButton makes a finding that counts stop counting for the whole class, or the reverse.
func (r *Review) FlipButton(f *result.JudgedFinding) *kit.Button {
	id, counts, text := f.Source.ID, !f.Counts, r.Window.T("Do not count it")
	if counts {
		text = r.Window.T("Count it")
	}
	return kit.NewButton(text, nil, func() {
		r.Window.CloseDialogs()
		r.View.Flipped = result.With(r.View.Flipped, id, true)
		r.Decide(func(rules *result.Rules) { rules.SetFinding(id, counts) })
	})
}
