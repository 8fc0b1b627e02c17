package interp

import (
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
)

// A task on an edge is the top of a tree of its own. While it runs, its firing
// waits, and all that the firing needs to go on is in the entity's state: which
// task it is, the trigger's outputs, each loop's place, and, for a node that
// several edges lead to, which of them was followed.

// The columns of a trigger or a Do whose flow may wait.
const (
	waitTask  = iota // a task reference, or 0 if it is not waiting
	waitSince        // the clock when the task started
	waitColumns
)

// An incomingEdge is one way to reach a node that may wait.
type incomingEdge struct {
	from *node
	port int
	rest span // the code of the edges that leave that port after this one
}

// layOutWaits gives a node what it needs because it may wait.
func (a *assembler) layOutWaits(n *node) {
	n.failedPort = slices.Index(n.Op.Ports(false), ops.FailedPort)
	if n.Shared {
		n.edgeColumn = a.allocate(1)
	}
	if n.Listed || n.Op.Kind == ops.Trigger {
		n.waitColumn = a.allocate(waitColumns)
		a.waitingFlows = append(a.waitingFlows, n)
	}
	if n.Op.Kind == ops.Trigger {
		n.results = nil
		for _, pin := range n.Out {
			n.results = append(n.results, a.keep(n, pin.Type))
		}
	}
}

// beginWaitingFlow follows a trigger whose flow may wait. It applies the param while_busy.
func beginWaitingFlow(b *Batch, in *instruction, pc int32, sel []Lane) {
	const restart = 1
	n := in.node
	waiting, begins := b.column(n.waitColumn+waitTask), b.pushSelection()[:0]
	for _, i := range sel {
		if waiting[i] != 0 && n.Params[len(n.Params)-1].Choice == restart {
			b.walker.point(i).cancelWait(n)
			b.forgetDataNodes(b.walker.sel())
		}
		if waiting[i] == 0 {
			begins = append(begins, i)
		}
	}
	for k := range n.out {
		b.copyLanes(n.results[k], n.out[k], begins)
	}
	b.run(pc, in.end, begins)
}

// noteEdge remembers which edge leads to a Shared node. The instruction's split is the edge's index.
func noteEdge(b *Batch, in *instruction, _ int32, sel []Lane) {
	edge := b.column(in.node.edgeColumn)
	for _, i := range sel {
		edge[i] = float64(in.split)
	}
}

// startEdgeTask gives a task on an edge its first step, and leaves by a port if it has ended.
func startEdgeTask(b *Batch, in *instruction, _ int32, sel []Lane) {
	n := in.node
	flow := b.group.program.nodeOf(n.Flow)
	var leavesBy [batchSize]int8
	for _, i := range sel {
		w := b.walker.point(i)
		result := w.stepEdgeTask(n)
		if result == Running {
			*w.cell(flow.waitColumn + waitTask) = taskRef(n.task)
			*w.cell(flow.waitColumn + waitSince) = w.clock()
			b.exit(i, exitToWait)
		} else {
			leavesBy[i] = int8(w.portFor(n, result))
		}
	}
	b.forgetDataNodes(sel)
	leaving := b.pushSelection()
	for port, code := range n.ports {
		lanes := leaving[:0]
		for _, i := range sel {
			if int(leavesBy[i]) == port && b.exits[i] == noExit {
				lanes = append(lanes, i)
			}
		}
		b.run(code.from, code.to, lanes)
	}
}

// portFor is the port by which a task on an edge leaves with a result, or -1 if it has none for that.
func (w *walker) portFor(n *node, result Status) int {
	switch {
	case result != Succeeded:
		return n.failedPort
	case n.Port == nil:
		return 0
	}
	w.setNode(n)
	if port := n.Port(w.Batch, w.lane); port < len(n.ports) {
		return port
	}
	return -1
}

// stepEdgeTask steps the tree of a task on an edge. It has starts of its own, so that a loop can call it often.
func (w *walker) stepEdgeTask(n *node) Status {
	o := w.outermost()
	starts, overhead := o.starts[o.lane], w.meter.overhead
	o.starts[o.lane], w.meter.overhead = 0, smallBatchWork
	result := w.stepTree(&w.tasks[w.tasks[n.task].top])
	o.starts[o.lane], w.meter.overhead = starts, overhead
	return result
}

// waitingTask is the task that a flow waits for, or nil.
func (w *walker) waitingTask(flow *node) *task {
	if !flow.MayWait || *w.cell(flow.waitColumn + waitTask) == 0 {
		return nil
	}
	return &w.tasks[taskIndex(*w.cell(flow.waitColumn + waitTask))]
}

// resumeFlow steps the task that a flow waits for. If that ends, the firing goes on.
func (w *walker) resumeFlow(flow *node) {
	n := w.waitingTask(flow).node
	result := w.stepEdgeTask(n)
	if result == Running {
		return
	}
	*w.cell(flow.waitColumn + waitTask) = 0
	port := w.portFor(n, result)
	sel, selections := w.sel(), w.selectionCount
	w.beginFiring(sel)
	if port >= 0 {
		w.run(n.ports[port].from, n.ports[port].to, sel)
	}
	for n != flow && (w.exits[w.lane] == noExit || w.exits[w.lane] == exitLoop) {
		edge := w.edgeInto(n)
		w.run(edge.rest.from, edge.rest.to, w.remaining(sel))
		n = edge.from
		if n.control.carryOn != nil && (w.exits[w.lane] == noExit || w.exits[w.lane] == exitLoop) {
			n.control.carryOn(w.Batch, n, edge.port, sel)
		}
		w.selectionCount = selections
	}
	w.endFiring(sel)
}

// edgeInto is the edge by which the waiting firing reached a node.
func (w *walker) edgeInto(n *node) *incomingEdge {
	if n.Shared {
		return &n.incoming[int(*w.cell(n.edgeColumn))]
	}
	return &n.incoming[0]
}

// cancelWait cancels the task that a flow waits for, if any, and drops the rest of the firing.
func (w *walker) cancelWait(flow *node) {
	t := w.waitingTask(flow)
	if t == nil {
		return
	}
	*w.cell(flow.waitColumn + waitTask) = 0
	w.cancelTree(t.top)
	for n := t.node; n != flow; n = w.edgeInto(n).from {
		if n.Op.Is(ops.Loops) {
			w.write(n.kept[keptList].operand, w.lane, geom.Vec2{})
		}
	}
}

// pruneWait gives false, and does nothing, if a reload leaves no place for the task that a flow waits for.
func (w *walker) pruneWait(m *mapping, flow *node) bool {
	t := w.waitingTask(flow)
	return t == nil || w.pruneTree(m, &w.tasks[t.top])
}

// resumeTriggers steps the waiting firings of a group's triggers.
func (rt *Runtime) resumeTriggers(g *group) {
	b := rt.workers[0].batch
	size := rt.planBatches(g)
	for first := 0; first < len(g.entities); first += size {
		sel := b.bindRunning(g, first, size, 0, 0)
		for _, flow := range g.program.waitingFlows {
			if flow.Listed { // a Do, which its tree ticks
				continue
			}
			waiting := b.column(flow.waitColumn + waitTask)
			for _, i := range sel {
				if waiting[i] == 0 {
					continue
				}
				skip := b.skipForBudget(i, flow.Node)
				if !skip {
					b.walker.begin(i).resumeFlow(flow)
				}
			}
		}
	}
}

// copyWait carries a node's part of a waiting firing over a reload.
func copyWait(m *mapping, old, in instance, was, n *node) {
	if was.waitColumn != 0 && n.waitColumn != 0 {
		copyCells(in, n.waitColumn, old, was.waitColumn, waitColumns)
		*in.cell(n.waitColumn + waitTask) = m.taskRef(*old.cell(was.waitColumn + waitTask))
	}
	if n.edgeColumn == 0 || len(was.incoming) == 0 {
		return
	}
	// If the edge that was followed has gone, the firing goes on as if it had come by the first.
	followed := 0
	if was.Shared {
		followed = int(*old.cell(was.edgeColumn))
	}
	edge, twinsBefore := was.incoming[followed], 0
	for _, other := range was.incoming[:followed] {
		if other.from == edge.from && other.port == edge.port {
			twinsBefore++
		}
	}
	for k, other := range n.incoming {
		if other.from.Node == m.nodes[edge.from.Index] && other.port == edge.port && twinsBefore >= 0 {
			*in.cell(n.edgeColumn) = float64(k)
			twinsBefore--
		}
	}
}

func doOp() ops.Op {
	return ops.Op{
		Name: "Do", Kind: ops.Task, Traits: ops.RunsFlow, ControlPorts: []string{graph.DefaultPort},
		Summary: "Runs a flow, and succeeds once that has ended.",
		Code: Code{control: &control{
			tick: func(w *walker, t *task, first bool) Status {
				if first {
					w.fire(t.node, t.flow, w.sel())
				} else if w.waitingTask(t.node) != nil {
					w.resumeFlow(t.node)
				}
				return Until(w.waitingTask(t.node) == nil)
			},
			cancel: func(w *walker, t *task) { w.cancelWait(t.node) },
			prune:  func(w *walker, m *mapping, t *task) bool { return w.pruneWait(m, t.node) },
		}},
	}
}

// WaitingAt is the task that a trigger's or a Do's flow waits for, or nil, and the seconds for which it has.
func (v Instance) WaitingAt(flow *ir.Node) (task *ir.Node, seconds float64) {
	column := v.in.program.nodeOf(flow).waitColumn
	if column == 0 || *v.in.cell(column + waitTask) == 0 {
		return nil, 0
	}
	return v.taskAt(*v.in.cell(column + waitTask)), (v.rt.clock(v.in) - *v.in.cell(column + waitSince)) / v.rt.rate
}
