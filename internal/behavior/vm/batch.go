package vm

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/geom"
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
	Node   *Node
	Signal Signal // what fired the trigger
	Host   Host
	Core   int // which of the runtime's cores this is, for scratch space

	rt       *Runtime
	group    *group
	base     int // the row of lane 0
	entities []Entity
	banks    [3]bank
	queue    *queue

	marks  [batchSize]Status // Resting unless the op said otherwise
	marked bool

	registers  []float64
	needs      []need
	firing     uint64
	firingSize int
	selections []*[batchSize]Lane
	depth      int             // selections in use
	every      [batchSize]Lane // 0, 1, 2, ...
	running    [batchSize]Lane

	watches  [batchSize]*watch
	observed bool // some lane has a watch

	call   Call
	walker walker
	nested *Batch // for the instances that DynamicSubtree runs
}

type bank struct {
	numbers []float64
	stride  int
}

func newBatch(rt *Runtime, q *queue) *Batch {
	b := &Batch{rt: rt, Host: rt.host, queue: q}
	b.walker.Batch = b
	for i := range b.every {
		b.every[i] = Lane(i)
	}
	return b
}

// bind points the batch at count rows of a group.
func (b *Batch) bind(g *group, base, count int) {
	stride := g.laneStride()
	if size := g.program.registers*stride + batchSize; len(b.registers) < size {
		b.registers = make([]float64, size)
	}
	if len(b.needs) < g.program.needs {
		b.needs = make([]need, g.program.needs)
	}
	b.group, b.base, b.entities = g, base, g.entities[base:base+count]
	b.banks = [3]bank{{g.constants, stride}, {b.registers, stride}, {g.words[base:], g.stride}}
	if b.observed {
		b.observed = false
		clear(b.watches[:])
	}
	if g.flagged == 0 {
		return
	}
	for i, flags := range g.flags[base : base+count] {
		if flags&rowWatched != 0 {
			b.watches[i], b.observed = b.rt.watches[b.entities[i]], true
		}
	}
}

func (b *Batch) lanes(o operand) *Lanes {
	bank := &b.banks[o.bank]
	return (*Lanes)(bank.numbers[int(o.index)*bank.stride:])
}

func (b *Batch) column(index int) *Lanes  { return b.lanes(operand{bankState, int32(index)}) }
func (b *Batch) instance(i Lane) instance { return instance{b.group, b.base + int(i)} }

// In is the node's kth input.
func (b *Batch) In(k int) *Lanes { return b.lanes(b.Node.In[k].operand) }

// InXY is the node's kth input, a vec2.
func (b *Batch) InXY(k int) (x, y *Lanes) {
	o := b.Node.In[k].operand
	return b.lanes(o), b.lanes(o.next())
}

// Vec is the kth input on one lane. Y is 0 unless it is a vec2.
func (b *Batch) Vec(k int, i Lane) geom.Vec2 {
	return b.read(b.Node.In[k].operand, b.Node.In[k].Type, i)
}

func (b *Batch) read(o operand, t graph.Type, i Lane) geom.Vec2 {
	if t == graph.Vec2 {
		return geom.V(b.lanes(o)[i], b.lanes(o.next())[i])
	}
	return geom.V(b.lanes(o)[i], 0)
}

// Out is the node's kth output.
func (b *Batch) Out(k int) *Lanes { return b.lanes(b.Node.out[k]) }

// PairOut is the output of the second node, in the code that Op.Pair gave.
func (b *Batch) PairOut() *Lanes { return b.lanes(b.Node.twin.out[0]) }

// FusedXY is the kth input of the node that feeds this one, in the code that Op.Fuse gave.
func (b *Batch) FusedXY(k int) (x, y *Lanes) {
	o := b.Node.In[0].From.In[k].operand
	return b.lanes(o), b.lanes(o.next())
}

// OutXY is the node's kth output, a vec2.
func (b *Batch) OutXY(k int) (x, y *Lanes) {
	return b.lanes(b.Node.out[k]), b.lanes(b.Node.out[k].next())
}

// Put sets the kth output on one lane. Y counts only for a vec2.
func (b *Batch) Put(k int, i Lane, v geom.Vec2) {
	b.Out(k)[i] = v.X
	if b.Node.Out[k].Type == graph.Vec2 {
		b.lanes(b.Node.out[k].next())[i] = v.Y
	}
}

// Fill sets the kth output to one value on every selected lane.
func (b *Batch) Fill(k int, v geom.Vec2) {
	for _, i := range b.Sel {
		b.Put(k, i, v)
	}
}

// Param is the node's kth param.
func (b *Batch) Param(k int) *Param { return &b.Node.Params[k] }

// Number is the node's kth param, a float, which each entity may override.
func (b *Batch) Number(k int) *Lanes { return b.lanes(b.Node.Params[k].operand) }

// Words is the kth of the numbers that each entity keeps for this node. They start at 0.
func (b *Batch) Words(k int) *Lanes { return b.column(b.Node.word + k) }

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

// Hold keeps control from passing on a lane: a gate is shut, or a trigger does not fire.
func (b *Batch) Hold(i Lane) { b.marks[i], b.marked = Failed, true }

// Skip says that the node's write was dropped on a lane. Control goes on.
func (b *Batch) Skip(i Lane) { b.marks[i], b.marked = Skipped, true }

// Fault fails the node on a lane, and says why.
func (b *Batch) Fault(i Lane, message string) {
	b.Hold(i)
	b.report(i, b.Node, message)
}

// NotFinite is the fault for a write of NaN or infinity.
const NotFinite = "the value is not a finite number, so it was not written"

// SetVar writes the var that the node's first param names.
func (b *Batch) SetVar(i Lane, v geom.Vec2, set bool) {
	index := b.Param(0).Index
	if !v.Finite() {
		b.Fault(i, NotFinite)
	} else if b.instance(i).writeVar(index, v.X, v.Y, set) && b.observed {
		b.recordVar(i, VarWritten, b.Node, index)
	}
}

// VarIsSet reports whether the var that the node's first param names is set.
func (b *Batch) VarIsSet(i Lane) bool { return *b.instance(i).varFlags(b.Param(0).Index)&bitSet != 0 }

// VarOf reads any entity's var: another's as the phase began, the lane's own
// as it is. It gives zero if there is no such var of that type. The op must
// have the trait ReadsVars.
func (b *Batch) VarOf(i Lane, e Entity, name Symbol, t graph.Type) (value geom.Vec2) {
	in, ok := b.rt.find(e)
	if !ok {
		return value
	}
	index := in.program.VarIndex(name)
	if index < 0 || in.program.Vars[index].Type != t {
		return value
	}
	words, column := in.frozen, in.program.Vars[index].column-int(in.program.varColumns.from)
	if e == b.Entity(i) || len(words) == 0 {
		words = in.words[int(in.program.varColumns.from)*in.stride:]
	}
	if value.X = words[column*in.stride+in.row]; t == graph.Vec2 {
		value.Y = words[(column+1)*in.stride+in.row]
	}
	return value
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
