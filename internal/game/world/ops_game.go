package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func gameValueName() ops.Pin { return ops.Named("name", project.NamesValue) }

func gameOps() []op {
	name := gameValueName()
	get := uniformOp("GetGameValue", types.Float, "A value that outlives the scene, or zero if there is none of that name and type.", pins(name, ops.TypeParam()),
		func(w *World, b *interp.Batch) geom.Vec2 {
			if v, exists := w.readValue(b.Param(0).Handle); exists {
				return w.rt.ConvertCompatible(geom.Vec2(v.Value), v.Type, b.Node.Out[0].Type)
			}
			return geom.Vec2{}
		})
	get.Shape = func(site ops.Site) (in, out ops.Pins) { return nil, ops.Gives(gameValueType(site)) }
	set := commandOp("SetGameValue", "Sets a value that outlives the scene, at the end of the frame.", pins(name, ops.TypeParam()), ops.Gives(types.Float),
		func(w *World, c *interp.Command) { w.setValue(c.Node.Params[0].Handle, c.Node.In[0].Type, c.In(0)) }).captioned("{name} = {value}")
	set.Shape = func(site ops.Site) (in, out ops.Pins) { return ops.Gives(gameValueType(site)), nil }
	return inGroup("Game", get, set,
		commandOp("AddGameValue", "Adds to a game value, at the end of the frame.", pins(name), pins(ops.Float("amount").Or(1)), func(w *World, c *interp.Command) {
			if fault := w.addToValue(c.Node.Params[0].Handle, c.In(0).X); fault != "" {
				c.Fault(fault)
			}
		}).withKeywords("score points global").captioned("{name} += {amount}"),
		spendOp(),
		listOp("AppendGameValue", "Adds an item to a game value that is a list, at the end of the frame.", appendItem).captioned("add {value} to {name}"),
		listOp("RemoveGameValue", "Takes the first equal item out of a game value that is a list, at the end of the frame.", removeItem).captioned("remove {value} from {name}"),
		commandOp("ResetGameValues", "Puts the game values, but for saved ones, back as the settings start them, and forgets how persist entities were left.", nil, nil, func(w *World, _ *interp.Command) { w.resetValues() }),
		commandOp("ChangeScene", "Goes to a scene at the end of the frame.", pins(ops.Named("scene_id", project.NamesScene)), nil, func(w *World, c *interp.Command) {
			w.metrics.Commands++
			w.nextScene = c.Node.Params[0].Handle
		}).withKeywords("level room").captioned("go to {scene_id}").checkedBy(func(l lane) string { return l.checkScene(l.nameParam()) }),
		commandOp("RestartScene", "Starts this scene again at the end of the frame.", nil, nil, func(w *World, _ *interp.Command) {
			w.metrics.Commands++
			w.nextScene = w.scene
		}),
		commandOp("SetGamePaused", "Pauses or unpauses the game. Entities with a pause component go on.", nil, pins(ops.Bool("paused")),
			func(w *World, c *interp.Command) { w.paused = c.In(0).X != 0 }).captioned("paused = {paused}"),
		uniformOp("IsGamePaused", types.Bool, "Whether the game has paused itself.", nil, func(w *World, _ *interp.Batch) geom.Vec2 { return fromBool(w.paused) }),
	)
}

// gameValueType returns the type that a node gives the game value that it names.
func gameValueType(site ops.Site) types.Type {
	t, written := site.TypeParam()
	if p, ok := site.Project.(interface{ DefaultType(string) types.Type }); ok && !written {
		return p.DefaultType(site.Node.Text("name"))
	}
	return t
}
