package interp

import (
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/simd"
)

// An operand is a column of one of a batch's banks.
type operand struct {
	bank  uint8
	wide  bool // it is a vec2, whose y is the next column
	index int32
}

const (
	bankConstants = iota
	bankRegisters
	bankState
)

func (o operand) y() operand { return operand{bank: o.bank, index: o.index + 1} }

// lastColumn is the y of a vec2, and the one column of any other value.
func (o operand) lastColumn() operand {
	if o.wide {
		return o.y()
	}
	return o
}

type opcode uint8

const (
	opRun      opcode = iota // run node's code; the lanes that it blocks skip to end
	opScalar                 // on a single lane, to = scalar(from, with); on more, it is opRun
	opIf                     // run up to split where node's input holds, and from there to end elsewhere
	opCall                   // run node's block, since several edges lead to it
	opNeed                   // run a Shared data node's block, on the lanes where it has not run in this firing
	opAffine                 // to = from × input's scale + its offset
	opFind                   // to = the entity that from names
	opControl                // exec runs what it likes of the instructions up to end
	opIfTraced               // skip to end unless some lane is traced
)

type instruction struct {
	opcode     opcode
	split, end int32
	node       *node
	// untraced is what opRun runs while no lane is traced: the node's code, fused
	// code, or nil if another instruction does the work.
	untraced       func(*Batch)
	exec           func(b *Batch, in *instruction, pc int32, sel []Lane) // pc is the next instruction
	label          string                                                // what exec does, for listings, unless that is the node's own work
	scalar         Scalar
	input          *ir.Input
	from, with, to operand
}

// evaluatedLanes is the lanes on which a Shared data node has run in one firing.
type evaluatedLanes struct {
	firing uint64
	all    bool
	lanes  [batchSize / 64]uint64
}

// run is the interpreter.
func (b *Batch) run(pc, end int32, sel []Lane) {
	code, selections, exits := b.group.program.code, b.selectionCount, b.exitCount
	for pc < end && len(sel) > 0 {
		in := &code[pc]
		pc++
		b.meter.work += len(sel)*(1+b.meter.laneOverhead) + b.meter.overhead
		switch in.opcode {
		case opScalar:
			if len(sel) == 1 && !b.traced {
				i := sel[0]
				*b.at(in.to, i) = in.scalar(b, *b.at(in.from, i), *b.at(in.with, i))
				continue
			}
			fallthrough
		case opRun:
			b.setNode(in.node)
			b.Sel = sel
			if b.traced {
				b.enterNode(in.node, sel)
				in.node.Run(b)
				b.leaveNode(sel)
				b.traceRun(in.node, sel)
			} else if in.untraced != nil {
				in.untraced(b)
			}
			if b.marked {
				b.run(pc, in.end, b.unblocked(in.node, sel))
				pc = in.end
			}
		case opIf:
			if b.traced {
				b.traceRun(in.node, sel)
			}
			if len(sel) == 1 && in.split == in.end { // one lane and no else: a plain jump
				if *b.at(in.node.in[0], sel[0]) == 0 {
					pc = in.end
				}
				continue
			}
			then, otherwise := b.split(b.lanes(in.node.in[0]), sel)
			if len(then) > 0 {
				b.run(pc, in.split, then)
			}
			if len(otherwise) > 0 && in.split < in.end {
				b.run(in.split, in.end, otherwise)
			}
			pc = in.end
		case opCall:
			b.run(in.node.block.from, in.node.block.to, sel)
		case opNeed:
			b.run(in.node.block.from, in.node.block.to, b.unevaluated(&b.evaluated[in.node.sharedIndex], sel))
		case opAffine:
			b.affine(in, sel)
		case opFind:
			to, from := b.lanes(in.to), b.lanes(in.from)
			for _, i := range sel {
				to[i] = float64(b.Host.Resolve(b.Entity(i), heap.Handle(from[i])))
			}
		case opControl:
			in.exec(b, in, pc, sel)
			pc = in.end
		case opIfTraced:
			if b.traced {
				b.runUnmetered(pc, in.end, sel)
			}
			pc = in.end
		}
		b.selectionCount = selections
		if b.exitCount != exits {
			// The rest runs in a call of its own, which keeps the new selection on the stack.
			b.run(pc, end, b.remaining(sel))
			b.selectionCount = selections
			return
		}
	}
}

// runUnmetered runs code that only tracing needs, so that tracing changes no budget.
func (b *Batch) runUnmetered(pc, end int32, sel []Lane) {
	before := *b.meter
	b.meter.off = true
	b.run(pc, end, sel)
	*b.meter = before
}

func (b *Batch) affine(in *instruction, sel []Lane) {
	input := b.group.program.CurrentInput(in.input)
	affineColumn(sel, b.lanes(in.to), b.lanes(in.from), input)
	if in.to.wide {
		affineColumn(sel, b.lanes(in.to.y()), b.lanes(in.from.y()), input)
	}
}

func affineColumn(sel []Lane, out, x *Lanes, input *ir.Input) {
	scale, offset := input.Scale, input.Offset
	for _, i := range simd.Affine(simd.Selection{Lanes: sel, MayFill: true}, out, x, scale, offset) {
		out[i] = float64(x[i]*scale) + offset
	}
}

// unblocked pushes the selection of the lanes that the last op did not block, and clears the marks.
func (b *Batch) unblocked(n *node, sel []Lane) []Lane {
	passed := b.pushSelection()[:0]
	for _, i := range sel {
		switch {
		case b.marks[i] == Failed && n.Reader != nil:
			b.exit(i, exitFormula)
		case b.marks[i] != Failed && b.exits[i] == noExit:
			passed = append(passed, i)
		}
		b.marks[i] = Resting
	}
	b.marked = false
	return passed
}

// unevaluated pushes the selection of the lanes on which a Shared data node is
// yet to run, and notes that it now has.
func (b *Batch) unevaluated(e *evaluatedLanes, sel []Lane) []Lane {
	missing := b.pushSelection()[:0]
	if e.firing != b.firing {
		*e = evaluatedLanes{firing: b.firing, all: len(sel) == b.firingSize}
		if e.all {
			return sel
		}
	}
	if e.all {
		return nil
	}
	for _, i := range sel {
		if bit := uint64(1) << (i % 64); e.lanes[i/64]&bit == 0 {
			e.lanes[i/64] |= bit
			missing = append(missing, i)
		}
	}
	return missing
}
