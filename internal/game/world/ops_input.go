package world

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func (w *World) readInput(in input.State) {
	w.pressed, w.released, w.Input = in.Pressed(w.Input), in.Released(w.Input), in
	w.pointer = w.mouse()
	for key := range w.pressed.All {
		w.PressedAt[key] = int32(w.Frame())
	}
}

func (w *World) signalInput() {
	if w.Input.Down.Or(w.pressed).Or(w.released).Any() {
		w.signals = append(w.signals, vm.Signal{On: onKey})
	}
	for button, keys := range w.buttons {
		if w.pressed.Meets(keys) {
			w.signals = append(w.signals, vm.Signal{On: onClick, Code: uint8(button), At: w.pointer})
		}
	}
}

func edgeParam(first, second string) vm.Pin {
	return vm.Choice("edge", first, "released", second)
}

// at reports whether any of some keys is at an edge: "pressed", "released" or "held".
func (w *World) at(edge string, keys input.Keys) bool {
	switch edge {
	case "pressed":
		return w.pressed.Meets(keys)
	case "released":
		return w.released.Meets(keys) && !w.Input.Down.Meets(keys)
	}
	return w.Input.Down.Or(w.pressed).Meets(keys)
}

func (w *World) inputAxis() geom.Vec2 {
	held := func(side int) float64 { return graph.Truth(w.at("held", w.axis[side])) }
	return geom.Around(geom.Vec2{}, geom.V(1, 1)).Clamp(geom.V(held(1)-held(0), held(3)-held(2)).Add(w.Input.Stick))
}

// What TimeSincePressed gives for an action that has never been pressed.
const longAgo = 1e9

func (w *World) sincePressed(keys input.Keys) float64 {
	seconds := longAgo
	for key := range keys.All {
		if at := w.PressedAt[key]; at != 0 {
			seconds = min(seconds, float64(w.Frame()-int64(at))*dt)
		}
	}
	return seconds
}

func inputOps() []vm.Op {
	action, edge := vm.Named("action", project.NamesAction), edgeParam("pressed", "held")
	return vm.InGroup("Input",
		trigger("OnKey", onKey, "Fires when a key or a gamepad button is pressed, released or held.", pins(vm.Named("key", project.NamesKey), edge), nil,
			func(l lane, _ *vm.Signal) bool { return l.at(l.b.Param(1).Value.Text, l.content.Key(l.named())) }),
		trigger("OnAction", onKey, "Fires when a named input action is pressed, released or held.", pins(action, edge), nil,
			func(l lane, _ *vm.Signal) bool { return l.at(l.b.Param(1).Value.Text, l.content.Action(l.named())) }),
		trigger("OnMouseClick", onClick, "Fires on a press of a mouse button: 0 is left, 1 right. pos is in the world.",
			pins(vm.Choice("button", "any", "left", "right")), pins(vm.Vec2("pos"), vm.Float("button")),
			func(l lane, s *vm.Signal) bool {
				wanted := l.b.Param(0).Choice
				return (wanted == 0 || wanted == int(s.Code)+1) && l.outputs(s.At, scalar(float64(s.Code)))
			}),
		shared("GetInputAxis", graph.Vec2, "The arrows, WASD or the left stick, each component from -1 to 1.", nil,
			func(w *World, _ *vm.Batch) geom.Vec2 { return w.inputAxis() }),
		shared("IsAction", graph.Bool, "Whether a named input action is held, or was pressed or released in this frame.", pins(action, edgeParam("held", "pressed")),
			func(w *World, b *vm.Batch) geom.Vec2 {
				return truth(w.at(b.Param(1).Value.Text, w.content.Action(b.Param(0).Symbol)))
			}),
		shared("TimeSincePressed", graph.Float, "The seconds since a named input action was last pressed.", pins(action),
			func(w *World, b *vm.Batch) geom.Vec2 {
				return scalar(w.sincePressed(w.content.Action(b.Param(0).Symbol)))
			}),
		shared("GetMousePosition", graph.Vec2, "Where the mouse is in the world.", nil,
			func(w *World, _ *vm.Batch) geom.Vec2 { return w.pointer }),
	)
}
