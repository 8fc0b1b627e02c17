package interp

import (
	"slices"
)

// MaxPausedEvents is how many events are kept for a paused entity.
const MaxPausedEvents = 256

// A pause is the state of an entity that the debugger has paused. It lasts until the entity has had the events that it missed.
type pause struct {
	paused bool
	steps  int // frames that it may run while paused
	events []Signal
}

// PauseEntity stops an entity's behavior from the next frame on.
func (rt *Runtime) PauseEntity(e Entity) {
	if _, ok := rt.find(e); ok {
		if rt.pauses[e] == nil {
			rt.pauses[e] = &pause{}
		}
		rt.pauses[e].paused = true
	}
}

// StepEntity lets a paused entity run for one frame.
func (rt *Runtime) StepEntity(e Entity) {
	if p := rt.pauses[e]; p != nil && p.paused {
		p.steps++
	}
}

// ResumeEntity ends a pause, and clears any steps left.
func (rt *Runtime) ResumeEntity(e Entity) {
	if p := rt.pauses[e]; p != nil {
		p.paused, p.steps = false, 0
	}
}

// SkipsFrame reports whether a pause keeps an entity from running in this frame.
func (rt *Runtime) SkipsFrame(e Entity) bool {
	if len(rt.pauses) == 0 {
		return false
	}
	in, ok := rt.find(e)
	return ok && in.rowFlags[in.row]&rowPaused != 0
}

// applyPauses decides which paused entities run in this frame.
func (rt *Runtime) applyPauses() {
	for e, p := range rt.pauses {
		in, _ := rt.find(e)
		flags := in.rowFlags[in.row] &^ rowPaused
		if p.paused && p.steps == 0 {
			flags |= rowPaused
		} else if p.paused && rt.runs(flags) {
			p.steps--
		}
		in.setRowFlags(in.row, flags)
	}
}

// keepForPaused saves an event for the paused entities that would hear it.
func (rt *Runtime) keepForPaused(s *Signal, without rowFlags) {
	for e, p := range rt.pauses {
		in, _ := rt.find(e)
		flags := in.rowFlags[in.row]
		// While the game is paused too, the event waits with everyone's.
		if flags&(rowPaused|without) == rowPaused && rt.runs(flags&^rowPaused) && (s.Target == 0 || s.Target == e) && in.hears(s) && len(p.events) < MaxPausedEvents {
			p.events = append(p.events, *s)
		}
	}
}

// deliverToResumed gives each entity that runs again the events it missed.
func (rt *Runtime) deliverToResumed() {
	var released []Entity
	for e := range rt.pauses {
		if in, _ := rt.find(e); rt.runs(in.rowFlags[in.row]) {
			released = append(released, e)
		}
	}
	slices.Sort(released) // the host's tables keep the order in which ops add to them
	for _, e := range released {
		p := rt.pauses[e]
		for i := range p.events {
			p.events[i].Target = e
			rt.deliver(&p.events[i], 0)
		}
		p.events = p.events[:0]
		if !p.paused {
			delete(rt.pauses, e)
		}
	}
}

// SetRunsWhenPaused overrides what an entity's setup says, until it is reset or gets another setup.
func (rt *Runtime) SetRunsWhenPaused(e Entity, runs bool) {
	if in, ok := rt.find(e); ok {
		in.setRowFlag(rowRunsWhenPaused, runs)
	}
}
