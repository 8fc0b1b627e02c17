package interp

import (
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
)

// A Call is one run of a Go user's op, on one lane.
type Call struct {
	batch    *Batch
	lane     Lane
	state    []float64
	noInputs bool // its inputs have not been worked out
}

// Place is the batch and the lane that the call is on.
func (c *Call) Place() (*Batch, Lane) { return c.batch, c.lane }

// State is a copy of the node's state, which is written back after the call.
func (c *Call) State() []float64 { return c.state }

// DropInputs marks a call for which the node's inputs were not worked out.
func (c *Call) DropInputs() { c.noInputs = true }

// HasInputs reports whether the node's inputs can be read.
func (c *Call) HasInputs() bool { return !c.noInputs }

// CallUserCode runs a user's op on one lane. An error, a panic or a number in
// its state that is not finite is a fault, and leaves the state as it was.
func (b *Batch) CallUserCode(i Lane, code func(*Call) error) {
	if b.rt.userCode != nil && b.Node.Op.Is(ops.OneCore) {
		b.rt.userCode.Lock()
		defer b.rt.userCode.Unlock()
	}
	c := &b.call
	*c = Call{batch: b, lane: i, state: c.state[:0]}
	for k := range b.Node.Op.State {
		c.state = append(c.state, b.State(k)[i])
	}
	defer func() {
		if cause := recover(); cause != nil {
			b.Fault(i, fmt.Sprintf("the op panicked: %v%s", cause, panicSite()))
		}
	}()
	err := code(c)
	switch {
	case err != nil:
		b.Fault(i, err.Error())
	case slices.ContainsFunc(c.state, func(x float64) bool { return !geom.Finite(x) }):
		b.Fault(i, "the op's state is not a finite number, so it was not written")
	default:
		for k, x := range c.state {
			b.State(k)[i] = x
		}
	}
}

// panicSite is the line that the op's own function had reached, as the end of
// a message. That function is two calls in from CallUserCode, whose code wraps it.
func panicSite() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	var op, wrapper runtime.Frame
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasSuffix(frame.Function, ".(*Batch).CallUserCode") {
			return fmt.Sprintf(" (at %s:%d)", path.Base(op.File), op.Line)
		}
		op, wrapper = wrapper, frame
	}
	return ""
}
