package vm

import (
	"math"

	"pinwheel/internal/behavior/graph"
)

// A need remembers on which lanes a shared data node has run in a firing.
type need struct {
	firing uint64
	all    bool
	lanes  [batchSize / 64]uint64
}

// fire runs code as one firing: each data node runs at most once in it.
func (b *Batch) fire(code span, sel []Lane) {
	b.firing++
	b.firingSize = len(sel)
	b.run(code.from, code.to, sel)
}

// run is the interpreter.
func (b *Batch) run(pc, end int32, sel []Lane) {
	if len(sel) == 0 {
		return
	}
	code := b.group.program.code
	for pc < end {
		in := &code[pc]
		pc++
		switch in.opcode {
		case opRun:
			if b.Node, b.Sel = in.node, sel; b.observed {
				in.run(b)
				for n := in.node; n != nil; n = n.twin {
					b.observeRun(n, sel)
				}
			} else if in.unwatched != nil {
				in.unwatched(b)
			}
			if b.marked {
				b.run(pc, in.end, b.passing(sel))
				b.depth--
				pc = in.end
			}
		case opIf:
			if b.observed {
				b.observeRun(in.node, sel)
			}
			then, otherwise := b.split(b.lanes(in.node.In[0].operand), sel)
			b.run(pc, in.split, then)
			b.run(in.split, in.end, otherwise)
			b.depth -= 2
			pc = in.end
		case opCall:
			b.run(in.node.code.from, in.node.code.to, sel)
		case opNeed:
			b.run(in.node.code.from, in.node.code.to, b.lacking(&b.needs[in.node.need], sel))
			b.depth--
		case opAffine:
			b.affine(in, sel)
		case opFind:
			to, from := b.lanes(in.to), b.lanes(in.from)
			for _, i := range sel {
				to[i] = float64(b.Host.Find(Symbol(from[i])))
			}
		}
	}
}

func (b *Batch) affine(in *instruction, sel []Lane) {
	scale, offset := in.input.Scale, in.input.Offset
	toX, x := b.lanes(in.to), b.lanes(in.from)
	if in.input.Type != graph.Vec2 {
		for _, i := range sel {
			toX[i] = x[i]*scale + offset
		}
		return
	}
	toY, y := b.lanes(in.to.next()), b.lanes(in.from.next())
	for _, i := range sel {
		toX[i], toY[i] = x[i]*scale+offset, y[i]*scale+offset
	}
}

// selection lends room for a selection, until the caller lowers b.depth.
func (b *Batch) selection() *[batchSize]Lane {
	if b.depth == len(b.selections) {
		b.selections = append(b.selections, new([batchSize]Lane))
	}
	b.depth++
	return b.selections[b.depth-1]
}

// passing is the lanes that the last op did not hold. It clears the marks.
func (b *Batch) passing(sel []Lane) []Lane {
	passed := b.selection()[:0]
	for _, i := range sel {
		if b.marks[i] != Failed {
			passed = append(passed, i)
		}
		b.marks[i] = Resting
	}
	b.marked = false
	return passed
}

// split sorts lanes by a bool with no branch, since a mixed batch defeats the predictor.
func (b *Batch) split(cond *Lanes, sel []Lane) (then, otherwise []Lane) {
	yes, no := b.selection(), b.selection()
	count, _, _, _ := 0, yes[0], no[0], cond[0] // the checks for nil then come before the loop
	for k, i := range sel {
		yes[Lane(count)], no[Lane(k-count)] = i, i
		count += int(math.Float64bits(cond[i]) >> 61 & 1) // a bit that 1.0 has and 0.0 lacks
	}
	return yes[:count], no[:len(sel)-count]
}

// lacking is the lanes of sel on which a shared data node is yet to run.
func (b *Batch) lacking(n *need, sel []Lane) []Lane {
	lack := b.selection()[:0]
	if n.firing != b.firing {
		if *n = (need{firing: b.firing, all: len(sel) == b.firingSize}); n.all {
			return sel
		}
	}
	if n.all {
		return nil
	}
	for _, i := range sel {
		if bit := uint64(1) << (i % 64); n.lanes[i/64]&bit == 0 {
			n.lanes[i/64] |= bit
			lack = append(lack, i)
		}
	}
	return lack
}
