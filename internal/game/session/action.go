package session

import (
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/world"
)

// ActionKind says what an Action does.
type ActionKind uint8

const (
	SetVar        ActionKind = iota // of Entity: the var Name, to Value
	ClearVar                        // of Entity: the var Name
	SendEvent                       // Name, with Value, as if a script sent it in the next frame
	PauseEntity                     // its behavior; physics still moves it
	StepEntity                      // one frame, while it is paused
	ResumeEntity                    //
	RestartEntity                   // its behavior and components, where it stands
	ClearFaults                     // of Entity
	GoToScene                       // Name, which may be the present one
	reload
)

// An Action is something done to a running game from outside, between frames.
// It is the editor's and the debugger's only handle on the world.
type Action struct {
	Kind   ActionKind
	Entity vm.Entity
	Name   string
	Value  graph.Value
	Who    string // the entity's name, which Do fills in

	content *project.Content
	renames vm.Renames
}

func (a Action) apply(w *world.World) {
	switch rt := w.Behaviors(); a.Kind {
	case SetVar:
		rt.SetVar(a.Entity, vm.SymbolOf(a.Name), a.Value)
	case ClearVar:
		rt.ClearVar(a.Entity, vm.SymbolOf(a.Name))
	case PauseEntity:
		rt.Pause(a.Entity)
	case StepEntity:
		rt.Step(a.Entity)
	case ResumeEntity:
		rt.Resume(a.Entity)
	case RestartEntity:
		w.Restart(a.Entity)
	case ClearFaults:
		rt.ClearFaults(a.Entity)
	case GoToScene:
		w.LoadScene(a.Name)
	case reload:
		w.Reload(a.content, a.renames)
	}
}

func isReload(a Action) bool { return a.Kind == reload }

func (a Action) renaming() bool { return len(a.renames.Nodes)+len(a.renames.Vars) > 0 }

// A Breakpoint pauses the entity that reaches it, once that frame has ended.
type Breakpoint struct {
	vm.Breakpoint
	StopsGame bool // the editor is to stop the whole game instead
}

// A Hit is a breakpoint that the last frame reached.
type Hit struct {
	Breakpoint
	By   vm.Entity
	Node *vm.Node // what was entered: the breakpoint's node, or one inside it
}

// Breakpoints lists the breakpoints. The caller must not change it.
func (s *Session) Breakpoints() []Breakpoint { return s.breakpoints }

// SetBreakpoints replaces the breakpoints. They are not part of the timeline,
// though the pauses that they cause are.
func (s *Session) SetBreakpoints(breakpoints []Breakpoint) {
	s.breakpoints = slices.Clone(breakpoints)
	plain := make([]vm.Breakpoint, len(breakpoints))
	for i, b := range breakpoints {
		plain[i] = b.Breakpoint
	}
	s.world.Behaviors().SetBreakpoints(plain)
}

// Hits is the breakpoints that the last Step reached.
func (s *Session) Hits() []Hit { return s.hits }

func (s *Session) stopAtBreakpoints(pauses []Action) []Action {
	s.hits = s.hits[:0]
	for _, hit := range s.world.Behaviors().Hits() {
		b := s.breakpoints[slices.IndexFunc(s.breakpoints, func(b Breakpoint) bool { return b.Breakpoint == hit.Breakpoint })]
		if s.hits = append(s.hits, Hit{b, hit.Entity, hit.Node}); !b.StopsGame {
			pauses = append(pauses, Action{Kind: PauseEntity, Entity: hit.Entity, Who: s.world.Name(hit.Entity)})
		}
	}
	return pauses
}
