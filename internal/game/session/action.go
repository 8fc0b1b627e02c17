package session

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/script"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
)

// ActionKind says what an Action does.
type ActionKind uint8

const (
	SetVar        ActionKind = iota // sets Entity's var Name to Value
	ClearVar                        // unsets Entity's var Name
	SendEvent                       // sends the event Name with Value, as a script would in the next frame
	PauseEntity                     // pauses the behaviors of Entity and its descendants. Physics still moves them
	StepEntity                      // runs a paused Entity for one frame
	ResumeEntity                    // undoes PauseEntity
	RestartEntity                   // resets Entity's behavior and components, but not its position
	ClearFaults                     // clears Entity's faults
	GoToScene                       // loads the scene Name, which may be the present one
	MoveEntity                      // puts Entity at the position Value, at rest
	SetFullscreen                   // sets the game value pinwheel_fullscreen to Value
	reload                          // switches to other content. See Session.Load
)

// An Action is something done to a running game from outside, between frames.
// It is the only way for the editor and the debugger to change the world.
type Action struct {
	Kind   ActionKind
	Entity interp.Entity
	Name   string
	Value  types.Value
	Who    string // the entity's name, which Do fills in

	content *project.Content
	renames interp.Renames
}

func (a Action) apply(w *world.World) {
	switch rt := w.Behaviors(); a.Kind {
	case SetVar:
		rt.SetVar(a.Entity, heap.HandleOf(a.Name), a.Value)
	case ClearVar:
		rt.ClearVar(a.Entity, heap.HandleOf(a.Name))
	case PauseEntity:
		w.PauseEntity(a.Entity)
	case StepEntity:
		w.StepEntity(a.Entity)
	case ResumeEntity:
		w.ResumeEntity(a.Entity)
	case RestartEntity:
		w.Restart(a.Entity)
	case ClearFaults:
		rt.ClearFaults(a.Entity)
	case GoToScene:
		w.LoadScene(a.Name)
	case MoveEntity:
		w.Teleport(a.Entity, geom.V(a.Value.X, a.Value.Y))
	case SetFullscreen:
		w.SetFullscreen(a.Value.X != 0)
	case reload:
		w.Reload(a.content, a.renames)
	}
}

// signal returns the event of a SendEvent.
func (a Action) signal(w *world.World) interp.Signal {
	s := interp.Signal{On: ops.OnEvent, Name: w.Intern(a.Name), Value: script.AsFloat(a.Value)}
	w.Behaviors().SetUntyped(&s, a.Value)
	return s
}

// Valid reports whether an action from outside this process is safe to do.
func (a Action) Valid() bool {
	return a.Kind < reload && a.Value.Type.Valid()
}

func isReload(a Action) bool { return a.Kind == reload }

func (a Action) editsVar() bool { return a.Kind == SetVar || a.Kind == ClearVar }

// sameVar reports whether two actions both write one var.
func (a Action) sameVar(b Action) bool {
	return a.editsVar() && b.editsVar() && a.Entity == b.Entity && a.Name == b.Name
}

func (a Action) hasRenames() bool { return len(a.renames.Nodes)+len(a.renames.Vars) > 0 }
