package interp

import (
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
)

func (a *assembler) here() int32 { return int32(len(a.code)) }

// emit adds an instruction, and gives its address.
func (a *assembler) emit(in instruction) int32 {
	a.code = append(a.code, in)
	return a.here() - 1
}

// emitBlock emits the code that begins at n, if any does. The code of any
// other node is inline, in that of its one user.
func (a *assembler) emitBlock(n *node) {
	switch {
	case n.task >= 0:
		a.emitTask(n)
	case n.Shared || n.Op.Kind == ops.Trigger:
		a.emitNode(n)
	}
}

func (a *assembler) emitTask(n *node) {
	n.block.from = a.here()
	a.emitInputs(n, true)
	n.tickInputs.from = a.here()
	a.emitInputs(n, false)
	n.block.to, n.tickInputs.to = a.here(), a.here()

	n.flow.from = a.here()
	a.emitEdges(n, 0)
	n.flow.to = a.here()
	if n.tickInputs.from == n.tickInputs.to {
		a.tasks[n.task].directTick = n.Tick
	}
}

func (a *assembler) emitNode(n *node) {
	n.block.from = a.here()
	a.emitInputs(n, true)
	a.emitInputs(n, false)
	if n.control.emit != nil {
		n.control.emit(a, n)
	} else {
		run := a.emit(instruction{opcode: opRun, node: n, untraced: untracedCode(n)})
		a.emitEdges(n, 0)
		a.code[run].end = a.here()
	}
	n.block.to = a.here()
}

func untracedCode(n *node) func(*Batch) {
	switch {
	case n.Fused != nil:
		return n.Fused.Code.(Code).Run
	case n.FusedInto != nil:
		return nil
	}
	return n.Run
}

func (a *assembler) emitEdges(n *node, port int) {
	if port < len(n.Next) {
		for _, next := range n.Next[port] {
			a.emitUse(a.nodeOf(next), opCall)
		}
	}
}

// emitUse emits a node inline, or a call of its block.
func (a *assembler) emitUse(n *node, call opcode) {
	if n.Shared {
		a.emit(instruction{opcode: call, node: n})
	} else {
		a.emitNode(n)
	}
}

// emitInputs emits either the inputs that a task reads at its start, or the others.
func (a *assembler) emitInputs(n *node, atStart bool) {
	for k := range n.In {
		if n.In[k].AtStart == atStart {
			n.in[k] = a.emitInput(&n.In[k], n.in[k])
		}
	}
}

// emitInput emits what feeds an input, and gives the operand that then holds its value.
func (a *assembler) emitInput(in *ir.Input, literal operand) operand {
	at := literal
	switch in.Source {
	case ir.Wire:
		at = a.emitProducer(a.nodeOf(in.From), in.Index)
	case ir.FromVar:
		v := &a.vars[in.Index]
		at = operand{bank: bankState, wide: v.wide, index: int32(v.column)}
	}
	switch {
	case in.NamesEntity():
		return a.emitConversion(opFind, in, at)
	case in.Scaled():
		return a.emitConversion(opAffine, in, at)
	}
	return at
}

// emitProducer emits the node that feeds a wire, and gives the operand of one of its outputs.
func (a *assembler) emitProducer(n *node, output int) operand {
	doneBySibling := n.FusedInto != nil && n.FusedInto.Fused.Fusion.Siblings
	switch {
	case n.Op.Kind != ops.Data: // a trigger has set its outputs already
	case n.Folded != nil || doneBySibling:
		skip := a.emit(instruction{opcode: opIfTraced})
		a.emitUse(n, opNeed)
		a.code[skip].end = a.here()
	default:
		a.emitUse(n, opNeed)
	}
	if n.Folded != nil {
		return a.constant(n.Out[output].Type, n.Folded[output])
	}
	return n.out[output]
}

func (a *assembler) emitConversion(code opcode, in *ir.Input, from operand) operand {
	to := a.register(in.Type)
	a.emit(instruction{opcode: code, input: in, from: from, to: to})
	return to
}
