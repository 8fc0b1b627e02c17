package screen

import (
	"io/fs"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
)

// probe tells package browsertest what is on screen, through an object that it puts in the page.
// In any other page it does nothing.
type probe struct {
	object js.Value
	ticks  int
	shown  draw.Items // a copy, since the test may ask in the middle of a tick
}

func (p *probe) report(frame *draw.Frame) {
	if p.ticks == 0 {
		p.object = js.Global().Get("pinwheelProbe")
		if p.object.Truthy() {
			p.object.Set("items", js.FuncOf(p.items))
		}
	}
	p.ticks++
	if p.object.Truthy() {
		p.shown = frame.Items()
		ebiten.SetScreenClearedEveryFrame(p.wantsPaint()) // Otherwise even a blank frame is rendered.
		p.object.Set("ticks", p.ticks)
	}
}

func (p *probe) items(js.Value, []js.Value) any {
	point := func(v geom.Vec2) any { return map[string]any{"X": v.X, "Y": v.Y} }
	var items []any
	for _, item := range p.shown {
		rect := map[string]any{"Min": point(item.Rect.Min), "Max": point(item.Rect.Max)}
		items = append(items, map[string]any{"ID": item.ID, "Text": item.Text, "Cut": item.Cut, "Rect": rect, "Layer": int(item.Layer)})
	}
	return items
}

// wantsPaint is false while a test is not looking, unless the game is in a frame, which the test cannot reach.
func (p *probe) wantsPaint() bool {
	return !p.object.Truthy() || p.object.Get("paint").Bool() || !js.Global().Equal(js.Global().Get("top"))
}

func displayScale(device float64) float64 { return device }

func droppedFiles(dropped fs.FS) fs.FS { return dropped }
