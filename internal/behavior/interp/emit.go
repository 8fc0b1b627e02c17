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

// emitBlocks emits the code that begins at n, if any does. The code of any
// other node is inline, in that of its one user.
func (a *assembler) emitBlocks(n *node) {
	if n.task >= 0 {
		a.emitTask(n)
	}
	if n.Shared || n.Op.Kind == ops.Trigger {
		a.emitNode(n)
	}
}

func (a *assembler) emitTask(n *node) {
	results := n.results
	if n.control.ownResults != nil {
		n.results = n.control.ownResults(n)
	}
	n.inputs.from = a.here()
	a.emitInputs(n, true)
	n.tickInputs.from = a.here()
	a.emitInputs(n, false)
	n.inputs.to, n.tickInputs.to = a.here(), a.here()
	n.results = results
	if n.tickInputs.from == n.tickInputs.to {
		a.tasks[n.task].directTick = n.Tick
	}
	if !n.Waits {
		n.flow = a.emitEdges(n, 0)
	}
}

func (a *assembler) emitNode(n *node) {
	n.block.from, n.emitted = a.here(), true
	switch {
	case n.Waits:
		a.emitPorts(instruction{opcode: opControl, node: n, exec: startEdgeTask, label: "start"})
	case n.FormulaMayFault:
		try := a.emit(instruction{opcode: opControl, node: n, exec: catchFormulaFaults, label: "try"})
		a.emitInstantNode(n)
		a.code[try].end = a.here()
	default:
		a.emitInstantNode(n)
	}
	n.block.to = a.here()
}

func (a *assembler) emitInstantNode(n *node) {
	a.emitInputs(n, true)
	a.emitInputs(n, false)
	if n.control.emit != nil {
		n.control.emit(a, n)
		return
	}
	run := a.emit(runInstruction(n))
	if n.Op.Kind == ops.Trigger && n.MayWait {
		begin := a.emit(instruction{opcode: opControl, node: n, exec: beginWaitingFlow, label: "unless busy"})
		a.code[begin].end = a.emitEdges(n, 0).to
	} else {
		a.emitEdges(n, 0)
	}
	a.code[run].end = a.here()
}

// emitPorts emits an instruction, the edges of its node's first port up to its split, and those of the others up to its end.
func (a *assembler) emitPorts(in instruction) {
	at := a.emit(in)
	for port := range in.node.Op.Ports(false) {
		in.node.ports = append(in.node.ports, a.emitEdges(in.node, port))
	}
	a.code[at].split, a.code[at].end = in.node.ports[0].to, a.here()
}

// runInstruction runs a node's code, once its inputs have their operands.
func runInstruction(n *node) instruction {
	in := instruction{opcode: opRun, node: n, untraced: n.Run}
	switch {
	case n.Fused != nil:
		in.untraced = n.Fused.Code.(Code).Run
	case n.FusedInto != nil:
		in.untraced = nil
	case n.Scalar != nil:
		in.scalar = n.Scalar(n.Node)
	}
	if in.scalar != nil {
		in.opcode = opScalar
		in.from, in.with, in.to = n.in[0], n.in[len(n.in)-1], n.out[0]
	}
	return in
}

func (a *assembler) emitEdges(n *node, port int) span {
	code := span{from: a.here()}
	type waitingEdge struct {
		to    *node
		index int
	}
	var mayWait []waitingEdge
	for k := 0; port < len(n.Next) && k < len(n.Next[port]); k++ {
		next := a.nodeOf(n.Next[port][k])
		if next.MayWait && next.Shared {
			a.emit(instruction{opcode: opControl, node: next, exec: noteEdge, label: "note edge", split: int32(len(next.incoming)), end: a.here() + 1})
		}
		a.emitUse(next, opCall)
		if next.MayWait {
			mayWait = append(mayWait, waitingEdge{next, len(next.incoming)})
			next.incoming = append(next.incoming, incomingEdge{from: n, port: port, rest: span{from: a.here()}})
		}
	}
	code.to = a.here()
	for _, e := range mayWait {
		e.to.incoming[e.index].rest.to = code.to
	}
	return code
}

// emitUse emits a node inline, or a call of its block.
func (a *assembler) emitUse(n *node, call opcode) {
	if n.Shared {
		a.emit(instruction{opcode: call, node: n})
	} else {
		a.emitNode(n)
	}
}

// emitInputs emits either what a task reads at its start, or the rest. It leaves out Lazy inputs.
func (a *assembler) emitInputs(n *node, atStart bool) {
	for k := range n.Params {
		if p := &n.Params[k]; p.Wired() && atStart {
			n.params[k] = a.emitInput(&p.Input, n.params[k])
		}
	}
	for k := range n.In {
		if in := &n.In[k]; in.AtStart == atStart && !in.Lazy {
			n.in[k] = a.emitInput(in, n.in[k])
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
		at = a.varOperand(in.Index)
	}
	switch {
	case in.NamesEntity():
		return a.emitConversion(opFind, in, at)
	case in.Scaled():
		return a.emitConversion(opAffine, in, at)
	}
	return at
}

func (a *assembler) varOperand(index int) operand {
	v := &a.vars[index]
	return operand{bank: bankState, wide: v.wide, index: int32(v.column)}
}

// emitProducer emits the node that feeds a wire, and gives the operand of one of its outputs.
func (a *assembler) emitProducer(n *node, output int) operand {
	doneBySibling := n.FusedInto != nil && n.FusedInto.Fused.Fusion.Siblings
	switch {
	case n.Op.Kind != ops.Data || n.Op.Is(ops.Bound) || n.Reused && n.emitted: // its outputs are set by now
	case n.Folded != nil || doneBySibling:
		skip := a.emit(instruction{opcode: opIfTraced})
		a.emitUse(n, opNeed)
		a.code[skip].end = a.here()
	default:
		a.emitUse(n, opNeed)
	}
	if n.Folded != nil {
		return a.foldedConstant(n.Node, output)
	}
	return n.results[output]
}

func (a *assembler) emitConversion(code opcode, in *ir.Input, from operand) operand {
	to := a.register(in.Type)
	a.emit(instruction{opcode: code, input: in, from: from, to: to})
	return to
}
