package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/input"
	"pinwheel/internal/geom"
)

type inputColumns struct {
	input        input.State
	pressedFrame [input.MaxKeys]int32 // the frame in which each key was last pressed, or 0
}

// fixedKeys holds the keys whose meaning a project cannot change.
type fixedKeys struct {
	left, right, up, down input.Keys // of the input axis
	mouseButtons          [2]input.Keys
}

func newFixedKeys() fixedKeys {
	return fixedKeys{
		left: input.Of("ArrowLeft", "A", "PadLeft"), right: input.Of("ArrowRight", "D", "PadRight"),
		up: input.Of("ArrowUp", "W", "PadUp"), down: input.Of("ArrowDown", "S", "PadDown"),
		mouseButtons: [2]input.Keys{input.Of("MouseLeft"), input.Of("MouseRight")},
	}
}

func (w *World) readInput(in input.State) {
	w.pressed, w.released = in.Pressed(w.input), in.Released(w.input)
	w.input = in
	w.mouseInWorld, _ = w.screenToWorld(in.Mouse, w.View())
	for key := range w.pressed.All {
		w.pressedFrame[key] = int32(w.Frame())
	}
}

// signalInput queues the signals of the input triggers. There is one for all keys, since each trigger tests its own.
func (w *World) signalInput() {
	if w.input.Down.Or(w.pressed).Or(w.released).Any() {
		w.signals = append(w.signals, interp.Signal{On: onKey})
	}
	for button, keys := range w.keys.mouseButtons {
		if w.pressed.Intersects(keys) {
			w.signals = append(w.signals, interp.Signal{On: onClick, Code: uint8(button), At: w.mouseInWorld})
		}
	}
}

// keysAre reports whether a group of keys is "pressed", "released" or "held" in
// this frame. The group is released only when none of its keys is still down.
func (w *World) keysAre(edge string, keys input.Keys) bool {
	switch edge {
	case "pressed":
		return w.pressed.Intersects(keys)
	case "released":
		return w.released.Intersects(keys) && !w.input.Down.Intersects(keys)
	}
	return w.input.Down.Or(w.pressed).Intersects(keys)
}

func (w *World) inputAxis() geom.Vec2 {
	held := func(keys input.Keys) float64 { return types.Truth(w.keysAre("held", keys)) }
	fromKeys := geom.V(held(w.keys.right)-held(w.keys.left), held(w.keys.down)-held(w.keys.up))
	return input.ClampAxes(fromKeys.Add(w.input.Stick))
}

func (w *World) secondsSincePressed(keys input.Keys) float64 {
	const never = 1e9
	seconds := never
	for key := range keys.All {
		if frame := w.pressedFrame[key]; frame != 0 {
			seconds = min(seconds, float64(w.Frame()-int64(frame))*dt)
		}
	}
	return seconds
}
