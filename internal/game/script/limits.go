package script

import (
	"context"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

const (
	maxSource    = 256 << 10 // bytes in a file
	maxNesting   = 200       // blocks and expressions inside each other
	maxLiterals  = 10_000    // different numbers and strings in a file
	maxFields    = 20_000    // in one table constructor
	maxSteps     = 1_000_000 // for one script in one frame
	maxCalls     = 200       // in progress at once
	maxRegisters = 1 << 14
	maxResults   = 2000     // from one call
	maxString    = 64 << 10 // bytes
	maxIndex     = 100_000  // a table allocates every slot below a whole-number key

	maxStateValues = 50_000
	maxEventValues = 1000
	maxImage       = 2 << 20 // bytes

	maxSends         = 1000 // by one script in one frame
	maxSubscriptions = 256
	maxWaiting       = 256
)

// What work costs, in steps. One Lua instruction is one step. Memory is priced
// too, so the budget also bounds what a frame can allocate.
const (
	bytesPerStep = 16
	slotsPerStep = 4
	keyCost      = 8
	tableCost    = 32
	callCost     = 8
	catchCost    = 500
)

// A meter is the context that the interpreter polls before each instruction.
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
	s := m.runner.current
	s.steps--
	if s.steps >= 0 {
		return nil
	}
	m.runner.exhaust()
	return m.closed
}

func (m *meter) Err() error { return errors.New("stopped") }

func (r *Runner) exhaust() {
	if r.current.problem == nil {
		r.current.stop(r.line(), fmt.Sprintf("over the limit of %d steps in one frame; is there an endless loop?", maxSteps))
	}
}

// spend charges the running script for work done in Go.
func (r *Runner) spend(steps int) {
	r.current.steps -= min(steps, maxSteps+1)
	if r.current.steps < 0 {
		r.exhaust()
		r.lua.RaiseError("stopped")
	}
}

// abort stops the running script. Unlike an error, pcall cannot catch it.
func (r *Runner) abort(format string, args ...any) {
	r.current.stop(r.line(), fmt.Sprintf(format, args...))
	r.lua.RaiseError("stopped")
}

// spendText charges for making a string, before it is made.
func (r *Runner) spendText(length int) {
	r.checkLength(length)
	r.spend(length / bytesPerStep)
}

func (r *Runner) checkLength(length int) {
	if length > maxString {
		r.abort("a string is over the limit of %d KiB", maxString>>10)
	}
}

func (r *Runner) spendResults(count int) {
	if count > maxResults {
		r.abort("over the limit of %d values from one call", maxResults)
	}
	r.spend(max(count, 0))
}

// line is where the innermost Lua function has got to.
func (r *Runner) line() int {
	for level := range maxCalls {
		frame, ok := r.lua.GetStack(level)
		if !ok {
			break
		}
		if _, err := r.lua.GetInfo("l", frame, lua.LNil); err == nil && frame.CurrentLine > 0 {
			return frame.CurrentLine
		}
	}
	return r.current.hookLine
}
