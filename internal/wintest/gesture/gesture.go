// Package gesture builds clicks and drags from pointer moves and presses, for the drivers of tests.
package gesture

import (
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

// A Mouse is the pointer of a real or a simulated window.
type Mouse interface {
	At(query string) geom.Vec2
	Move(to geom.Vec2)
	Down(rawinput.Button)
	Up(rawinput.Button)
}

// Gestures clicks and drags with a Mouse.
type Gestures struct {
	Mouse Mouse
	Test  interface{ Helper() }
	// Before, if set, is called before each gesture.
	Before func()
}

// ClickAt clicks a point.
func (g Gestures) ClickAt(p geom.Vec2, b rawinput.Button) { g.DragWith(b, p, p) }

// Click clicks something.
func (g Gestures) Click(query string) {
	g.Test.Helper()
	g.ClickAt(g.Mouse.At(query), rawinput.MouseLeft)
}

// RightClick clicks something with the right button.
func (g Gestures) RightClick(query string) {
	g.Test.Helper()
	g.ClickAt(g.Mouse.At(query), rawinput.MouseRight)
}

// DoubleClick clicks something twice.
func (g Gestures) DoubleClick(query string) {
	g.Test.Helper()
	g.Click(query)
	g.Mouse.Down(rawinput.MouseLeft)
	g.Mouse.Up(rawinput.MouseLeft)
}

// Drag drags with the left button.
func (g Gestures) Drag(from, to geom.Vec2) { g.DragWith(rawinput.MouseLeft, from, to) }

// DragWith drags with a button, over a few frames.
func (g Gestures) DragWith(b rawinput.Button, from, to geom.Vec2) {
	if g.Before != nil {
		g.Before()
	}
	g.Mouse.Move(from)
	g.Mouse.Down(b)
	for i := 1.0; i <= 4 && from != to; i++ {
		g.Mouse.Move(from.Lerp(to, i/4))
	}
	g.Mouse.Up(b)
}
