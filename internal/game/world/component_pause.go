package world

import (
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/component"
)

// Pause says what an entity does while the game has paused itself.
type Pause struct{ KeepsRunning bool }

type pauseColumns struct {
	runsWhenPaused bySlot[bool]
}

func (c *pauseColumns) declare() componentDecl {
	keepsRunning := func(s component.Set) bool { return component.Get[Pause](s).KeepsRunning }
	format := &component.Format[Pause]{
		Name: "pause", Summary: "What it does while the game has paused itself.",
		Default: Pause{KeepsRunning: true},
		Fields: []component.FieldOf[Pause]{
			component.Bool("keeps_running", "It goes on, as a pause menu must.", func(p *Pause) *bool { return &p.KeepsRunning }),
		},
		LinkHooks: component.LinkHooks{RunsWhenPaused: keepsRunning},
	}
	return componentDecl{
		format:  format.Type(),
		add:     func(e interp.Entity, from component.Set) { c.runsWhenPaused[e.Slot()] = keepsRunning(from) },
		patch:   func(e interp.Entity, _, after component.Set) { c.runsWhenPaused[e.Slot()] = keepsRunning(after) },
		despawn: func(_ *World, e interp.Entity) { c.runsWhenPaused[e.Slot()] = false },
	}
}
