package vm

import "pinwheel/internal/behavior/graph"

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
			b.Node, b.Sel = in.node, sel
			in.run(b)
			for n := in.node; b.observed && n != nil; n = n.twin {
				b.observeRun(n, sel)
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
			affine(b.lanes(in.to), b.lanes(in.from), in.input, sel)
			if in.input.Type == graph.Vec2 {
				affine(b.lanes(in.to.next()), b.lanes(in.from.next()), in.input, sel)
			}
		case opFind:
			to, from := b.lanes(in.to), b.lanes(in.from)
			for _, i := range sel {
				to[i] = float64(b.Host.Find(Symbol(from[i])))
			}
		}
	}
}

func affine(to, from *Lanes, in *Input, sel []Lane) {
	scale, offset := in.Scale, in.Offset
	for _, i := range sel {
		to[i] = from[i]*scale + offset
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
	count := 0
	for k, i := range sel {
		yes[Lane(count)], no[Lane(k-count)] = i, i
		count += int(cond[i])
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
