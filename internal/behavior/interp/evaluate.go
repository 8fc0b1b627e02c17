package interp

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/types"
)

// A larger value is made while the game runs, so that no small file makes a huge program.
const maxFoldedSize = 16 << 10

// An Evaluator runs pure nodes at compile time, with the code that a game would run.
// All of them together have one entity's steps. The zero value is ready to use.
type Evaluator struct{ rt *Runtime }

// Evaluate runs a pure node on constant inputs. It gives false if the node faults.
func (e *Evaluator) Evaluate(n *ir.Node, inputs []types.Value) (outputs []types.Value, ok bool) {
	alone := &ir.Node{ID: n.ID, Op: n.Op, Params: n.Params, Out: n.Out, Shared: true}
	for k, value := range inputs {
		alone.In = append(alone.In, ir.Input{Pin: n.In[k].Pin, Source: ir.Literal, Value: value})
	}
	p := Assemble(ir.New(n.File, []*ir.Node{alone}, nil, nil))
	if e.rt == nil {
		e.rt = New(nil, Options{})
	}
	g := e.rt.newGroup(p)
	b := e.rt.bindRow(instance{g, g.add(0)})
	b.fire(&p.nodes[0], p.nodes[0].block, b.allLanes[:1])
	if len(b.queue.commands) > 0 {
		e.rt.dropCommands()
		return nil, false
	}
	for k, pin := range n.Out {
		v := b.read(p.nodes[0].out[k], 0)
		if !v.Finite() || pin.Type.OnHeap() && e.rt.heap.DeepSize(heap.Handle(v.X)) > maxFoldedSize {
			return nil, false
		}
		outputs = append(outputs, e.rt.Value(pin.Type, v))
	}
	return outputs, true
}
