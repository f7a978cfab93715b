package shell

import "context"

// StayOnline lets colleagues reach this computer for as long as the window is open.
func (w *Window) StayOnline() {
	ctx, stop := context.WithCancel(w.Ctx)
	w.goOffline()
	w.goOffline, w.Offline = stop, nil
	w.stays.add(w, func() {
		err := w.Engine.Stay(ctx)
		Do(ctx, func() { w.Offline = err })
	})
}
