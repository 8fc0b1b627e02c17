package interp

import (
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// These are the parts of formulas that decide for themselves when their inputs are worked out.

func lazy(name string) ops.Pin { return ops.Pin{Name: name, Lazy: true} }

// choiceOp declares an op that gives one of two inputs, by its first, and works out only that one.
func choiceOp(name string, in ops.Pins, then, otherwise int) ops.Op {
	exec := func(b *Batch, in *instruction, pc int32, sel []Lane) {
		n := in.node
		yes, no := b.split(b.lanes(n.in[0]), sel)
		b.run(pc, in.split, yes)
		b.copyLanes(n.out[0], n.in[then], yes)
		b.run(in.split, in.end, no)
		b.copyLanes(n.out[0], n.in[otherwise], no)
		b.traceFinished(n, sel)
	}
	emitSide := func(a *assembler, n *node, k int) {
		if in := &n.In[k]; in.Lazy {
			// A part that only this input uses can put its value where it is wanted.
			if in.Source == ir.Wire && in.From.Reader != nil && !in.From.Reused && !in.From.Op.Is(ops.Bound) {
				part := a.nodeOf(in.From)
				part.out[in.Index] = n.out[0]
				part.mayFill = n.mayFill && k == then // The second side must not overwrite the first.
			}
			n.in[k] = a.emitInput(in, n.in[k])
		}
	}
	return ops.Op{Name: name, Kind: ops.Data, Traits: ops.Pure | ops.Hidden, In: in, Code: Code{control: &control{emit: func(a *assembler, n *node) {
		at := a.emit(instruction{opcode: opControl, node: n, exec: exec})
		emitSide(a, n, then)
		a.code[at].split = a.here()
		emitSide(a, n, otherwise)
		a.code[at].end = a.here()
	}}}}
}

func lazyOps() []ops.Op {
	return []ops.Op{
		choiceOp("#choose", ops.Pins{ops.Bool("cond"), lazy("then"), lazy("else")}, 1, 2),
		choiceOp("#and", ops.Pins{ops.Bool("a"), lazy("b")}, 1, 0),
		choiceOp("#or", ops.Pins{ops.Bool("a"), lazy("b")}, 0, 1),
		{Name: "#parameter", Kind: ops.Data, Traits: ops.Pure | ops.Hidden | ops.Bound},
	}
}

func (b *Batch) copyLanes(to, from operand, sel []Lane) {
	if to == from {
		return
	}
	toX, x := b.lanes(to), b.lanes(from)
	for _, i := range sel {
		toX[i] = x[i]
	}
	if to.wide {
		toY, y := b.lanes(to.y()), b.lanes(from.y())
		for _, i := range sel {
			toY[i] = y[i]
		}
	}
}

// The inputs of a Lambda's op.
const (
	lambdaList = iota
	lambdaParameter
	lambdaBody
)

// A Lambda is a function of formulas that works out an expression for each item of a list.
type Lambda struct {
	// Stops, if set, reports whether the expression's value makes the other items needless.
	Stops func(value float64) bool
	// Finish sets the output on one lane, given the list and the expression's values.
	Finish func(b *Batch, i Lane, items, values []float64)
}

// Op declares the hidden op of a Lambda.
func (l Lambda) Op(name string) ops.Op {
	return ops.Op{
		Name: name, Kind: ops.Data, Traits: ops.Pure | ops.Hidden | ops.Metered | ops.MayFault,
		In: ops.Pins{{Name: "list"}, lazy("parameter"), lazy("body")},
		Code: Code{control: &control{emit: func(a *assembler, n *node) {
			at := a.emit(instruction{opcode: opControl, node: n, exec: l.exec})
			for _, k := range []int{lambdaParameter, lambdaBody} {
				n.in[k] = a.emitInput(&n.In[k], n.in[k])
			}
			a.code[at].end = a.here()
		}}},
	}
}

// lambdaScratch is the room that one Lambda needs while it runs.
type lambdaScratch struct{ items, values [batchSize][]float64 }

// exec runs the body once for each index, on the lanes whose lists are that long.
func (l Lambda) exec(b *Batch, in *instruction, pc int32, sel []Lane) {
	n := in.node
	if b.lambdaDepth == len(b.lambdas) {
		b.lambdas = append(b.lambdas, &lambdaScratch{})
	}
	s := b.lambdas[b.lambdaDepth]
	b.lambdaDepth++
	b.beginLoop()
	parameter, body := n.in[lambdaParameter], n.in[lambdaBody]
	width := n.In[lambdaParameter].Type.Width()
	itemX, itemY, valueX, valueY := b.lanes(parameter), b.lanes(parameter.lastColumn()), b.lanes(body), b.lanes(body.lastColumn())

	b.setNode(n)
	active := b.pushSelection()[:0]
	for _, i := range sel {
		s.items[i], s.values[i] = b.Tuple(lambdaList, i), s.values[i][:0]
		steps := len(s.items[i]) / width
		if l.Stops != nil {
			steps = 0 // they are charged one by one
		}
		allowed := b.Charge(i, steps)
		if allowed && len(s.items[i]) >= width {
			active = append(active, i)
		}
	}
	for offset := 0; len(active) > 0; {
		for _, i := range active {
			itemX[i], itemY[i] = s.items[i][offset], s.items[i][offset+width-1]
		}
		if b.traced {
			b.traceRun(b.group.program.nodeOf(n.In[lambdaParameter].From), active)
		}
		b.run(pc, in.end, active)
		b.chargeLoopBodies()
		offset += width
		mustAsk := l.Stops != nil || b.rt.budget.stepWork > maxStepWork
		next := active[:0]
		for _, i := range active {
			if b.exits[i] != noExit {
				continue
			}
			s.values[i] = append(s.values[i], valueX[i])
			if body.wide {
				s.values[i] = append(s.values[i], valueY[i])
			}
			goesOn := offset+width <= len(s.items[i])
			if goesOn && mustAsk {
				goesOn = l.mayGoOn(b, n, i, valueX[i])
			}
			if goesOn {
				next = append(next, i)
			}
		}
		active = next
	}

	b.endLoop()
	b.setNode(n)
	for _, i := range sel {
		if b.exits[i] == noExit {
			l.Finish(b, i, s.items[i], s.values[i])
		}
		s.items[i] = nil
		if cap(s.values[i]) > types.MaxItems/batchSize { // so that a batch keeps little memory
			s.values[i] = nil
		}
	}
	b.lambdaDepth--
	b.traceFinished(n, sel)
}

func (l Lambda) mayGoOn(b *Batch, n *node, i Lane, value float64) bool {
	if l.Stops != nil && l.Stops(value) {
		return false
	}
	b.setNode(n)
	return b.Charge(i, 1)
}
