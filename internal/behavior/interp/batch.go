package interp

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
	"pinwheel/internal/simd"
)

const batchSize = 256

// A Lane is an entity's place in a batch. Any Lane indexes any Lanes, so the
// loops of ops need no bounds checks.
type Lane = uint8

// Lanes is one number for each lane. Only the selected lanes may be touched:
// the others can belong to another column, or another core.
type Lanes = [batchSize]float64

// A Batch is what an op's code sees: one node, over some entities that share a program.
type Batch struct {
	Sel    []Lane // the lanes to run on, ascending
	Node   *ir.Node
	Signal Signal // what fired the trigger
	Host   Host
	Core   int // which of the runtime's cores this is, for scratch space

	node     *node // Node's
	rt       *Runtime
	group    *group
	firstRow int // the row of lane 0
	entities []Entity
	banks    [4]bank // three are used; the fourth lets lanes mask an index instead of checking it
	queue    *queue
	meter    *meter

	marks     [batchSize]Status // Resting unless the op blocked or skipped the lane
	marked    bool
	exits     [batchSize]exit
	exitCount int

	registers      []float64
	evaluated      []evaluatedLanes // for each Shared data node
	firing         uint64
	firingSize     int
	firingDepth    int
	selections     []*[batchSize]Lane // a stack
	selectionCount int
	allLanes       [batchSize]Lane // 0, 1, 2, ...
	runningLanes   [batchSize]Lane

	tracers   [batchSize]Tracer
	traced    bool // some lane has a tracer
	pinValues []geom.Vec2

	lastTuple   lastTuple
	scratch     []float64
	lambdas     []*lambdaScratch // a stack
	lambdaDepth int
	namedNodes  map[namedNodeKey]*ir.Node

	call   Call
	walker walker
	nested *Batch // for the instances that DynamicSubtree runs
}

// A bank is a set of columns, each stride numbers after the last.
type bank struct {
	numbers []float64
	stride  int
}

func newBatch(rt *Runtime, q *queue, m *meter, core int) *Batch {
	b := &Batch{rt: rt, Host: rt.host, Core: core, queue: q, meter: m}
	b.walker.Batch = b
	for i := range b.allLanes {
		b.allLanes[i] = Lane(i)
	}
	return b
}

// bind points the batch at count rows of a group.
func (b *Batch) bind(g *group, firstRow, count int) {
	stride := g.laneStride()
	if size := g.program.registers*stride + batchSize; len(b.registers) < size {
		b.registers = make([]float64, size)
	}
	if len(b.evaluated) < g.program.shared {
		b.evaluated = make([]evaluatedLanes, g.program.shared)
	}
	b.group, b.firstRow, b.entities = g, firstRow, g.entities[firstRow:firstRow+count]
	b.banks[bankConstants], b.banks[bankRegisters] = bank{g.constants, stride}, bank{b.registers, stride}
	b.banks[bankState] = bank{g.cells[firstRow:], g.stride}
	if b.traced {
		b.traced = false
		clear(b.tracers[:])
	}
	if g.flaggedRows == 0 {
		return
	}
	for i, flags := range g.rowFlags[firstRow : firstRow+count] {
		if flags&rowTraced != 0 {
			b.tracers[i] = b.rt.observer.Tracer(b.entities[i])
			b.traced = true
		}
	}
}

func (b *Batch) setNode(n *node) { b.node, b.Node = n, n.Node }

func (b *Batch) lanes(o operand) *Lanes {
	// Every op calls this for each pin. The mask and the full slice each save a bounds check.
	bank := &b.banks[o.bank&3]
	first := int(o.index) * bank.stride
	return (*Lanes)(bank.numbers[first : first+batchSize : first+batchSize])
}

// at is one lane of an operand.
func (b *Batch) at(o operand, i Lane) *float64 {
	bank := &b.banks[o.bank&3]
	return &bank.numbers[int(o.index)*bank.stride+int(i)]
}

func (b *Batch) column(index int) *Lanes {
	return b.lanes(operand{bank: bankState, index: int32(index)})
}

func (b *Batch) instance(i Lane) instance { return instance{b.group, b.firstRow + int(i)} }

func (b *Batch) read(o operand, i Lane) geom.Vec2 {
	if o.wide {
		return geom.V(b.lanes(o)[i], b.lanes(o.y())[i])
	}
	return geom.V(b.lanes(o)[i], 0)
}

// Selection is Sel for a vector loop. A data node's outputs are read only once, and only on
// the selected lanes, unless it has several users. So the loop may fill in the other lanes.
func (b *Batch) Selection() simd.Selection {
	return simd.Selection{Lanes: b.Sel, MayFill: b.node.mayFill}
}

// In is the node's kth input.
func (b *Batch) In(k int) *Lanes { return b.lanes(b.node.in[k]) }

// InXY is the node's kth input, a vec2.
func (b *Batch) InXY(k int) (x, y *Lanes) {
	o := b.node.in[k]
	return b.lanes(o), b.lanes(o.y())
}

// Vec is the kth input on one lane. Y is 0 unless it is a vec2.
func (b *Batch) Vec(k int, i Lane) geom.Vec2 { return b.read(b.node.in[k], i) }

// Out is the node's kth output.
func (b *Batch) Out(k int) *Lanes { return b.lanes(b.node.out[k]) }

// OutXY is the node's kth output, a vec2.
func (b *Batch) OutXY(k int) (x, y *Lanes) {
	o := b.node.out[k]
	return b.lanes(o), b.lanes(o.y())
}

// Put sets the kth output on one lane. Y counts only for a vec2.
func (b *Batch) Put(k int, i Lane, v geom.Vec2) { b.write(b.node.out[k], i, v) }

func (b *Batch) write(o operand, i Lane, v geom.Vec2) {
	b.lanes(o)[i] = v.X
	if o.wide {
		b.lanes(o.y())[i] = v.Y
	}
}

// CopyInput sets the first output to the kth input, on every selected lane.
func (b *Batch) CopyInput(k int) { b.copyLanes(b.node.out[0], b.node.in[k], b.Sel) }

// Fill sets the kth output to one value on every selected lane.
func (b *Batch) Fill(k int, v geom.Vec2) {
	o := b.node.out[k]
	x, y := b.lanes(o), b.lanes(o.lastColumn())
	for _, i := range b.Sel {
		y[i] = v.Y
		x[i] = v.X // last, since y is x unless the output is a vec2
	}
}

func (b *Batch) fusedNode() *node { return b.group.program.nodeOf(b.Node.Fused.Other) }

// FusedInXY is the kth input of the other node, in the code of a fusion.
func (b *Batch) FusedInXY(k int) (x, y *Lanes) {
	o := b.fusedNode().in[k]
	return b.lanes(o), b.lanes(o.y())
}

// FusedOut is the output of the other node, in the code of a fusion of siblings.
func (b *Batch) FusedOut() *Lanes { return b.lanes(b.fusedNode().out[0]) }

// Param is the node's kth param.
func (b *Batch) Param(k int) *ir.Param { return &b.Node.Params[k] }

// Number is the node's kth param, a float, which each entity may override.
func (b *Batch) Number(k int) *Lanes { return b.lanes(b.node.params[k]) }

// State is the kth of the numbers that each entity keeps for this node. They start at 0.
func (b *Batch) State(k int) *Lanes { return b.column(b.node.stateColumn + k) }

// Entity is the entity on a lane.
func (b *Batch) Entity(i Lane) Entity { return b.entities[i] }

// Entities is the entity on each lane.
func (b *Batch) Entities() []Entity { return b.entities }

// Runtime is the runtime that the batch belongs to.
func (b *Batch) Runtime() *Runtime { return b.rt }

// Clock counts the frames in which the entity has run, this one included.
func (b *Batch) Clock(i Lane) float64 { return float64(b.rt.frame) - b.column(colIdle)[i] }

// Ages sets each selected lane of out to its Clock, in seconds.
func (b *Batch) Ages(out *Lanes) {
	idle, now, rate := b.column(colIdle), float64(b.rt.frame), b.rt.rate
	for _, i := range b.Sel {
		out[i] = (now - idle[i]) / rate
	}
}

// Frames is a duration in whole frames.
func (b *Batch) Frames(seconds float64) float64 { return b.rt.Frames(seconds) }

// Random draws a number in [0, 1) from the entity's own stream.
func (b *Batch) Random(i Lane) float64 {
	stream := Stream(b.column(colRandom)[i])
	draw := stream.Next()
	b.column(colRandom)[i] = float64(stream)
	if b.group.program.Root != nil {
		b.column(colDraw)[i] = draw
	}
	return draw
}

// Block keeps control from passing on a lane: a gate is shut, or a trigger does not fire.
func (b *Batch) Block(i Lane) { b.marks[i], b.marked = Failed, true }

// Skip says that the node's write was dropped on a lane. Control goes on.
func (b *Batch) Skip(i Lane) { b.marks[i], b.marked = Skipped, true }

// Fault fails the node on a lane, and says why.
func (b *Batch) Fault(i Lane, message string) {
	b.Block(i)
	b.queueFault(i, b.Node, message)
}

// NotFinite is the fault for a write of NaN or infinity.
const NotFinite = "the value is not a finite number, so it was not written"

// SetVar writes the var that the node's first param names.
func (b *Batch) SetVar(i Lane, v geom.Vec2, set bool) {
	if !v.Finite() {
		b.Fault(i, NotFinite)
		return
	}
	index := b.Param(0).Index
	changed := b.instance(i).writeVar(index, v, set)
	if changed && b.traced {
		b.recordVar(i, VarWritten, b.Node, index)
	}
}

// OwnVar reads the var that the node's first param names.
func (b *Batch) OwnVar(i Lane) (geom.Vec2, types.Type) {
	in, index := b.instance(i), b.Param(0).Index
	return in.readVar(index), in.program.Vars[index].Type
}

// VarIsSet reports whether the var that the node's first param names is set.
func (b *Batch) VarIsSet(i Lane) bool { return *b.instance(i).varFlags(b.Param(0).Index)&flagSet != 0 }

// VarOf reads any entity's var: another's as the phase began, the lane's own
// as it is. It gives zero if there is no such var of that type. The op must
// have the trait ReadsVars.
func (b *Batch) VarOf(i Lane, e Entity, name heap.Handle, t types.Type) geom.Vec2 {
	in, index, ok := b.rt.findVar(e, name)
	if !ok {
		return geom.Vec2{}
	}
	if e == b.Entity(i) || len(in.phaseVars) == 0 {
		return b.rt.ConvertCompatible(in.readVar(index), in.program.Vars[index].Type, t)
	}
	v := &in.program.vars[index]
	column := v.column - int(in.program.varColumns.from)
	value := geom.V(in.phaseVars[column*in.stride+in.row], 0)
	if v.wide {
		value.Y = in.phaseVars[(column+1)*in.stride+in.row]
	}
	return b.rt.ConvertCompatible(value, in.program.Vars[index].Type, t)
}

// EachFloat makes the code of a data op out of what it gives on one lane.
func EachFloat(value func(b *Batch, i Lane) float64) func(*Batch) {
	return func(b *Batch) {
		out := b.Out(0)
		for _, i := range b.Sel {
			out[i] = value(b, i)
		}
	}
}

// EachVec2 is EachFloat for an op that gives a vec2, or whose type depends on its params.
func EachVec2(value func(b *Batch, i Lane) geom.Vec2) func(*Batch) {
	return func(b *Batch) {
		for _, i := range b.Sel {
			b.Put(0, i, value(b, i))
		}
	}
}
