package world

import "pinwheel/internal/behavior/interp"

// The systems that an auditor hears of. Any other is named after its component.
const (
	SystemFrame     = "the game"  // whatever in a frame has no other author
	SystemBehaviors = "behaviors" // a phase in which flows run
	SystemPhysics   = "physics"
	SystemParent    = "its parent"
	SystemHitbox    = "hitbox"           // of the author's entity
	SystemControl   = "button or slider" // which is the author's entity
	SystemScene     = "the scene's loading"
)

// SetAuditor makes the world tell an auditor who is at work. The world must have one core.
func (w *World) SetAuditor(a interp.Auditor) {
	w.rt.SetAuditor(a)
	w.scripts.SetAuditor(a)
}

// enterSystem tells the auditor, if there is one, that a system starts work. The entity may be 0.
func (w *World) enterSystem(name string, e interp.Entity) {
	if a := w.rt.Auditor(); a != nil {
		a.Enter(interp.Author{System: name, Entity: e})
	}
}

// leaveSystem ends what enterSystem began.
func (w *World) leaveSystem() {
	if a := w.rt.Auditor(); a != nil {
		a.Leave()
	}
}

// systemName is what an auditor calls a component's system.
func systemName(component string, s schedule) string {
	if s == inPhysics {
		return SystemPhysics
	}
	return "the " + component + " component"
}

// audited returns work that tells an auditor whose command it is.
func audited(a interp.Auditor, author interp.Author, work func()) func() {
	author.Deferred = true
	return func() {
		a.Enter(author)
		work()
		a.Leave()
	}
}
