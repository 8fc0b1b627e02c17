package vm

import (
	"slices"
)

// MaxHeldEvents is how many events are kept for a paused entity.
const MaxHeldEvents = 256

// A hold is the debugger's grip on one entity.
type hold struct {
	paused  bool
	credits int
	events  []Signal
}

// Pause stops an entity's behavior from the next frame on.
func (rt *Runtime) Pause(e Entity) {
	if _, ok := rt.find(e); ok {
		if rt.holds[e] == nil {
			rt.holds[e] = &hold{}
		}
		rt.holds[e].paused = true
	}
}

// Step buys a paused entity one ordinary frame.
func (rt *Runtime) Step(e Entity) {
	if h := rt.holds[e]; h != nil && h.paused {
		h.credits++
	}
}

// Resume ends a pause, and clears any steps left.
func (rt *Runtime) Resume(e Entity) {
	if h := rt.holds[e]; h != nil {
		h.paused, h.credits = false, 0
	}
}

// spendCredits decides which paused entities run in this frame.
func (rt *Runtime) spendCredits() {
	for e, h := range rt.holds {
		in, _ := rt.find(e)
		flags := in.flags[in.row] &^ rowHeld
		if h.paused && h.credits == 0 {
			flags |= rowHeld
		} else if h.paused && rt.runs(flags) {
			h.credits--
		}
		in.setFlags(in.row, flags)
	}
}

func (rt *Runtime) keepForHeld(s *Signal, without rowFlags) {
	for e, h := range rt.holds {
		in, _ := rt.find(e)
		flags := in.flags[in.row]
		// While the game is paused too, the event waits with everyone's.
		if flags&(rowHeld|without) == rowHeld && rt.runs(flags&^rowHeld) && (s.Target == 0 || s.Target == e) && in.hears(s) && len(h.events) < MaxHeldEvents {
			h.events = append(h.events, *s)
		}
	}
}

// deliverHeld gives each entity that runs again the events it missed.
func (rt *Runtime) deliverHeld() {
	var released []Entity
	for e := range rt.holds {
		if in, _ := rt.find(e); rt.runs(in.flags[in.row]) {
			released = append(released, e)
		}
	}
	slices.Sort(released) // the host's tables keep the order in which ops add to them
	for _, e := range released {
		h := rt.holds[e]
		for i := range h.events {
			h.events[i].Target = e
			rt.deliver(&h.events[i], 0)
		}
		if h.events = h.events[:0]; !h.paused {
			delete(rt.holds, e)
		}
	}
}
