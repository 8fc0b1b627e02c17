package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// The ops that read input and have no param that says which.
const inputAxisOp, mousePositionOp = "GetInputAxis", "GetMousePosition"

func inputOps() []op {
	action, edge := ops.Named("action", project.NamesAction), ops.Choice("edge", "pressed", "released", "held")
	return inGroup("Input",
		triggerOp("OnKey", onKey, "Fires when a key or a gamepad button is pressed, released or held.", pins(ops.Named("key", project.NamesKey), edge), nil,
			func(l lane, _ *interp.Signal) bool { return l.keysAre(l.textParam(1), l.content.Key(l.nameParam())) }, nil),
		triggerOp("OnAction", onKey, "Fires when a named input action is pressed, released or held.", pins(action, edge), nil,
			func(l lane, _ *interp.Signal) bool {
				return l.keysAre(l.textParam(1), l.content.Action(l.nameParam()))
			}, nil).withKeywords("key button press"),
		triggerOp("OnMouseClick", onClick, "Fires on a press of a mouse button: 0 is left, 1 right. pos is in the world.",
			pins(ops.Choice("button", "any", "left", "right")), pins(ops.Vec2("pos"), ops.Float("button")),
			acceptsClick, func(l lane, s *interp.Signal) { l.setOutputs(s.At, fromFloat(float64(s.Code))) }),
		uniformOp(inputAxisOp, types.Vec2, "The arrows, WASD or the left stick, each component from -1 to 1.", nil,
			func(w *World, _ *interp.Batch) geom.Vec2 { return w.inputAxis() }),
		uniformOp("IsAction", types.Bool, "Whether a named input action is held, or was pressed or released in this frame.",
			pins(action, ops.Choice("edge", "held", "released", "pressed")),
			func(w *World, b *interp.Batch) geom.Vec2 {
				return fromBool(w.keysAre(b.Param(1).Value.Text, w.content.Action(b.Param(0).Handle)))
			}),
		uniformOp("TimeSincePressed", types.Float, "The seconds since a named input action was last pressed.", pins(action),
			func(w *World, b *interp.Batch) geom.Vec2 {
				return fromFloat(w.secondsSincePressed(w.content.Action(b.Param(0).Handle)))
			}),
		uniformOp(mousePositionOp, types.Vec2, "Where the mouse is in the world.", nil,
			func(w *World, _ *interp.Batch) geom.Vec2 { return w.mouseInWorld }).readingMouse(),
	)
}

// acceptsClick relies on the choices being "any" and then the buttons in the order of their codes.
func acceptsClick(l lane, s *interp.Signal) bool {
	choice := l.b.Param(0).Choice
	return choice == 0 || choice-1 == int(s.Code)
}
