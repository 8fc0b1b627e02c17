package world

import (
	"cmp"
	"time"
)

// A Phase is a part of the frame that is timed.
type Phase uint8

const (
	ScriptPhase Phase = iota
	BehaviorPhase
	PhysicsPhase
	ContactPhase
	BarrierPhase
	PhaseCount
)

func (p Phase) String() string {
	return [...]string{"scripts", "behaviors", "physics", "contacts", "barrier"}[p]
}

// Metrics are one frame's counters. For the time that each behavior file took, see the runtime's Loads.
type Metrics struct {
	// Commands counts the spawns, despawns, scene changes and sounds that behaviors queued.
	Commands int
	// How far the behavior phase went over its soft and its hard budget.
	OverBudget, CriticalOverBudget time.Duration
	Phases                         [PhaseCount]time.Duration
}

// Metrics returns the last frame's counters.
func (w *World) Metrics() Metrics { return w.metrics }

// Budgets returns the soft and hard budgets, with their defaults filled in.
func (o Options) Budgets() (soft, hard time.Duration) {
	return cmp.Or(o.SoftBudget, 2*time.Millisecond), cmp.Or(o.HardBudget, 8*time.Millisecond)
}

func (m *Metrics) compareWithBudgets(o Options) {
	soft, hard := o.Budgets()
	m.OverBudget = max(0, m.Phases[BehaviorPhase]-soft)
	m.CriticalOverBudget = max(0, m.Phases[BehaviorPhase]-hard)
}

type stopwatch struct{ last time.Time }

// lap returns the time since the last lap.
func (s *stopwatch) lap() time.Duration {
	start := s.last
	s.last = time.Now()
	return s.last.Sub(start)
}
