package session

import (
	"slices"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
)

// A Breakpoint pauses the entity that reaches it, once that frame has ended.
type Breakpoint struct {
	debug.Breakpoint
	StopsGame bool // tells the editor to pause the whole game instead
	// Who, if set, is the name under which the scene placed Entity. The breakpoint then follows it through restarts.
	Who string
}

// A Hit is a breakpoint that the last frame reached.
type Hit struct {
	Breakpoint
	By   interp.Entity
	Node *ir.Node // what was entered: the breakpoint's node, or one inside it
}

// Breakpoints lists the breakpoints. The caller must not change it.
func (s *Session) Breakpoints() []Breakpoint { return s.breakpoints }

// SetBreakpoints replaces the breakpoints. They are not part of the timeline,
// though the pauses that they cause are.
func (s *Session) SetBreakpoints(breakpoints []Breakpoint) {
	s.request(Update{Kind: UpdateBreakpoints, Breakpoints: breakpoints})
}

func (s *Session) setBreakpoints(breakpoints []Breakpoint) {
	s.breakpoints = slices.Clone(breakpoints)
	plain := make([]debug.Breakpoint, len(breakpoints))
	for i, b := range breakpoints {
		plain[i] = b.Breakpoint
	}
	s.world.Debugger().SetBreakpoints(plain)
}

// Hits lists the breakpoints that the last Step reached.
func (s *Session) Hits() []Hit { return s.hits }

// handleHits records the frame's hits, and appends an action that pauses each entity that was stopped.
func (s *Session) handleHits(pauses []Action) []Action {
	s.hits = s.hits[:0]
	for _, hit := range s.world.Debugger().Hits() {
		b := s.breakpoints[slices.IndexFunc(s.breakpoints, func(b Breakpoint) bool { return b.Breakpoint == hit.Breakpoint })]
		s.hits = append(s.hits, Hit{b, hit.Entity, hit.Node})
		if !b.StopsGame && !s.IsReplica() { // A replica is told of its original's pauses.
			pauses = append(pauses, Action{Kind: PauseEntity, Entity: hit.Entity, Who: s.world.Name(hit.Entity)})
		}
	}
	return pauses
}

// followBreakpoints updates the ids of entities that a breakpoint names through Who.
func (s *Session) followBreakpoints() {
	moved := false
	for i := range s.breakpoints {
		if b := &s.breakpoints[i]; b.Who != "" {
			if e := s.world.Find(heap.HandleOf(b.Who)); e != 0 && e != b.Entity {
				b.Entity, moved = e, true
			}
		}
	}
	if moved {
		s.setBreakpoints(s.breakpoints)
	}
}

func (s *Session) renameBreakpoints(renames interp.Renames) {
	for i, b := range s.breakpoints {
		if to, renamed := renames.Nodes[b.Node]; renamed && b.File == renames.File {
			s.breakpoints[i].Node = to
			s.setBreakpoints(s.breakpoints)
		}
	}
}
