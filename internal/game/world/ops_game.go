package world

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func gameOps() []vm.Op {
	name := vm.Named("name", project.NamesValue)
	get := shared("GetGameValue", graph.Float, "A value that outlives the scene, or zero if there is none of that name and type.", pins(name, typeParam()),
		func(w *World, b *vm.Batch) (value geom.Vec2) {
			if v := w.value(b.Param(0).Symbol); v != nil && v.Type == b.Node.Out[0].Type {
				value = v.Value
			}
			return value
		})
	get.Shape = func(site vm.Site) (in, out vm.Pins) { return nil, typedValue(site) }
	set := command("SetGameValue", "Sets a value that outlives the scene, at the end of the frame.", pins(name, typeParam()), vm.Gives(graph.Float),
		func(w *World, c *vm.Command) { w.setValue(c.Node.Params[0].Symbol, c.Node.In[0].Type, c.In(0)) })
	set.Shape = func(site vm.Site) (in, out vm.Pins) { return typedValue(site), nil }
	return vm.InGroup("Game", get, set,
		command("AddGameValue", "Adds to a game value, at the end of the frame.", pins(name), pins(vm.Float("amount").Or(1)), func(w *World, c *vm.Command) {
			if fault := w.addValue(c.Node.Params[0].Symbol, c.In(0).X); fault != "" {
				c.Fault(fault)
			}
		}),
		command("ResetGameValues", "Puts the game values back as the project's settings start them.", nil, nil, func(w *World, _ *vm.Command) { w.resetValues() }),
		checked(command("ChangeScene", "Goes to a scene at the end of the frame.", pins(vm.Named("scene_id", project.NamesScene)), nil,
			func(w *World, c *vm.Command) {
				w.metrics.Commands, w.nextScene = w.metrics.Commands+1, c.Node.Params[0].Symbol
			}),
			func(l lane) string { return l.checkScene(l.named()) }),
		command("RestartScene", "Starts this scene again at the end of the frame.", nil, nil,
			func(w *World, _ *vm.Command) { w.metrics.Commands, w.nextScene = w.metrics.Commands+1, w.Scene }),
		command("SetGamePaused", "Pauses or unpauses the game. Entities with a pause component go on.", nil, pins(vm.Bool("paused")),
			func(w *World, c *vm.Command) { w.Paused = c.In(0).X != 0 }),
		shared("IsGamePaused", graph.Bool, "Whether the game has paused itself.", nil, func(w *World, _ *vm.Batch) geom.Vec2 { return truth(w.Paused) }),
	)
}

// checkScene gives a fault unless there is such a scene.
func (w *World) checkScene(name vm.Symbol) string {
	if w.content.Scene(w.text(name)) == nil {
		return w.noSuch(project.NamesScene, name)
	}
	return ""
}
