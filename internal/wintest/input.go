package wintest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/wintest/wire"
)

// Move moves the pointer, in one tick.
func (w *Window) Move(to geom.Vec2) {
	w.t.Helper()
	w.send(wire.Request{Op: wire.Move, X: to.X * w.scale, Y: to.Y * w.scale})
	w.Step(1)
}

// Down presses a button, in one tick.
func (w *Window) Down(b rawinput.Button) {
	w.t.Helper()
	w.send(wire.Request{Op: wire.ButtonDown, N: int(b)})
	w.Step(1)
}

// Up releases a button, and runs two ticks so that the effect is on screen.
func (w *Window) Up(b rawinput.Button) {
	w.t.Helper()
	w.send(wire.Request{Op: wire.ButtonUp, N: int(b)})
	w.Step(2)
}

// Wheel turns the wheel at a point, away from the user if notches is positive.
func (w *Window) Wheel(at geom.Vec2, notches float64) {
	w.t.Helper()
	w.Move(at)
	w.send(wire.Request{Op: wire.Wheel, Y: notches})
	w.Step(2)
}

// Drop drops all that a folder holds on the window, as from a file manager.
func (w *Window) Drop(dir string) {
	w.t.Helper()
	dir, err := filepath.Abs(dir)
	w.check(err)
	w.check(os.WriteFile(w.file("drop"), []byte(dir), 0o600))
	w.Step(3)
}

// Hold puts down a key, a modifier or a chord, from the next tick until Release.
func (w *Window) Hold(chord string) {
	w.t.Helper()
	for _, key := range keysOf(chord) {
		w.send(wire.Request{Op: wire.KeyDown, Text: key})
	}
}

// Release lets go of what Hold put down, in one tick.
func (w *Window) Release(chord string) {
	w.t.Helper()
	for _, key := range slices.Backward(keysOf(chord)) {
		w.send(wire.Request{Op: wire.KeyUp, Text: key})
	}
	w.Step(1)
}

func keysOf(chord string) []string {
	return strings.Split(strings.Replace(chord, "?", "Shift+/", 1), "+")
}

// Key presses chords such as "Ctrl+Z", one after another, in three ticks each.
func (w *Window) Key(chords ...string) {
	w.t.Helper()
	for _, chord := range chords {
		w.Hold(chord)
		w.Step(1)
		w.Release(chord)
		w.Step(1)
	}
}

// Type enters text in the field that has the keyboard. The test fails if none has.
func (w *Window) Type(text string) {
	w.t.Helper()
	w.sendText(wire.Commit, text)
}

// Compose shows text as an input method's unfinished composition, which Type then replaces.
func (w *Window) Compose(text string) {
	w.t.Helper()
	w.sendText(wire.Compose, text)
}

func (w *Window) sendText(op wire.Op, text string) {
	w.t.Helper()
	w.Step(1) // A field asks for text in the tick after it opens.
	w.send(wire.Request{Op: op, Text: text})
	w.Step(2)
}
