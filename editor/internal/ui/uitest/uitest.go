// Package uitest drives anything built on package ui, frame by frame and with no display.
//
//	u := ui.New(nil)
//	d := uitest.New(t, func(in rawinput.Snapshot) *draw.Frame {
//		u.Begin(in)
//		panel(u)
//		return u.End()
//	})
//	d.Click("#inspector/speed")
//	d.Type("120")
//	d.Key("Enter")
//	d.Find("120")
//
// Things are named by the queries of [draw.Items.Find]: a whole text, "~part of a text" or "#id".
// Every gesture ends with an idle frame, so that its effect is on screen.
package uitest

import (
	"testing"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/wintest/gesture"
)

// Driver simulates a mouse and a keyboard. Two calls of Click never make a double click.
type Driver struct {
	gesture.Gestures
	// In is the next frame's input. Set its Size, Scale, Mods, Held or Composing directly.
	In rawinput.Snapshot
	// Frame is the last one drawn.
	Frame *draw.Frame

	t      testing.TB
	update func(rawinput.Snapshot) *draw.Frame
}

// New starts driving update in a 1280 by 720 window.
func New(t testing.TB, update func(rawinput.Snapshot) *draw.Frame) *Driver {
	d := &Driver{t: t, update: update, In: rawinput.Snapshot{Size: geom.V(1280, 720), Scale: 1}}
	d.Gestures = gesture.Gestures{Mouse: d, Test: t, Before: func() { d.In.Tick += 30 }}
	d.Step(2)
	return d
}

// Step runs n frames.
func (d *Driver) Step(n int) {
	for range n {
		d.In.Tick++
		d.Frame = d.update(d.In)
		d.In.Keys, d.In.Text, d.In.Wheel = nil, "", ui.Vec2{}
		for b, state := range d.In.Buttons {
			d.In.Buttons[b] = rawinput.ButtonState{Down: state.Down}
		}
	}
}

// Items is all that is on screen.
func (d *Driver) Items() draw.Items { return d.Frame.Items() }

// Has reports whether something is on screen.
func (d *Driver) Has(query string) bool {
	_, ok := d.Items().Find(query)
	return ok
}

// Find is where something is. The test fails if it is not on screen.
func (d *Driver) Find(query string) ui.Rect {
	d.t.Helper()
	item, ok := d.Items().Find(query)
	if !ok {
		d.t.Fatalf("%q is not on screen, which has: %v", query, d.Items())
	}
	return item.Rect
}

// At is the middle of something on screen.
func (d *Driver) At(query string) ui.Vec2 {
	d.t.Helper()
	return d.Find(query).Center()
}

// Move moves the pointer, in one frame.
func (d *Driver) Move(to ui.Vec2) {
	d.In.Mouse = to
	d.Step(1)
}

// Down presses a button, in one frame.
func (d *Driver) Down(b rawinput.Button) {
	d.In.Buttons[b] = rawinput.ButtonState{Down: true, Pressed: true}
	d.Step(1)
}

// Up releases a button.
func (d *Driver) Up(b rawinput.Button) {
	d.In.Buttons[b] = rawinput.ButtonState{Released: true}
	d.Step(2)
}

// Wheel turns the wheel at a point, away from the user if notches is positive.
func (d *Driver) Wheel(at ui.Vec2, notches float64) {
	d.In.Mouse, d.In.Wheel.Y = at, notches
	d.Step(2)
}

// Key presses chords such as "Ctrl+Z", one after another.
func (d *Driver) Key(chords ...string) {
	held := d.In.Mods
	for _, chord := range chords {
		press := rawinput.ParseChord(chord)
		press.Mods |= held
		d.In.Keys, d.In.Mods = []rawinput.KeyPress{press}, press.Mods
		d.Step(1)
		d.In.Mods = held
		d.Step(2)
	}
}

// Type types text, a character a frame. Letters press their keys too, as on a real keyboard.
func (d *Driver) Type(text string) {
	for _, r := range text {
		d.In.Text = string(r)
		if r >= 'a' && r <= 'z' {
			d.In.Keys = []rawinput.KeyPress{{Key: rawinput.Key(r - 'a' + 'A')}}
		}
		d.Step(1)
	}
	d.Step(1)
}
