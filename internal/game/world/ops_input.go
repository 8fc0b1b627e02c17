package world

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func inputOps() []op {
	action, edge := vm.Named("action", project.NamesAction), vm.Choice("edge", "pressed", "released", "held")
	return inGroup("Input",
		triggerOp("OnKey", onKey, "Fires when a key or a gamepad button is pressed, released or held.", pins(vm.Named("key", project.NamesKey), edge), nil,
			func(l lane, _ *vm.Signal) bool { return l.keysAre(l.textParam(1), l.content.Key(l.symbolParam(0))) }, nil),
		triggerOp("OnAction", onKey, "Fires when a named input action is pressed, released or held.", pins(action, edge), nil,
			func(l lane, _ *vm.Signal) bool { return l.keysAre(l.textParam(1), l.content.Action(l.symbolParam(0))) }, nil),
		triggerOp("OnMouseClick", onClick, "Fires on a press of a mouse button: 0 is left, 1 right. pos is in the world.",
			pins(vm.Choice("button", "any", "left", "right")), pins(vm.Vec2("pos"), vm.Float("button")),
			acceptsClick, func(l lane, s *vm.Signal) { l.setOutputs(s.At, fromFloat(float64(s.Code))) }),
		uniformOp("GetInputAxis", graph.Vec2, "The arrows, WASD or the left stick, each component from -1 to 1.", nil,
			func(w *World, _ *vm.Batch) geom.Vec2 { return w.inputAxis() }),
		uniformOp("IsAction", graph.Bool, "Whether a named input action is held, or was pressed or released in this frame.",
			pins(action, vm.Choice("edge", "held", "released", "pressed")),
			func(w *World, b *vm.Batch) geom.Vec2 {
				return fromBool(w.keysAre(b.Param(1).Value.Text, w.content.Action(b.Param(0).Symbol)))
			}),
		uniformOp("TimeSincePressed", graph.Float, "The seconds since a named input action was last pressed.", pins(action),
			func(w *World, b *vm.Batch) geom.Vec2 {
				return fromFloat(w.secondsSincePressed(w.content.Action(b.Param(0).Symbol)))
			}),
		uniformOp("GetMousePosition", graph.Vec2, "Where the mouse is in the world.", nil,
			func(w *World, _ *vm.Batch) geom.Vec2 { return w.mouseInWorld }).readingMouse(),
	)
}

// acceptsClick relies on the choices being "any" and then the buttons in the order of their codes.
func acceptsClick(l lane, s *vm.Signal) bool {
	choice := l.b.Param(0).Choice
	return choice == 0 || choice-1 == int(s.Code)
}
