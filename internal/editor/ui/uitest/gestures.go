package uitest

import "pinwheel/internal/editor/ui"

// A Mouse is the pointer of a window, real or not.
type Mouse interface {
	At(query string) ui.Vec2
	Move(to ui.Vec2)
	Down(ui.Button)
	Up(ui.Button)
}

// Gestures are what a hand does with a Mouse.
type Gestures struct {
	Mouse Mouse
	Test  interface{ Helper() }
	// Rest, if set, is called before each gesture.
	Rest func()
}

// ClickAt clicks a point.
func (g Gestures) ClickAt(p ui.Vec2, b ui.Button) { g.DragWith(b, p, p) }

// Click clicks something.
func (g Gestures) Click(query string) {
	g.Test.Helper()
	g.ClickAt(g.Mouse.At(query), ui.MouseLeft)
}

// RightClick clicks something with the right button.
func (g Gestures) RightClick(query string) {
	g.Test.Helper()
	g.ClickAt(g.Mouse.At(query), ui.MouseRight)
}

// DoubleClick clicks something twice.
func (g Gestures) DoubleClick(query string) {
	g.Test.Helper()
	g.Click(query)
	g.Mouse.Down(ui.MouseLeft)
	g.Mouse.Up(ui.MouseLeft)
}

// Drag drags with the left button.
func (g Gestures) Drag(from, to ui.Vec2) { g.DragWith(ui.MouseLeft, from, to) }

// DragWith drags with a button, over a few frames.
func (g Gestures) DragWith(b ui.Button, from, to ui.Vec2) {
	if g.Rest != nil {
		g.Rest()
	}
	g.Mouse.Move(from)
	g.Mouse.Down(b)
	for i := 1.0; i <= 4 && from != to; i++ {
		g.Mouse.Move(from.Lerp(to, i/4))
	}
	g.Mouse.Up(b)
}
