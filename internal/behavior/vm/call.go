package vm

import (
	"fmt"
	"slices"

	"pinwheel/internal/geom"
)

// A Call is one run of a Go user's op, on one lane.
type Call struct {
	batch *Batch
	lane  Lane
	state []float64
}

// Place is the batch and the lane that the call is on.
func (c *Call) Place() (*Batch, Lane) { return c.batch, c.lane }

// State is a copy of the node's words, which is written back after the call.
func (c *Call) State() []float64 { return c.state }

// Guard runs code that we did not write, on one lane. An error, a panic or a
// word that is not finite is a fault, and leaves the words as they were.
func (b *Batch) Guard(i Lane, code func(*Call) error) {
	c := &b.call
	c.batch, c.lane, c.state = b, i, c.state[:0]
	for k := range b.Node.Op.Words {
		c.state = append(c.state, b.Words(k)[i])
	}
	defer func() {
		if cause := recover(); cause != nil {
			b.Fault(i, fmt.Sprintf("the op panicked: %v", cause))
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
