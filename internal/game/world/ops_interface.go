package world

import (
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

func interfaceOps() []op {
	own := inGroup("Interface",
		triggerOp("OnClick", onEntityClick, "Fires when this entity is the topmost under a click or a touch, or its button is confirmed. pos is in the world.",
			pins(ops.Choice("button", "left", "right", "any")), pins(ops.Vec2("pos"), ops.Float("button")),
			func(l lane, s *interp.Signal) bool {
				return l.textParam(0) == "any" || l.b.Param(0).Choice == int(s.Code)
			},
			func(l lane, s *interp.Signal) { l.setOutputs(s.At, fromFloat(float64(s.Code))) }).readingMouse(),
		triggerOp("OnHover", onHover, "Fires when this entity becomes the topmost under the pointer, or stops being so.",
			pins(ops.Choice("edge", "enter", "leave")), nil,
			func(l lane, s *interp.Signal) bool { return l.b.Param(0).Choice == int(s.Code) }, nil).readingMouse(),
		uniformOp("GetHovered", types.Entity, "The topmost entity under the pointer that takes or stops clicks, or empty.", nil,
			func(w *World, _ *interp.Batch) geom.Vec2 { return fromEntity(w.hovered) }).readingMouse(),
		uniformOp("GetFocus", types.Entity, "The button or the slider that has the focus, or empty.", nil,
			func(w *World, _ *interp.Batch) geom.Vec2 { return fromEntity(w.focus) }),
		commandOp("SetFocus", "Gives the focus to an entity, by default this one, or to the first button or slider inside it. With null, takes it away.",
			nil, pins(ops.EntityPin("entity").OrNone()), func(w *World, c *interp.Command) {
				w.setFocus(entityOrSelf(c, 0))
			}).captioned("focus[ {entity}]"),
	)
	return slices.Concat(own, dialogueOps(), fadeOps(), optionOps(), otherTweenOps())
}

func interfaceFuncs() []luaFunc {
	return []luaFunc{
		entityFunc("was_clicked", "", "bool", "Whether its button, or its behavior's OnClick, took a left click in this frame.", func(c luaCall) error {
			return c.returns(types.BoolValue(c.w.wasClicked(c.entity())))
		}),
		entityFunc("is_revealing", "", "bool", "Whether its text, or a descendant's, has letters yet to show.", func(c luaCall) error {
			c.Spend(len(c.w.reveals.rows))
			return c.returns(types.BoolValue(c.w.isRevealing(c.entity())))
		}),
		globalFunc("Input.hovered", "", "entity", "The topmost entity under the pointer that takes or stops clicks, or nil.", func(c luaCall) error {
			return c.returns(entityValue(c.w.hovered))
		}),
		globalFunc("Input.focus", "", "entity", "The button or the slider that has the focus, or nil.", func(c luaCall) error {
			return c.returns(entityValue(c.w.focus))
		}),
		globalFunc("Input.set_focus", "e:entity", "", "Gives the focus to it, or to the first button or slider inside it. With nil, takes it away.", func(c luaCall) error {
			w, e := c.w, c.entity()
			c.Spend(len(w.buttons.rows) + len(w.sliders.rows))
			return c.atBarrier(func() { w.setFocus(e) })
		}),
		globalFunc("Game.fade_to_scene", "name:string seconds:float?", "", "Fades the picture to black, goes to a scene, and fades back.", luaFadeToScene),
		globalFunc("Game.quit", "", "", "Closes the game at the end of the frame.", func(c luaCall) error {
			c.w.quit = true
			return nil
		}),
	}
}
