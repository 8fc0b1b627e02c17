package core

import (
	"fmt"
	"math"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/fmath"
	"pinwheel/internal/geom"
)

// The hidden ops are what formulas compile to where there is no node. The type
// checker gives their pins types, and the last input stands for any number more.

func hidden(name string, traits ops.Traits, code func(*interp.Batch), inputs ...string) ops.Op {
	op := ops.Op{Name: name, Kind: ops.Data, Traits: ops.Hidden | traits, Code: run(code)}
	for _, input := range inputs {
		op.In = append(op.In, ops.Pin{Name: input})
	}
	return op
}

// metered is the traits of a pure op whose work grows with its inputs.
const metered = ops.Pure | ops.Metered | ops.MayFault

func eachLane(code func(b *interp.Batch, i interp.Lane)) func(*interp.Batch) {
	return func(b *interp.Batch) {
		for _, i := range b.Sel {
			code(b, i)
		}
	}
}

// A list is the items of a list on one lane.
type list struct {
	numbers []float64
	width   int
}

func (l list) len() int                     { return len(l.numbers) / l.width }
func (l list) at(k int) geom.Vec2           { return interp.NumbersAt(l.numbers, k*l.width, l.width) }
func (l list) slice(from, to int) []float64 { return l.numbers[from*l.width : to*l.width] }

func itemWidth(b *interp.Batch) int { return b.Node.In[0].Type.Item().Width() }

// withList makes the code of an op whose first input is a list.
func withList(code func(b *interp.Batch, i interp.Lane, l list)) func(*interp.Batch) {
	return func(b *interp.Batch) {
		width := itemWidth(b)
		for _, i := range b.Sel {
			code(b, i, list{b.Tuple(0, i), width})
		}
	}
}

// withIndex is withList for an op whose second input is an index. One outside the list is a fault.
func withIndex(code func(b *interp.Batch, i interp.Lane, l list, k int)) func(*interp.Batch) {
	return withList(func(b *interp.Batch, i interp.Lane, l list) {
		if k := b.In(1)[i]; k >= 0 && k < float64(l.len()) {
			code(b, i, l, int(k))
		} else {
			b.Fault(i, fmt.Sprintf("the index %s is outside the list, whose length is %d", types.FormatNumber(k), l.len()))
		}
	})
}

// newLength is the length of a list that is about to be made. Past the limit it halts the lane.
func newLength(b *interp.Batch, i interp.Lane, length float64) (int, bool) {
	if length >= types.MaxItems+1 {
		b.Halt(i, interp.TooManyItems)
		return 0, false
	}
	return fmath.ClampToInt(length, 0, types.MaxItems), true
}

func makeTuple(b *interp.Batch, i interp.Lane) {
	tuple := b.Scratch()
	for k, in := range b.Node.In {
		tuple = interp.AppendNumbers(tuple, b.Vec(k, i), in.Type.Width())
	}
	b.PutTuple(i, tuple)
}

func field(b *interp.Batch) { b.CopyField(int(b.Param(0).Value.X)) }

func scalarField(n *ir.Node) interp.Scalar {
	if n.Out[0].Type == types.Vec2 {
		return nil
	}
	return interp.ScalarField(int(n.Param(0).X))
}

func withField(b *interp.Batch, i interp.Lane) {
	offset, tuple := int(b.Param(0).Value.X), b.Scratch()
	fields := b.Tuple(0, i)
	for k := range b.OutLayout().Width {
		tuple = append(tuple, interp.NumbersAt(fields, k, 1).X)
	}
	interp.AppendNumbers(tuple[:offset], b.Vec(1, i), b.Node.In[1].Type.Width()) // in place
	b.PutTuple(i, tuple)
}

func reorder(b *interp.Batch, i interp.Lane) {
	const bytesInStep = 2 // it takes the value out of the heap, and puts it back
	rt := b.Runtime()
	allowed := b.Charge(i, rt.Heap().DeepSize(heap.Handle(b.In(0)[i]))/bytesInStep)
	if allowed {
		b.Put(0, i, rt.Convert(b.Vec(0, i), b.Node.In[0].Type, b.Node.Out[0].Type))
	}
}

func makeRange(b *interp.Batch, i interp.Lane) {
	from := b.In(0)[i]
	length, ok := newLength(b, i, math.Ceil(b.In(1)[i]-from))
	if !ok {
		return
	}
	tuple := b.Scratch()
	for k := range length {
		tuple = append(tuple, from+float64(k))
	}
	b.PutTuple(i, tuple)
}

func repeat(b *interp.Batch, i interp.Lane) {
	length, ok := newLength(b, i, b.In(1)[i])
	if !ok {
		return
	}
	tuple, value, width := b.Scratch(), b.Vec(0, i), b.OutLayout().Width
	for range length {
		tuple = interp.AppendNumbers(tuple, value, width)
	}
	b.PutTuple(i, tuple)
}

func indexOf(b *interp.Batch, i interp.Lane, l list) {
	value, k := b.Vec(1, i), 0
	for k < l.len() && l.at(k) != value {
		k++
	}
	b.Charge(i, k)
	if k == l.len() {
		k = -1
	}
	b.Out(0)[i] = float64(k)
}

func sum(b *interp.Batch, i interp.Lane, l list) {
	var total geom.Vec2
	for k := range l.len() {
		total = total.Add(l.at(k))
	}
	b.Charge(i, l.len())
	b.Put(0, i, total)
}

func reverse(b *interp.Batch, i interp.Lane, l list) {
	tuple := b.Scratch()
	for k := l.len(); k > 0; k-- {
		tuple = append(tuple, l.slice(k-1, k)...)
	}
	b.PutTuple(i, tuple)
}

func shuffle(b *interp.Batch, i interp.Lane, l list) {
	tuple := append(b.Scratch(), l.numbers...)
	for k := l.len() - 1; k > 0; k-- {
		other := int(b.Random(i) * float64(k+1))
		for c := range l.width {
			tuple[k*l.width+c], tuple[other*l.width+c] = tuple[other*l.width+c], tuple[k*l.width+c]
		}
	}
	b.PutTuple(i, tuple)
}

func lists() []ops.Op {
	onField := func(op ops.Op) ops.Op {
		op.Params = ops.Pins{ops.Float("offset")}
		return op
	}
	const random = ops.Random | ops.Metered | ops.MayFault
	return []ops.Op{
		hidden("#list", metered, eachLane(makeTuple), "item"),
		hidden("#record", metered, eachLane(makeTuple), "field"),
		onField(withScalar(hidden("#field", ops.Pure, field, "record"), scalarField)),
		onField(hidden("#with_field", metered, eachLane(withField), "record", "value")),
		hidden("#reorder", metered, eachLane(reorder), "value"),
		hidden("#equal", ops.Pure, interp.EachFloat(func(b *interp.Batch, i interp.Lane) float64 { return types.Truth(b.Vec(0, i) == b.Vec(1, i)) }), "a", "b"),
		hidden("#len", ops.Pure, withList(func(b *interp.Batch, i interp.Lane, l list) { b.Out(0)[i] = float64(l.len()) }), "list"),
		hidden("#item", ops.Pure|ops.MayFault, withIndex(func(b *interp.Batch, i interp.Lane, l list, k int) { b.Put(0, i, l.at(k)) }), "list", "index"),
		hidden("#with", metered, withIndex(func(b *interp.Batch, i interp.Lane, l list, k int) {
			tuple := interp.AppendNumbers(append(b.Scratch(), l.slice(0, k)...), b.Vec(2, i), l.width)
			b.PutTuple(i, append(tuple, l.slice(k+1, l.len())...))
		}), "list", "index", "value"),
		hidden("#without", metered, withIndex(func(b *interp.Batch, i interp.Lane, l list, k int) {
			b.PutTuple(i, append(append(b.Scratch(), l.slice(0, k)...), l.slice(k+1, l.len())...))
		}), "list", "index"),
		hidden("#join_lists", metered, withList(func(b *interp.Batch, i interp.Lane, l list) {
			b.PutTuple(i, append(append(b.Scratch(), l.numbers...), b.Tuple(1, i)...))
		}), "a", "b"),
		hidden("#slice", metered, withList(func(b *interp.Batch, i interp.Lane, l list) {
			to := fmath.ClampToInt(b.In(2)[i], 0, l.len())
			b.PutTuple(i, append(b.Scratch(), l.slice(fmath.ClampToInt(b.In(1)[i], 0, to), to)...))
		}), "list", "from", "to"),
		hidden("#range", metered, eachLane(makeRange), "from", "to"),
		hidden("#repeat", metered, eachLane(repeat), "value", "n"),
		hidden("#index_of", metered, withList(indexOf), "list", "value"),
		hidden("#sum", metered, withList(sum), "list"),
		hidden("#reverse", metered, withList(reverse), "list"),
		hidden("#shuffle", random, withList(shuffle), "list"),
		hidden("#pick", ops.Random, withList(func(b *interp.Batch, i interp.Lane, l list) {
			b.Put(0, i, l.at(int(b.Random(i)*float64(l.len()))))
		}), "list"),
	}
}
