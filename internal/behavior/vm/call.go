package vm

import (
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"pinwheel/internal/geom"
)

// A Call is one run of a Go user's op, on one lane.
type Call struct {
	batch *Batch
	lane  Lane
	state []float64
	stale bool // its inputs have not been worked out
}

// Place is the batch and the lane that the call is on.
func (c *Call) Place() (*Batch, Lane) { return c.batch, c.lane }

// State is a copy of the node's words, which is written back after the call.
func (c *Call) State() []float64 { return c.state }

// DropInputs marks a call for which the node's inputs were not worked out.
func (c *Call) DropInputs() { c.stale = true }

// HasInputs reports whether the node's inputs can be read.
func (c *Call) HasInputs() bool { return !c.stale }

// Guard runs code that we did not write, on one lane. An error, a panic or a
// word that is not finite is a fault, and leaves the words as they were.
func (b *Batch) Guard(i Lane, code func(*Call) error) {
	c := &b.call
	*c = Call{batch: b, lane: i, state: c.state[:0]}
	for k := range b.Node.Op.Words {
		c.state = append(c.state, b.Words(k)[i])
	}
	defer func() {
		if cause := recover(); cause != nil {
			b.Fault(i, fmt.Sprintf("the op panicked: %v%s", cause, panicSite()))
		}
	}()
	if err := code(c); err != nil {
		b.Fault(i, err.Error())
	} else if slices.ContainsFunc(c.state, func(x float64) bool { return !geom.Finite(x) }) {
		b.Fault(i, "the op's state is not a finite number, so it was not written")
	} else {
		for k, x := range c.state {
			b.Words(k)[i] = x
		}
	}
}

// panicSite is the line that the op's own function had reached, as the end of
// a message. That function is two calls in from Guard, whose code wraps it.
func panicSite() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	var op, wrapper runtime.Frame
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); strings.HasSuffix(frame.Function, ".(*Batch).Guard") {
			return fmt.Sprintf(" (at %s:%d)", path.Base(op.File), op.Line)
		}
		op, wrapper = wrapper, frame
	}
	return ""
}
