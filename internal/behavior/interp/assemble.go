package interp

import (
	"math"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

type assembler struct {
	*Program
	heap          heap.Heap
	constantIndex map[[2]uint64]int32 // by the bits of x and y
	noControl     control
}

// Assemble lays out a graph's state, and makes its tasks and instructions.
func Assemble(g *ir.Graph) *Program {
	a := &assembler{constantIndex: map[[2]uint64]int32{}, Program: &Program{
		Graph: g, nodes: make([]node, len(g.Nodes)), columns: flowColumns,
		code:   make([]instruction, 0, len(g.Nodes)),
		events: map[heap.Handle]*listeners{}, cooldowns: map[heap.Handle]int{}, tunableColumn: map[*ir.Input]int{},
		own: ownConstants{ofInput: map[*ir.Input]int32{}, ofFolded: map[*ir.Node]int32{}},
	}}
	if slices.ContainsFunc(g.Nodes, (*ir.Node).IsTask) {
		a.columns = taskColumns
	}
	a.layOutVars()
	for _, n := range g.Nodes {
		a.layOutNode(n)
	}
	a.layOutTasks()
	a.flagBytes = len(a.tasks) + len(a.Vars)
	for i := range a.nodes {
		a.emitBlocks(&a.nodes[i])
		a.addListener(&a.nodes[i])
	}
	a.oneCore = a.tickReaches(ops.OneCore)
	a.metered = a.metered || a.HasDynamicSubtrees()
	a.maxWork = a.estimateWork()
	a.literals = a.heap.Save()
	a.writePatches()
	return a.Program
}

func (p *Program) nodeOf(n *ir.Node) *node { return &p.nodes[n.Index] }

// allocate adds columns to each entity's state, and gives the first.
func (a *assembler) allocate(count int) int {
	a.columns += count
	return a.columns - count
}

// allocateValue adds the columns for one value.
func (a *assembler) allocateValue(t types.Type) operand {
	column := a.allocate(t.Width())
	if t.OnHeap() {
		a.handleColumns = append(a.handleColumns, column)
	}
	return operand{bank: bankState, wide: t.Width() == 2, index: int32(column)}
}

// keep adds the columns for a value that each entity keeps for a node. A reload carries it over.
func (a *assembler) keep(n *node, t types.Type) operand {
	at := a.allocateValue(t)
	n.kept = append(n.kept, keptValue{at, t})
	return at
}

func (a *assembler) register(t types.Type) operand {
	a.registers += t.Width()
	return operand{bank: bankRegisters, wide: t.Width() == 2, index: int32(a.registers - t.Width())}
}

func (a *assembler) constant(t types.Type, value types.Value) operand {
	v := literalNumbers(&a.heap, value)
	key := [2]uint64{math.Float64bits(v.X), math.Float64bits(v.Y)}
	index, ok := a.constantIndex[key]
	if !ok {
		index = int32(len(a.constants))
		a.constants = append(a.constants, v.X, v.Y)
		a.constantIndex[key] = index
	}
	return constantAt(index, t)
}

func constantAt(index int32, t types.Type) operand {
	return operand{bank: bankConstants, wide: t.Width() == 2, index: index}
}

func (a *assembler) layOutVars() {
	a.varColumns.from = int32(a.columns)
	for _, v := range a.Vars {
		at := a.allocateValue(v.Type)
		a.vars = append(a.vars, varLayout{name: heap.HandleOf(v.Name), column: int(at.index), wide: at.wide})
	}
	a.varColumns.to = int32(a.columns)
}

// layOutNode gives a node its state, its registers, and the operands of its literals.
func (a *assembler) layOutNode(from *ir.Node) {
	n := a.nodeOf(from)
	code, _ := from.Op.Code.(Code) // an op that only holds data, such as Service, has none
	*n = node{Node: from, Code: code, task: -1, stateColumn: a.allocate(from.Op.State)}
	n.mayFill = n.Op.Kind == ops.Data && !n.Shared && !n.Reused
	a.Traits |= n.Op.Traits
	operands := make([]operand, 0, len(n.In)+len(n.Params)+len(n.Out))
	for i := range n.In {
		operands = append(operands, a.literalOperand(&n.In[i]))
	}
	for i := range n.Params {
		operands = append(operands, a.literalOperand(&n.Params[i].Input))
	}
	for _, pin := range n.Out {
		if n.Op.Kind == ops.Task { // its outputs hold until it next sets them
			operands = append(operands, a.keep(n, pin.Type))
		} else {
			operands = append(operands, a.register(pin.Type))
		}
	}
	n.in, operands = operands[:len(n.In)], operands[len(n.In):]
	n.params, n.out = operands[:len(n.Params)], operands[len(n.Params):]
	n.results = n.out
	a.layOutFolded(from)
	if len(n.Out) > 0 && !n.Out[0].Type.IsSimple() {
		n.layout = LayoutOf(n.Out[0].Type)
	}
	a.metered = a.metered || n.Op.Is(ops.Metered) && n.Folded == nil
	if slices.ContainsFunc(n.Params, func(p ir.Param) bool { return p.Wired() }) {
		n.Run = withComputedNames(n.Run)
	}
	if n.MayWait {
		a.layOutWaits(n)
	}
	if n.Shared && n.Op.Kind == ops.Data {
		n.sharedIndex = a.shared
		a.shared++
	}
	if n.control == nil {
		n.control = &a.noControl
	}
	if n.control.layOut != nil {
		n.control.layOut(a, n)
	}
}

// literalOperand is where an input's literal is. A wired input gets its operand when it is emitted.
func (a *assembler) literalOperand(in *ir.Input) operand {
	switch {
	case in.Wired():
		return operand{}
	case in.Source != ir.Tunable:
		return a.literalConstant(in)
	}
	at := a.allocateValue(in.Type)
	a.tunableColumn[in] = int(at.index)
	a.tunables = append(a.tunables, tunable{column: int(at.index), wide: at.wide, fallback: literalNumbers(&a.heap, in.Value)})
	return at
}

// tickReaches reports whether the part of a frame that cores share can run an op with a trait.
func (a *assembler) tickReaches(trait ops.Traits) bool {
	found := false
	seen := make([]bool, len(a.Nodes))
	var visit func(n *ir.Node)
	visit = func(n *ir.Node) {
		if n == nil || seen[n.Index] {
			return
		}
		seen[n.Index] = true
		found = found || n.Op.Is(trait)
		for next := range n.Successors() {
			visit(next)
		}
		for in := range n.Inputs() {
			visit(in.From)
		}
	}
	for _, n := range a.Nodes {
		if n.IsTask() || n.Op.Kind == ops.Trigger && (n.Op.On == ops.OnTick || n.Op.On == ops.OnTimer) {
			visit(n)
		}
	}
	return found
}

func (a *assembler) listenersOf(event heap.Handle) *listeners {
	if a.events[event] == nil {
		a.events[event] = &listeners{}
	}
	return a.events[event]
}

// addListener files a trigger under what fires it.
func (a *assembler) addListener(n *node) {
	switch {
	case n.Op.Kind != ops.Trigger:
	case n.Op.On == ops.OnEvent:
		l := a.listenersOf(n.Params[0].Handle)
		l.triggers = append(l.triggers, n.Node)
	default:
		for len(a.triggers) <= int(n.Op.On) {
			a.triggers = append(a.triggers, nil)
		}
		a.triggers[n.Op.On] = append(a.triggers[n.Op.On], n.Node)
	}
}
