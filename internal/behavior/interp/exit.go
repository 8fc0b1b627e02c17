package interp

import (
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
)

// An exit is why a lane skips the instructions that it has yet to run.
type exit uint8

const (
	noExit      exit = iota
	exitFormula      // a part of a formula has faulted: skip the node that has the formula
	exitLoop         // Break: skip to the innermost loop's port done
	exitFiring       // a limit was met
	exitToWait       // a task on an edge is running
)

func (b *Batch) exit(i Lane, why exit) {
	if b.exits[i] == noExit {
		b.exitCount++
	}
	b.exits[i] = max(b.exits[i], why)
}

// clearExit lets a lane run again if it has this exit, and reports whether it had.
func (b *Batch) clearExit(i Lane, why exit) bool {
	if b.exits[i] != why {
		return false
	}
	b.exits[i] = noExit
	b.exitCount--
	return true
}

// remaining is the lanes of sel that have no exit. It may push a selection.
func (b *Batch) remaining(sel []Lane) []Lane {
	if b.exitCount == 0 {
		return sel
	}
	left := b.pushSelection()[:0]
	for _, i := range sel {
		if b.exits[i] == noExit {
			left = append(left, i)
		}
	}
	return left
}

// catchFormulaFaults runs a node whose formulas may fault. On a lane where one
// does, the node and its edges are skipped, and a data node gives zero.
func catchFormulaFaults(b *Batch, in *instruction, pc int32, sel []Lane) {
	before := b.exitCount
	b.run(pc, in.end, sel)
	for k := 0; k < len(sel) && b.exitCount > before; k++ {
		faulted := b.clearExit(sel[k], exitFormula)
		if faulted && in.node.Op.Kind == ops.Data {
			for _, out := range in.node.out {
				b.write(out, sel[k], geom.Vec2{})
			}
		}
	}
}

// fire runs the code of a node as one firing, in which each data node runs at
// most once. It reports whether every lane ran to the end.
func (b *Batch) fire(n *node, code span, sel []Lane) bool {
	if len(sel) == 0 {
		return true
	}
	skip := b.skipForBudget(sel[0], n.Node)
	if skip {
		return false
	}
	b.beginFiring(sel)
	b.run(code.from, code.to, sel)
	return b.endFiring(sel)
}

// beginFiring inside another firing, as a task on an edge does, leaves that one's other lanes alone.
func (b *Batch) beginFiring(sel []Lane) {
	if b.firingDepth == 0 {
		b.firing++
		b.firingSize = len(sel)
	} else {
		b.forgetDataNodes(sel)
	}
	b.firingDepth++
}

func (b *Batch) endFiring(sel []Lane) (ranToEnd bool) {
	b.firingDepth--
	before := b.exitCount
	for k := 0; k < len(sel) && b.exitCount > 0; k++ {
		if why := b.exits[sel[k]]; why != noExit {
			b.clearExit(sel[k], why)
		}
	}
	return b.exitCount == before
}

// forgetDataNodes has the Shared data nodes run afresh on some lanes, when they are next needed.
func (b *Batch) forgetDataNodes(sel []Lane) {
	evaluated := b.evaluated[:b.group.program.shared]
	if len(evaluated) == 0 {
		return
	}
	var forgotten [batchSize / 64]uint64
	for _, i := range sel {
		forgotten[i/64] |= 1 << (i % 64)
	}
	b.meter.work += len(sel) * (len(evaluated) / 4)
	for k := range evaluated {
		e := &evaluated[k]
		for word := 0; word < len(forgotten) && e.firing == b.firing; word++ {
			if e.all {
				e.lanes[word] = ^uint64(0)
			}
			e.lanes[word] &^= forgotten[word]
		}
		e.all = false
	}
}
