package debug

import (
	"maps"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
)

// A watch is the interp.Tracer of one entity.
type watch struct {
	lastRun
	rt      *interp.Runtime
	viewers int
	history history
	stops   []bool   // by node: where it has a breakpoint. It may be nil
	hit     *ir.Node // the first of those reached in this frame

	lastPatch patchEffect
}

// lastRun is what each node of a program did when it last ran for an entity.
type lastRun struct {
	program *interp.Program
	nodes   []nodeRun
	pins    []geom.Vec2 // each node's inputs, then its outputs
}

type nodeRun struct {
	status   interp.Status // of a node in a flow
	outdated bool          // an edit has changed what its pins would get, and it has not run since
	frame    int64         // 0 if it has not run
	firstPin int
}

func (r *lastRun) copyFrom(o *lastRun) {
	r.program = o.program
	r.nodes = append(r.nodes[:0], o.nodes...)
	r.pins = append(r.pins[:0], o.pins...)
}

func (r *lastRun) pinsOf(n *ir.Node) []geom.Vec2 {
	return r.pins[r.nodes[n.Index].firstPin:][:len(n.In)+len(n.Out)]
}

func (w *watch) unused() bool { return w.viewers == 0 && w.history.readers == 0 }

// setProgram starts afresh, unless the entity already runs p.
func (w *watch) setProgram(p *interp.Program) {
	if w.program == p {
		return
	}
	w.program, w.nodes, w.stops = p, make([]nodeRun, len(p.Nodes)), nil
	count := 0
	for i, n := range p.Nodes {
		w.nodes[i].firstPin = count
		count += len(n.In) + len(n.Out)
	}
	w.pins = make([]geom.Vec2, count)
}

func (w *watch) Reset() {
	for i := range w.nodes {
		w.nodes[i] = nodeRun{firstPin: w.nodes[i].firstPin}
	}
	clear(w.pins)
	w.hit = nil
}

func (w *watch) Reloaded(from, to *interp.Program, nodes []*ir.Node) {
	if w.program != from {
		return
	}
	if from.SharesNodes(to.Graph) && slices.Equal(nodes, to.Nodes) {
		w.followPatch(from, to)
		return
	}
	before := w.lastRun
	w.setProgram(to)
	for i, n := range nodes {
		if n == nil || n.Reader != nil && to.CurrentNode(n).Text != from.CurrentNode(from.Nodes[i]).Text {
			continue
		}
		w.nodes[n.Index].status, w.nodes[n.Index].frame = before.nodes[i].status, before.nodes[i].frame
		if old := from.Nodes[i]; haveSameTypes(old, n) {
			copy(w.pinsOf(n), before.pinsOf(old))
		}
	}
	edits := newEditFinder(from, to, nodes)
	for i, n := range nodes {
		if n != nil {
			w.nodes[n.Index].outdated = before.nodes[i].outdated || edits.affect(from.Nodes[i])
		}
	}
}

// A patchEffect is the nodes whose pins some patched inputs affect. A drag patches the same inputs in every frame.
type patchEffect struct {
	inputs map[*ir.Input]bool
	nodes  []*ir.Node
}

// followPatch is Reloaded for a program that has the same nodes.
func (w *watch) followPatch(from, to *interp.Program) {
	w.program = to
	if inputs := from.Differences(to.Graph); !maps.Equal(inputs, w.lastPatch.inputs) {
		edits := newEditFinder(from, to, to.Nodes)
		w.lastPatch = patchEffect{inputs, slices.DeleteFunc(slices.Clone(to.Nodes), func(n *ir.Node) bool { return !edits.affect(n) })}
	}
	for _, n := range w.lastPatch.nodes {
		w.nodes[n.Index].outdated = true
	}
}

// An editFinder finds the nodes of an old program whose pins a reload affects.
type editFinder struct {
	from, to *ir.Graph
	// These go by a node's index in from.
	successors      []*ir.Node // the one that takes its place, or nil
	known, affected []bool
}

func newEditFinder(from, to *interp.Program, successors []*ir.Node) *editFinder {
	return &editFinder{from.Graph, to.Graph, successors, make([]bool, len(successors)), make([]bool, len(successors))}
}

// affect reports whether the reload changed a node's inputs or params, or those of a data node that feeds it.
func (f *editFinder) affect(old *ir.Node) bool {
	if !f.known[old.Index] {
		f.affected[old.Index] = !f.sameInputs(old, f.successors[old.Index])
		f.known[old.Index] = true
	}
	return f.affected[old.Index]
}

func (f *editFinder) sameInputs(old, now *ir.Node) bool {
	if now == nil || len(old.In) != len(now.In) || len(old.Params) != len(now.Params) {
		return false
	}
	for k := range old.In {
		if !f.sameInput(&old.In[k], &now.In[k]) {
			return false
		}
	}
	for k := range old.Params {
		if p := &old.Params[k].Input; p.Names != ops.NamesVar && p.Names != ops.NamesState && !f.sameInput(p, &now.Params[k].Input) {
			return false
		}
	}
	return true
}

func (f *editFinder) sameInput(old, now *ir.Input) bool {
	if old.Source == ir.Wire && now.Source == ir.Wire {
		if f.successors[old.From.Index] != now.From || old.Index != now.Index || old.From.Op.Kind == ops.Data && f.affect(old.From) {
			return false
		}
	}
	return old.Source == now.Source && f.from.CurrentInput(old).SameNumbers(f.to.CurrentInput(now))
}

func haveSameTypes(a, b *ir.Node) bool {
	return a == b || slices.EqualFunc(a.In, b.In, func(x, y ir.Input) bool { return x.Type == y.Type }) &&
		slices.EqualFunc(a.Out, b.Out, func(x, y ops.Pin) bool { return x.Type == y.Type })
}

func (w *watch) NodeRan(n *ir.Node, result interp.Status) {
	w.nodes[n.Index].status = result
	w.checkBreakpoint(n)
	if n.Op.Kind == ops.Trigger && n.Op.On != ops.OnTick {
		w.recordEntered(n)
	}
}

func (w *watch) TaskEntered(n *ir.Node) {
	w.nodes[n.Index].frame = w.rt.Frame()
	w.checkBreakpoint(n)
	w.recordEntered(n)
}

func (w *watch) recordEntered(n *ir.Node) {
	w.Record(interp.Entry{Frame: w.rt.Frame(), Node: n.ID, Kind: interp.NodeEntered})
}

func (w *watch) checkBreakpoint(n *ir.Node) {
	if w.stops != nil && w.stops[n.Index] && w.hit == nil {
		w.hit = n
	}
}

func (w *watch) PinsRead(n *ir.Node, values []geom.Vec2, first bool) {
	w.nodes[n.Index].frame, w.nodes[n.Index].outdated = w.rt.Frame(), false
	pins := w.pinsOf(n)
	for k, v := range values {
		if first || k >= len(n.In) || !n.In[k].AtStart {
			pins[k] = v
		}
	}
}

func (w *watch) Faulted(n *ir.Node) {
	if w.program != nil && n.Index < len(w.nodes) && w.program.Nodes[n.Index].ID == n.ID {
		w.nodes[n.Index].status, w.nodes[n.Index].frame = interp.Failed, w.rt.Frame()
	}
}
