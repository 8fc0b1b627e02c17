package vm

import (
	"math"

	"pinwheel/internal/behavior/graph"
)

// An operand is a column of one of a batch's banks. A vec2's y is the next one.
type operand struct {
	bank  uint8
	index int32
}

const (
	bankConstants = iota
	bankRegisters
	bankState
)

func (o operand) next() operand { return operand{o.bank, o.index + 1} }

type opcode uint8

const (
	opRun    opcode = iota // run node's code; lanes that it holds skip to end
	opIf                   // run up to split where node's input holds, and from there to end elsewhere
	opCall                 // run node's block: several edges lead to it
	opNeed                 // run a shared data node's block, on the lanes that lack it in this firing
	opAffine               // to = from × scale + offset
	opFind                 // to = the entity that from names
)

type instruction struct {
	opcode     opcode
	split, end int32
	node       *Node
	run        func(*Batch)
	unwatched  func(*Batch) // run, or fused code, or nil if a later instruction's fused code does the work
	input      *Input       // for opAffine
	from, to   operand
}

type assembler struct {
	*Program
	constantAt map[[2]uint64]int32
}

// Assemble lays out g's state and makes its instructions and tasks. It takes
// over g's nodes.
func Assemble(g Graph) *Program {
	a := assembler{constantAt: map[[2]uint64]int32{}, Program: &Program{
		Graph: g, byID: make(map[string]*Node, len(g.Nodes)), varByName: map[Symbol]int{},
		events: map[Symbol]*listeners{}, cooldowns: map[Symbol]int{}, columns: flowColumns,
	}}
	if g.Root != nil {
		a.columns = rootColumns
	}
	a.varColumns.from = int32(a.columns)
	for i := range a.Vars {
		v := &a.Vars[i]
		v.symbol, v.column = SymbolOf(v.Name), a.allot(v.Type.Width())
		a.varByName[v.symbol] = i
	}
	a.varColumns.to = int32(a.columns)
	for i, n := range a.Nodes {
		n.index, n.task, a.byID[n.ID] = i, -1, n
		a.place(n)
	}
	if g.Root != nil {
		a.plant(g.Root)
	}
	a.bytes = len(a.tasks) + len(a.Vars)
	a.findShared()
	for _, n := range a.Nodes {
		a.emitBlock(n)
		a.listen(n)
	}
	a.oneCore = a.ticksReach(OneCore)
	return a.Program
}

// ticksReach reports whether the part of a frame that cores share can run an op with a trait.
func (a *assembler) ticksReach(trait Traits) (found bool) {
	seen := make([]bool, len(a.Nodes))
	var visit func(n *Node)
	visit = func(n *Node) {
		if n == nil || seen[n.index] {
			return
		}
		seen[n.index], found = true, found || n.Op.Traits&trait != 0
		n.eachNext(visit)
		for _, in := range n.In {
			visit(in.From)
		}
	}
	for _, n := range a.Nodes {
		if n.task >= 0 || n.Op.Kind == Trigger && (n.Op.On == OnTick || n.Op.On == OnTimer) {
			visit(n)
		}
	}
	return found
}

func (a *assembler) allot(columns int) int {
	a.columns += columns
	return a.columns - columns
}

func (a *assembler) register(t graph.Type) operand {
	a.registers += t.Width()
	return operand{bankRegisters, int32(a.registers - t.Width())}
}

// numbers is a literal as the machine holds it. An entity is its name's symbol.
func numbers(v graph.Value) (x, y float64) {
	if v.Text != "" {
		return float64(SymbolOf(v.Text)), 0
	}
	return v.X, v.Y
}

func (a *assembler) constant(v graph.Value) operand {
	x, y := numbers(v)
	key := [2]uint64{math.Float64bits(x), math.Float64bits(y)}
	index, ok := a.constantAt[key]
	if !ok {
		index = int32(len(a.constants))
		a.constants, a.constantAt[key] = append(a.constants, x, y), index
	}
	return operand{bankConstants, index}
}

// place gives a node its words, its registers, and the operands of its literals.
func (a *assembler) place(n *Node) {
	a.Traits |= n.Op.Traits
	n.word, n.sampled = a.allot(n.Op.Words), a.samples
	a.samples += 2 * (len(n.In) + len(n.Out))
	for _, pin := range n.Out {
		n.out = append(n.out, a.register(pin.Type))
	}
	for i := range n.In {
		a.placeLiteral(&n.In[i])
	}
	for i := range n.Params {
		p := &n.Params[i]
		p.Symbol = SymbolOf(p.Value.Text)
		a.placeLiteral(&p.Input)
		if _, known := a.cooldowns[p.Symbol]; p.Names == NamesCooldown && !known {
			a.cooldowns[p.Symbol] = a.allot(1)
		}
	}
	if n.Op.builtin == dynamicSubtree {
		a.dynamic = append(a.dynamic, n)
	}
	if n.Op.builtin == machine && a.causeColumn == 0 {
		a.causeColumn = a.allot(causeColumns)
	}
}

func (a *assembler) placeLiteral(in *Input) {
	if in.Value.Text != "" {
		a.texts = append(a.texts, in.Value.Text)
	}
	if in.Source == Tunable {
		in.column = a.allot(in.Type.Width())
		in.operand, a.tunables = operand{bankState, int32(in.column)}, append(a.tunables, in)
	} else {
		in.operand = a.constant(in.Value)
	}
}

// findShared marks the nodes that cannot be inline: those that several edges
// lead to, and data nodes that one firing may ask for more than once.
func (a *assembler) findShared() {
	uses := make([]int, len(a.Nodes))
	repeats := make([]bool, len(a.Nodes))
	var repeat func(n *Node)
	repeat = func(n *Node) {
		if !repeats[n.index] {
			repeats[n.index] = true
			n.eachNext(repeat)
		}
	}
	for _, n := range a.Nodes {
		n.eachNext(func(next *Node) {
			if uses[next.index]++; uses[next.index] > 1 {
				next.shared = true
				repeat(next)
			}
		})
	}
	for _, n := range a.Nodes {
		for _, in := range n.In {
			if in.Source != Wire || in.From.Op.Kind != Data || in.From.shared {
				continue
			}
			if uses[in.From.index]++; uses[in.From.index] > 1 || repeats[n.index] {
				in.From.shared, in.From.need = true, a.needs
				a.needs++
			}
		}
	}
}

func (n *Node) eachNext(visit func(*Node)) {
	for _, port := range n.Next {
		for _, next := range port {
			visit(next)
		}
	}
}

func (a *assembler) here() int32 { return int32(len(a.code)) }

// emitBlock emits the code that begins at n, if any does.
func (a *assembler) emitBlock(n *Node) {
	switch {
	case n.task >= 0:
		n.code.from = a.here()
		a.emitInputs(n, true)
		n.ticks.from = a.here()
		a.emitInputs(n, false)
		n.code.to, n.ticks.to, n.flow.from = a.here(), a.here(), a.here()
		a.emitEdges(n.Next[0])
		n.flow.to = a.here()
		if n.ticks.from == n.ticks.to {
			a.tasks[n.task].bareTick = n.Op.Tick
		}
	case n.shared || n.Op.Kind == Trigger:
		a.emitNode(n)
	}
}

func (a *assembler) emitNode(n *Node) {
	n.code.from = a.here()
	a.emitInputs(n, true)
	a.emitInputs(n, false)
	at := a.here()
	a.code = append(a.code, instruction{opcode: opRun, node: n, run: n.Op.Run, unwatched: n.Op.Run})
	a.fuse(n, at)
	if n.Op.builtin == branch {
		a.code[at].opcode = opIf
	}
	a.emitEdges(n.Next[0])
	a.code[at].split = a.here()
	a.emitEdges(n.Next[1])
	a.code[at].end, n.code.to = a.here(), a.here()
}

func (a *assembler) emitEdges(targets []*Node) {
	for _, next := range targets {
		a.emitUse(next, opCall)
	}
}

func (a *assembler) emitUse(n *Node, call opcode) {
	if n.shared {
		a.code = append(a.code, instruction{opcode: call, node: n})
	} else {
		a.emitNode(n)
	}
}

func (a *assembler) emitInputs(n *Node, atStart bool) {
	for i := range n.In {
		in := &n.In[i]
		if in.AtStart != atStart {
			continue
		}
		switch in.Source {
		case Wire:
			if in.From.Op.Kind == Data && !in.From.paired {
				a.emitUse(in.From, opNeed)
				a.pair(in, n.In[i+1:])
			}
			in.operand = in.From.out[in.Index]
		case FromVar:
			in.operand = operand{bankState, int32(a.Vars[in.Index].column)}
		}
		if in.namesEntity() {
			a.emitConversion(opFind, in)
		} else if in.Source >= Wire && (in.Scale != 1 || in.Offset != 0) {
			a.emitConversion(opAffine, in)
		}
	}
}

// pair lets the data node just emitted also do the work of one that a later input needs.
func (a *assembler) pair(in *Input, later []Input) {
	first := in.From
	for _, other := range later {
		second := other.From
		if first.Op.Pair == nil || first.shared || other.Source != Wire || other.AtStart != in.AtStart || second.Op != first.Op || second.shared || second.paired {
			continue
		}
		x, y := &first.In[0], &second.In[0]
		same := x.Source >= Wire && x.Source == y.Source && x.From == y.From && x.Index == y.Index && x.Scale == y.Scale && x.Offset == y.Offset
		if both := first.Op.Pair(first, second); same && both != nil {
			last := &a.code[len(a.code)-1]
			last.run, last.unwatched, first.twin, second.paired, y.operand = both, both, second, true, x.operand
			return
		}
	}
}

// fuse lets the instruction at an index also do the work of the node that feeds it.
func (a *assembler) fuse(n *Node, at int32) {
	if n.Op.Fuse == nil {
		return
	}
	in := &n.In[0]
	if in.Source != Wire || in.Scale != 1 || in.Offset != 0 || in.From.Op.Traits&Pure == 0 || in.From.shared {
		return
	}
	if both := n.Op.Fuse(n, in.From); both != nil {
		a.code[in.From.code.to-1].unwatched, a.code[at].unwatched = nil, both
	}
}

// namesEntity reports whether the input is looked up in the scene by name.
func (in *Input) namesEntity() bool {
	return in.Type == graph.Entity && (in.Source == Tunable || in.Value.Text != "")
}

func (a *assembler) emitConversion(code opcode, in *Input) {
	to := a.register(in.Type)
	a.code = append(a.code, instruction{opcode: code, input: in, from: in.operand, to: to})
	in.operand = to
}

// listen files a trigger or an event transition under what fires it.
func (a *assembler) listen(n *Node) {
	of := func(event Symbol) *listeners {
		if a.events[event] == nil {
			a.events[event] = &listeners{}
		}
		return a.events[event]
	}
	switch {
	case n.Op.Kind == Trigger && n.Op.On == OnEvent:
		l := of(n.Params[0].Symbol)
		l.triggers = append(l.triggers, n)
	case n.Op.Kind == Trigger:
		a.triggers[n.Op.On] = append(a.triggers[n.Op.On], n)
	case n.Op.Kind == Transition && n.Params[paramOn].Choice == onEvent:
		l := of(n.Params[paramEvent].Symbol)
		l.transitions = append(l.transitions, n)
	}
}
