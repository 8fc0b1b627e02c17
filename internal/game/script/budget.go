package script

import (
	"context"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// What work costs, in steps. One Lua instruction is one step. Memory is charged
// too, so the budget also bounds what a frame can allocate.
const (
	bytesPerStep  = 16 // to copy, compare or hash
	valuesPerStep = 4  // to skip or move
	digitCost     = 2  // to convert one, to or from text
	keyCost       = 8
	callCost      = 8
	closureCost   = 4
	tableCost     = 32
	catchCost     = 500 // the interpreter makes a traceback
)

// resetBudget starts a frame. Half of the frame's budget is divided equally
// into a reserve for each script. The other half is a pool, from which a script
// takes what it needs beyond its reserve. So runaway scripts can empty the
// pool, but cannot stop a script that stays within its reserve.
func (r *Runner) resetBudget() {
	r.pool = maxFrameSteps / 2
	reserve := maxFrameSteps / 2 / len(r.frame)
	for _, s := range r.frame {
		s.steps, s.reserve = maxSteps, reserve
	}
}

// available returns how many steps a script may still take in this frame.
func (r *Runner) available(s *script) int { return min(s.steps, s.reserve+r.pool) }

// withdraw takes steps from a script's reserve and then from the pool, and
// reports whether there were enough.
func (r *Runner) withdraw(s *script, steps int) bool {
	fromReserve := min(steps, s.reserve)
	fromPool := min(steps-fromReserve, r.pool)
	s.reserve -= fromReserve
	r.pool -= fromPool
	return fromReserve+fromPool == steps
}

// spendOutsideHook charges the shared budget for work that the runner does for
// a script, such as serializing its state. It stops the script if that runs out.
func (r *Runner) spendOutsideHook(s *script, steps int) {
	enough := r.withdraw(s, steps)
	if !enough {
		r.stopOverSharedBudget(s, s.hookLine)
	}
}

func (r *Runner) stopOverSharedBudget(s *script, line int) {
	r.stop(s, line, fmt.Sprintf("all scripts together are over the limit of %d steps in one frame, and this one took more than its share; is there an endless loop?", maxFrameSteps))
}

// stopOverBudget stops the running script, unless it has been stopped already.
func (r *Runner) stopOverBudget() {
	switch s := r.current; {
	case s.problem != nil:
	case r.available(s) < s.steps:
		r.stopOverSharedBudget(s, r.line())
	default:
		r.stop(s, r.line(), fmt.Sprintf("over the limit of %d steps in one frame; is there an endless loop?", maxSteps))
	}
}

// take deducts steps from the running hook, and reports whether it may go on.
func (r *Runner) take(steps int) bool {
	r.stepsLeft -= steps
	return r.stepsLeft >= 0 && r.current.problem == nil
}

// spend charges the running hook for work done in Go. If too few steps are
// left, it stops the script and does not return.
func (r *Runner) spend(steps int) {
	enough := r.take(min(steps, maxSteps+1))
	if !enough {
		r.stopOverBudget()
		r.lua.RaiseError("stopped")
	}
}

// spendString charges for making a string, before it is made.
func (r *Runner) spendString(length int) {
	r.checkLength(length)
	r.spend(length / bytesPerStep)
}

// spendReading charges for comparing or hashing a value, which is free unless it is a string.
func (r *Runner) spendReading(v lua.LValue) {
	if s, ok := v.(lua.LString); ok {
		r.spend(len(s) / bytesPerStep)
	}
}

// spendResults charges for returning that many values.
func (r *Runner) spendResults(count int) {
	if count > maxResults {
		r.abort("over the limit of %d values from one call", maxResults)
	}
	r.spend(max(count, 0))
}

// A meter counts instructions. It poses as the interpreter's context, whose
// Done method is called before each one.
type meter struct {
	context.Context
	runner *Runner
	closed chan struct{}
}

func newMeter(r *Runner) *meter {
	m := &meter{Context: context.Background(), runner: r, closed: make(chan struct{})}
	close(m.closed)
	return m
}

func (m *meter) Done() <-chan struct{} {
	enough := m.runner.take(1)
	if enough {
		return nil
	}
	m.runner.stopOverBudget()
	return m.closed
}

func (m *meter) Err() error { return errors.New("stopped") }
