package ui_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"github.com/peerdetect/peerdetect/ui"
)

// The tests drive the real window with xdotool. The window is this test program, started again
// with homeVariable set: it calls ui.Run, and answers questions about what is on the screen, as
// a screen reader would. It never acts on a widget; all input comes through the X server.
const homeVariable = "PEERDETECT_TEST_WINDOW"

func TestMain(m *testing.M) {
	home := os.Getenv(homeVariable)
	if home == "" {
		os.Exit(m.Run())
	}
	ctx, stop := context.WithCancel(context.Background())
	err := runProbed(ctx, stop, home)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type question struct {
	Stall bool // the longest since this was last asked
}

type answer struct {
	Texts []shownText // of the topmost dialog or menu, or else of the window
	Stall time.Duration
}

// shownText is a text and the middle of it, in pixels.
type shownText struct {
	Text string
	X, Y int
}

func runProbed(ctx context.Context, stop func(), home string) error {
	placeholder := fyne.CurrentApp() // which the test package has set
	go func() {
		defer stop()
		for fyne.CurrentApp() == placeholder {
			time.Sleep(10 * time.Millisecond)
		}
		answerQuestions()
	}()
	return ui.Run(ctx, home)
}

func answerQuestions() {
	var longest atomic.Int64
	timing := false
	questions, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var q question
		if questions.Decode(&q) != nil {
			return
		}
		var a answer
		if q.Stall {
			if a.Stall = time.Duration(longest.Swap(0)); !timing {
				timing = true
				timeStalls(&longest)
			}
		}
		nextFrame()
		fyne.DoAndWait(func() {
			c := fyne.CurrentApp().Driver().AllWindows()[0].Canvas()
			top := c.Overlays().Top()
			if top == nil {
				top = c.Content()
			}
			a.Texts = textsIn(top, fyne.Position{}, fyne.Position{}, fyne.NewPos(c.Size().Width, c.Size().Height))
		})
		if answers.Encode(a) != nil {
			return
		}
	}
}

// timeStalls keeps the longest time between two turns of the toolkit's loop, in each of which it
// takes the user's input, ticks animations and draws. An idle turn takes a sixtieth of a second.
func timeStalls(longest *atomic.Int64) {
	last := time.Now()
	turns := fyne.NewAnimation(time.Hour, func(float32) {
		longest.Store(max(longest.Load(), int64(time.Since(last))))
		last = time.Now()
	})
	fyne.Do(turns.Start)
}

// textsIn lists the texts whose middle lies between two corners.
func textsIn(object fyne.CanvasObject, at, from, to fyne.Position) (texts []shownText) {
	if !object.Visible() {
		return nil
	}
	at = at.Add(object.Position())
	inSight := func(text string, middle fyne.Position) []shownText {
		if text == "" || middle.X < from.X || middle.Y < from.Y || middle.X >= to.X || middle.Y >= to.Y {
			return nil
		}
		return []shownText{{text, int(middle.X), int(middle.Y)}}
	}
	var children []fyne.CanvasObject
	switch o := object.(type) {
	case *canvas.Text:
		width := min(o.MinSize().Width, o.Size().Width)
		return inSight(o.Text, at.AddXY(width/2+(o.Size().Width-width)*float32(o.Alignment)/2, o.Size().Height/2))
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		if _, clips := o.(*container.Scroll); clips {
			from.Y, to.Y = max(from.Y, at.Y), min(to.Y, at.Y+o.Size().Height)
		}
		children = test.WidgetRenderer(o).Objects()
	}
	for i, child := range children {
		if text, ok := child.(*canvas.Text); ok && text.Hidden && i+1 < len(children) {
			if picture, ok := children[i+1].(*canvas.Raster); ok { // of that text
				size := picture.Size()
				texts = append(texts, inSight(text.Text, at.Add(picture.Position()).AddXY(size.Width/2, size.Height/2))...)
			}
		}
		texts = append(texts, textsIn(child, at, from, to)...)
	}
	return texts
}

// nextFrame returns as the toolkit is about to lay the window out and draw it.
func nextFrame() {
	ticked := make(chan struct{})
	tick := sync.OnceFunc(func() { close(ticked) })
	fyne.Do(fyne.NewAnimation(time.Millisecond, func(float32) { tick() }).Start)
	<-ticked
}
