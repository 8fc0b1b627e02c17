package world

import (
	"cmp"
	"time"
)

// A Phase is a part of the frame.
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

// Metrics are one frame's counters. The time by behavior file is the runtime's Loads.
type Metrics struct {
	// Commands counts the spawns, despawns, scene changes and sounds that behaviors queued.
	Commands int
	// How far the behavior phase went over its soft and its hard budget.
	OverBudget, CriticalOverBudget time.Duration
	Phases                         [PhaseCount]time.Duration
}

// Metrics is the last frame's counters.
func (w *World) Metrics() Metrics { return w.metrics }

// Budgets is the time that the behavior phase may take before it is reported.
func (o Options) Budgets() (soft, hard time.Duration) {
	return cmp.Or(o.SoftBudget, 2*time.Millisecond), cmp.Or(o.HardBudget, 8*time.Millisecond)
}

func (m *Metrics) judge(o Options) {
	soft, hard := o.Budgets()
	m.OverBudget = max(0, m.Phases[BehaviorPhase]-soft)
	m.CriticalOverBudget = max(0, m.Phases[BehaviorPhase]-hard)
}

type stopwatch struct{ last time.Time }

func (s *stopwatch) lap() time.Duration {
	start := s.last
	s.last = time.Now()
	return s.last.Sub(start)
}
