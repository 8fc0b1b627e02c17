package interp

import (
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// The ports of a ForEach.
const (
	portBody = iota
	portDone
)

// A ForEach keeps its outputs and its list in the entity's state, so that they
// last through a wait. Its one number of state is how many items it has taken.
const (
	keptItem = iota
	keptIndex
	keptList
)

func forEachPins(list types.Type) (in, out ops.Pins) {
	return ops.Pins{{Name: "items", Type: list, AnyType: true, IsList: true}}, ops.Pins{{Name: "item", Type: list.Item()}, ops.Float("index")}
}

func forEachOp() ops.Op {
	in, out := forEachPins(types.ListOf(types.Float))
	return ops.Op{
		Name: "ForEach", Keywords: "loop repeat", Caption: "for each of {items}", Kind: ops.Gate, Traits: ops.Loops | ops.Metered, State: 1, In: in, Out: out, ControlPorts: []string{"body", "done"},
		Summary: "Passes control to body once for each item of a list, and then to done.",
		Shape: func(site ops.Site) (in, out ops.Pins) {
			return forEachPins(types.ListOf(site.TypeOf("items", types.Float).Item()))
		},
		Code: Code{control: &control{
			layOut: func(a *assembler, n *node) {
				for k, pin := range n.Out {
					n.out[k] = a.keep(n, pin.Type)
				}
				a.keep(n, n.In[0].Type)
			},
			emit: func(a *assembler, n *node) {
				a.emitPorts(instruction{opcode: opControl, node: n, exec: startForEach})
			},
			carryOn: continueForEach,
		}},
	}
}

func breakOp() ops.Op {
	return ops.Op{
		Name: "Break", Kind: ops.Gate, Traits: ops.EndsLoop, ControlPorts: []string{},
		Summary: "Ends the innermost ForEach at once, which goes on at done.",
		Code: Code{Run: func(b *Batch) {
			for _, i := range b.Sel {
				b.exit(i, exitLoop)
			}
		}},
	}
}

func startForEach(b *Batch, in *instruction, _ int32, sel []Lane) {
	n := in.node
	list, taken := b.lanes(n.kept[keptList].operand), b.column(n.stateColumn)
	b.copyLanes(n.kept[keptList].operand, n.in[0], sel)
	for _, i := range sel {
		taken[i] = 0
		if list[i] == 0 {
			b.write(n.out[keptItem], i, geom.Vec2{})
			b.write(n.out[keptIndex], i, geom.Vec2{})
		}
	}
	b.traceFinished(n, sel)
	continueForEach(b, n, portBody, sel)
}

// continueForEach runs the body for the items that are left, and then the port done.
func continueForEach(b *Batch, n *node, port int, sel []Lane) {
	if port != portBody {
		return
	}
	list, taken, width := b.lanes(n.kept[keptList].operand), b.column(n.stateColumn), n.Out[keptItem].Type.Width()
	itemX, itemY, index := b.lanes(n.out[keptItem]), b.lanes(n.out[keptItem].lastColumn()), b.lanes(n.out[keptIndex])
	var lastList lastTuple
	b.beginLoop()
	active := append(b.pushSelection()[:0], sel...)
	for len(active) > 0 {
		b.chargeLoopBodies()
		b.setNode(n)
		next := active[:0]
		for _, i := range active {
			items := lastList.get(b.rt.heap, list[i])
			count := len(items) >> (width - 1) // divided by the width, which is 1 or 2
			if b.exits[i] != noExit || !(taken[i] >= 0 && taken[i] < float64(count)) {
				continue
			}
			allowed := b.Charge(i, 1)
			if allowed {
				item := items[int(taken[i])*width:]
				itemX[i], itemY[i], index[i] = item[0], item[width-1], taken[i]
				taken[i]++
				next = append(next, i)
			}
		}
		active = next
		if b.traced {
			b.traceLoopItem(n, active)
		}
		b.forgetDataNodes(active)
		b.run(n.ports[portBody].from, n.ports[portBody].to, active)
	}
	b.endLoop()

	done := active[:0]
	for _, i := range sel {
		if b.exits[i] != exitToWait {
			list[i] = 0
		}
		b.clearExit(i, exitLoop)
		if b.exits[i] == noExit {
			done = append(done, i)
		}
	}
	b.forgetDataNodes(done)
	b.run(n.ports[portDone].from, n.ports[portDone].to, done)
}

// traceLoopItem reports a loop's outputs, with its own copy of the list as its input.
func (b *Batch) traceLoopItem(n *node, sel []Lane) {
	for _, i := range sel {
		if b.tracers[i] != nil {
			b.pinValues = append(b.pinValues[:0], b.read(n.kept[keptList].operand, i), b.read(n.out[keptItem], i), b.read(n.out[keptIndex], i))
			b.tracers[i].PinsRead(n.Node, b.pinValues, true)
		}
	}
}
