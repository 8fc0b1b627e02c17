package interp

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// The faults of values that are over a limit.
const (
	TooManyItems = "the list would be over the limit of 100,000 items"
	TooMuchText  = "the text would be over the limit of 64 KiB"
	tooLarge     = "the value would be over the limit of 32 MiB, with all that is inside it"
	heapFull     = "the game's texts, lists and records are over the limit of 256 MiB, so no new one was made"
)

// CheckHeap gives a fault if the heap is too full for a new value, and else "".
func (rt *Runtime) CheckHeap() string {
	if rt.heapIsFull {
		return heapFull
	}
	return ""
}

// NewTuple stores a list or a record, whose numbers it may change. Past a limit it gives a fault.
func (rt *Runtime) NewTuple(l Layout, tuple []float64) (handle float64, fault string) {
	if rt.heapIsFull && len(tuple) > 0 {
		return 0, heapFull
	}
	return rt.newTuple(l, tuple)
}

func (rt *Runtime) newTuple(l Layout, tuple []float64) (handle float64, fault string) {
	if len(tuple) > types.MaxItems*l.Width {
		return 0, TooManyItems
	}
	for _, x := range tuple {
		if !geom.Finite(x) {
			return 0, "a list or a record can hold only finite numbers"
		}
	}
	made := internTuple(rt.heap, l, tuple)
	if l.HasHandles && rt.heap.DeepSize(made) > types.MaxSize {
		return 0, tooLarge
	}
	return float64(made), ""
}

// Tuple is the numbers of the kth input, a list or a record, on one lane. The caller must not change them.
func (b *Batch) Tuple(k int, i Lane) []float64 { return b.lastTuple.get(b.rt.heap, b.In(k)[i]) }

// CopyField sets the first output to the field at an offset in the first input, a record, on every selected lane.
func (b *Batch) CopyField(offset int) {
	to := b.node.out[0]
	if to.wide {
		for _, i := range b.Sel {
			b.write(to, i, NumbersAt(b.Tuple(0, i), offset, 2))
		}
		return
	}
	out, records := b.lanes(to), b.In(0)
	for _, i := range b.Sel {
		out[i] = NumbersAt(b.lastTuple.get(b.rt.heap, records[i]), offset, 1).X
	}
}

// ScalarField is CopyField as a Scalar, for a field that is not a vec2.
func ScalarField(offset int) Scalar {
	return func(b *Batch, record, _ float64) float64 {
		if fields := b.lastTuple.get(b.rt.heap, record); offset < len(fields) {
			return fields[offset]
		}
		return 0
	}
}

// A lastTuple saves looking up one list or record several times in a row. A handle always stands for the same numbers.
type lastTuple struct {
	handle  float64
	numbers []float64
}

func (last *lastTuple) get(h *heap.Heap, handle float64) []float64 {
	if handle != last.handle {
		last.find(h, handle)
	}
	return last.numbers
}

func (last *lastTuple) find(h *heap.Heap, handle float64) {
	last.handle, last.numbers = handle, h.Tuple(heap.Handle(handle))
	if last.numbers == nil {
		last.handle = 0 // that of the empty tuple, since the heap may come to hold the one that was asked for
	}
}

// Text is the kth input, a string, on one lane.
func (b *Batch) Text(k int, i Lane) string { return b.rt.heap.Text(heap.Handle(b.In(k)[i])) }

// Scratch is an empty tuple to append to, and then to give to PutTuple.
func (b *Batch) Scratch() []float64 { return b.scratch[:0] }

// OutLayout is the layout of the node's first output, a list or a record.
func (b *Batch) OutLayout() Layout { return b.node.layout }

// PutTuple sets the first output of a Metered op to a new list or record, and charges for it.
func (b *Batch) PutTuple(i Lane, tuple []float64) {
	if cap(tuple) > cap(b.scratch) {
		b.scratch = tuple
	}
	allowed := b.chargeNewValue(i, len(tuple)/b.node.layout.Width)
	if !allowed {
		return
	}
	handle, fault := b.rt.newTuple(b.node.layout, tuple)
	b.Out(0)[i] = handle
	if fault != "" {
		b.Halt(i, fault)
	}
}

// PutText sets the first output of a Metered op to a new text, and charges for it.
func (b *Batch) PutText(i Lane, text string) {
	handle, _ := b.NewText(i, text)
	b.Out(0)[i] = handle
}

// NewText stores a text for a Metered op, and charges for it. Past a limit it halts the lane, and gives false.
func (b *Batch) NewText(i Lane, text string) (handle float64, ok bool) {
	if len(text) > types.MaxText {
		b.Halt(i, TooMuchText)
		return 0, false
	}
	allowed := b.chargeNewValue(i, TextSteps(len(text)))
	if !allowed {
		return 0, false
	}
	return float64(b.rt.heap.Intern(text)), true
}

func (b *Batch) chargeNewValue(i Lane, steps int) bool {
	if b.meter.off {
		return true
	}
	if b.rt.heapIsFull {
		b.Halt(i, heapFull)
		return false
	}
	b.rt.budget.stepWork += newValueSteps * stepWork
	return b.Charge(i, steps)
}
