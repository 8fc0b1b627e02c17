package world

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// A slotCommand is an action on a slot, as an op and as a Lua function.
type slotCommand struct {
	action           slotAction
	op, lua, summary string
}

func slotCommands() []slotCommand {
	return []slotCommand{
		{saveSlot, "SaveGame", "Game.save", "Writes the scene's name, the game values and the persist entities to a slot, at the end of the frame."},
		{loadSlot, "LoadGame", "Game.load", "Goes back to the game in a slot, at the end of the frame. Saved game values stay as they are."},
		{deleteSlot, "DeleteSave", "Game.delete_save", "Empties a slot, at the end of the frame."},
	}
}

const hasSaveSummary = "Whether a slot holds a game."

func saveOps() []op {
	slotPin := pins(ops.String("slot"))
	var all []op
	for _, command := range slotCommands() {
		all = append(all, commandOp(command.op, command.summary, nil, slotPin, func(w *World, c *interp.Command) {
			e, node := c.Entity, c.Node
			w.requestSlot(slotRequest{command.action, heap.Handle(c.In(0).X), func(message string) { w.rt.Fault(e, node, message) }})
		}))
	}
	return inGroup("Saves", append(all, dataOp("HasSave", types.Bool, hasSaveSummary, nil, slotPin,
		func(l lane) geom.Vec2 { return fromBool(l.findSlot(heap.Handle(l.float(0))) >= 0) }))...)
}

func saveFuncs() (funcs []luaFunc) {
	for _, command := range slotCommands() {
		funcs = append(funcs, globalFunc(command.lua, "slot:string", "", command.summary, func(c luaCall) error {
			w, e := c.w, c.Self
			request := slotRequest{command.action, c.intern(0), func(message string) { w.rt.Fault(e, nil, message) }}
			return c.atBarrier(func() { w.requestSlot(request) })
		}))
	}
	return append(funcs, globalFunc("Game.has_save", "slot:string", "bool", hasSaveSummary, func(c luaCall) error {
		c.Spend(len(c.w.saveSlots) / entitiesPerInstruction)
		return c.returns(types.BoolValue(c.w.findSlot(c.handle(0)) >= 0))
	}))
}
