package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/input"
	"pinwheel/internal/geom"
)

type inputColumns struct {
	input        input.State
	heldByGame   input.Keys           // the keys that the game saw as down in the last frame
	pressedFrame [input.MaxKeys]int32 // the frame in which each key was last pressed, or 0
}

// fixedKeys holds the keys whose meaning a project cannot change.
type fixedKeys struct {
	left, right, up, down input.Keys // of the input axis
	mouseButtons          [2]input.Keys
	touchScreen           input.Keys
}

func newFixedKeys() fixedKeys {
	return fixedKeys{
		left: input.Of("ArrowLeft", "A", "PadLeft"), right: input.Of("ArrowRight", "D", "PadRight"),
		up: input.Of("ArrowUp", "W", "PadUp"), down: input.Of("ArrowDown", "S", "PadDown"),
		mouseButtons: [2]input.Keys{input.Of("MouseLeft"), input.Of("MouseRight")},
		touchScreen:  input.Of("TouchScreen"),
	}
}

// keyEdges is what some keys do in one frame.
type keyEdges struct{ held, pressed, released input.Keys }

func (k *keyEdges) any() bool { return k.held.Or(k.pressed).Or(k.released).Any() }

// are reports whether a group of keys is "pressed", "released" or "held". The
// group is released only when none of its keys is still down.
func (k *keyEdges) are(edge string, keys input.Keys) bool {
	switch edge {
	case "pressed":
		return k.pressed.Intersects(keys)
	case "released":
		return k.released.Intersects(keys) && !k.held.Intersects(keys)
	}
	return k.held.Or(k.pressed).Intersects(keys)
}

func (w *World) readInput(in input.State) {
	moved := in.Mouse != w.input.Mouse
	w.deviceKeys = keyEdges{in.Down, in.Pressed(w.input), in.Released(w.input)}
	w.gameKeys, w.input = w.deviceKeys, in
	w.mouseInWorld, _ = w.screenToWorld(in.Mouse, w.View())
	w.operateInterface(moved)
	w.heldByGame = w.gameKeys.held
	for key := range w.gameKeys.pressed.All {
		w.pressedFrame[key] = int32(w.Frame())
	}
}

// signalInput queues the signals of the input triggers. There is one for all keys, since each trigger tests its own.
func (w *World) signalInput() {
	if w.deviceKeys.any() || w.gameKeys.any() {
		w.signals = append(w.signals, interp.Signal{On: onKey})
	}
	for button, keys := range w.keys.mouseButtons {
		if w.gameKeys.pressed.Intersects(keys) {
			w.signals = append(w.signals, interp.Signal{On: onClick, Code: uint8(button), At: w.mouseInWorld})
		}
	}
	w.signals = append(w.signals, w.interfaceSignals...)
}

// keysAre is keyEdges.are for the keys that the game sees.
func (w *World) keysAre(edge string, keys input.Keys) bool { return w.gameKeys.are(edge, keys) }

// keysAre is for triggers. A modal box does not keep keys from the entities inside it or above it.
func (l lane) keysAre(edge string, keys input.Keys) bool {
	if l.modal != 0 && (l.isInside(l.self, l.modal) || l.isInside(l.modal, l.self)) {
		return l.menuKeys.are(edge, keys)
	}
	return l.gameKeys.are(edge, keys)
}

func (w *World) inputAxis() geom.Vec2 {
	if w.modal != 0 {
		return geom.Vec2{}
	}
	return w.axisOf(w.gameKeys, w.input.Stick)
}

func (w *World) axisOf(edges keyEdges, stick geom.Vec2) geom.Vec2 {
	held := func(keys input.Keys) float64 { return types.Truth(edges.are("held", keys)) }
	fromKeys := geom.V(held(w.keys.right)-held(w.keys.left), held(w.keys.down)-held(w.keys.up))
	return input.ClampAxes(fromKeys.Add(stick))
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
