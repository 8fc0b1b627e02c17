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
		Name: "pause", Summary: "What it does while the game has paused itself. A child that has none does as its parent.",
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

// inheritPause makes an entity that has no pause component run in a pause if its parent does.
func (w *World) inheritPause(e interp.Entity) {
	set, parent := w.Spec(e).Components, w.Parent(e)
	runs := component.Get[Pause](set).KeepsRunning
	if !component.Has[Pause](set) && parent != 0 {
		runs = w.runsWhenPaused[parent.Slot()]
	}
	w.runsWhenPaused[e.Slot()] = runs
	w.rt.SetRunsWhenPaused(e, runs)
}

// PauseEntity stops the behaviors of an entity and its descendants, for the debugger.
func (w *World) PauseEntity(e interp.Entity) { w.eachInTree(e, w.rt.PauseEntity) }

// StepEntity lets a paused entity and its descendants run for one frame.
func (w *World) StepEntity(e interp.Entity) { w.eachInTree(e, w.rt.StepEntity) }

// ResumeEntity ends the pause of an entity and its descendants.
func (w *World) ResumeEntity(e interp.Entity) { w.eachInTree(e, w.rt.ResumeEntity) }
