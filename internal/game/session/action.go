package session

import (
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

// sameVar reports whether two actions both write one var.
func (a Action) sameVar(b Action) bool {
	return a.Kind <= ClearVar && b.Kind <= ClearVar && a.Entity == b.Entity && a.Name == b.Name
}

func (a Action) renaming() bool { return len(a.renames.Nodes)+len(a.renames.Vars) > 0 }
