package interp

import (
	"fmt"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// The most instances that one file may have at one depth.
const maxNested = 200_000

// The state of a DynamicSubtree.
const (
	nestedPath = iota // 0 while it has no instance
	nestedRow
	nestedStateSize
)

func dynamicSubtreeOp() ops.Op {
	return ops.Op{
		Name: "DynamicSubtree", Caption: "run {path}", Kind: ops.Task, Traits: ops.OneCore | ops.LoadsAtRunTime, State: nestedStateSize,
		In:      ops.Pins{ops.Named("path", ops.NamesBehavior).ReadAtStart()},
		Summary: "Runs the root of a behavior file that is chosen while the game runs.",
		Code: Code{control: &control{
			tick: (*walker).tickNested, cancel: (*walker).cancelNested,
			layOut: func(a *assembler, n *node) { a.dynamicSubtrees = append(a.dynamicSubtrees, n) },
		}},
	}
}

// nestedGroup finds the instances of a file at a depth. Each depth has groups
// of its own, so a group never grows while one of its rows is being stepped.
func (rt *Runtime) nestedGroup(path heap.Handle, depth int) *group {
	for _, g := range rt.groups {
		if g.depth == depth && g.path == path {
			return g
		}
	}
	return nil
}

// nestedIn is the instance that a DynamicSubtree node is running.
func (rt *Runtime) nestedIn(in instance, n *node) (instance, bool) {
	path := heap.Handle(*in.cell(n.stateColumn + nestedPath))
	if path == 0 {
		return instance{}, false
	}
	return instance{rt.nestedGroup(path, in.depth+1), int(*in.cell(n.stateColumn + nestedRow))}, true
}

func (rt *Runtime) releaseNested(in instance) {
	for _, n := range in.program.dynamicSubtrees {
		rt.releaseUnder(in, n)
	}
}

func (rt *Runtime) releaseUnder(in instance, n *node) {
	if inner, ok := rt.nestedIn(in, n); ok {
		rt.releaseNested(inner)
		inner.entities[inner.row] = 0
		inner.freeRows = append(inner.freeRows, int32(inner.row))
		*in.cell(n.stateColumn + nestedPath), *in.cell(n.stateColumn + nestedRow) = 0, 0
	}
}

// startNested makes the instance that a DynamicSubtree will run. It gives a fault, or "".
func (w *walker) startNested(t *task) string {
	rt, depth, path := w.rt, w.group.depth+1, heap.Handle(w.number(t.in[0]))
	name := rt.heap.Text(path)
	p := rt.host.Program(name)
	switch {
	case p == nil:
		return fmt.Sprintf("the subtree %q is missing or does not compile", name)
	case p.Root == nil:
		return fmt.Sprintf("the subtree %q has no root to run", name)
	case depth > ir.MaxSubtreeDepth:
		return "subtrees are nested deeper than the limit of 32"
	}
	g := rt.nestedGroup(path, depth)
	if g == nil {
		g = rt.newGroup(p)
		g.path, g.depth = path, depth
		rt.groups = append(rt.groups, g)
	}
	if len(g.entities)-len(g.freeRows) >= maxNested {
		return "running subtrees are over the limit of 200,000"
	}
	inner := instance{g, g.add(w.Entity(w.lane))}
	rt.initialize(inner, &Setup{Program: g.program})
	*w.state(t, nestedPath), *w.state(t, nestedRow) = float64(path), float64(inner.row)
	for i := range rt.heard {
		if s := &rt.heard[i]; s.Target == 0 || s.Target == w.Entity(w.lane) {
			rt.noteSignal(inner, s, w.clock())
		}
	}
	w.record(w.lane, SubtreePushed, t.Node, types.StringValue(name))
	return ""
}

func (w *walker) tickNested(t *task, first bool) Status {
	if first {
		evaluated := w.evaluateInputs(t, true)
		if !evaluated {
			return Failed
		}
		fault := w.startNested(t)
		if fault != "" {
			w.queueFault(w.lane, t.Node, fault)
			return Failed
		}
	}
	inner := w.nestedWalker(t)
	result := inner.stepTree(&inner.tasks[0])
	copyShared(w.instance(w.lane), inner.instance(0))
	if result != Running {
		w.endNested(t)
	}
	return result
}

func (w *walker) cancelNested(t *task) {
	inner := w.nestedWalker(t)
	inner.cancelTree(0)
	copyShared(w.instance(w.lane), inner.instance(0))
	w.endNested(t)
}

func (w *walker) endNested(t *task) {
	w.record(w.lane, SubtreePopped, t.Node, types.StringValue(w.rt.heap.Text(heap.Handle(*w.state(t, nestedPath)))))
	w.rt.releaseUnder(w.instance(w.lane), t.node)
}

// nestedWalker gives a walker for the instance under a DynamicSubtree, up to date with this one.
func (w *walker) nestedWalker(t *task) *walker {
	outer := w.instance(w.lane)
	inner, _ := w.rt.nestedIn(outer, t.node)
	copyShared(inner, outer)
	if w.nested == nil {
		w.nested = newBatch(w.rt, w.queue, w.meter, w.Core)
		w.nested.walker.outer = w
	}
	w.nested.bind(inner.group, inner.row, 1)
	return w.nested.walker.begin(0)
}

func areShared(a, b *ir.Var) bool { return a.Type == b.Type && !a.Private && !b.Private }

// copyShared copies what an instance and its nested one have in common: the clock,
// the random stream, and the vars and tag cooldowns that both name.
func copyShared(to, from instance) {
	*to.cell(colIdle), *to.cell(colRandom) = *from.cell(colIdle), *from.cell(colRandom)
	for i := range from.program.Vars {
		if k := to.program.VarIndex(from.program.vars[i].name); k >= 0 && areShared(&to.program.Vars[k], &from.program.Vars[i]) {
			to.writeVar(k, from.readVar(i), from.varIsSet(i))
		}
	}
	for tag, column := range from.program.cooldowns {
		if k, ok := to.program.cooldowns[tag]; ok {
			*to.cell(k) = *from.cell(column)
		}
	}
}
