package vm

import (
	"fmt"

	"pinwheel/internal/behavior/graph"
)

// MaxSubtreeDepth is how deep subtrees may nest, spliced or dynamic.
const MaxSubtreeDepth = 32

// The most instances that one file may have at one depth.
const maxNested = 200_000

// The words of a DynamicSubtree.
const (
	nestedPath = iota // 0 while it has no instance
	nestedRow
)

func (p *Program) nests() bool { return len(p.dynamic) > 0 }

// nestedGroup finds the instances of a file at a depth. Each depth has groups
// of its own, so a group never grows while one of its rows is being stepped.
func (rt *Runtime) nestedGroup(path Symbol, depth int) *group {
	for _, g := range rt.groups {
		if g.depth == depth && g.path == path {
			return g
		}
	}
	return nil
}

// nestedIn is the instance that a DynamicSubtree node is running.
func (rt *Runtime) nestedIn(in instance, n *Node) (instance, bool) {
	path := Symbol(*in.at(n.word + nestedPath))
	if path == 0 {
		return instance{}, false
	}
	return instance{rt.nestedGroup(path, in.depth+1), int(*in.at(n.word + nestedRow))}, true
}

func (rt *Runtime) releaseNested(in instance) {
	for _, n := range in.program.dynamic {
		rt.releaseUnder(in, n)
	}
}

func (rt *Runtime) releaseUnder(in instance, n *Node) {
	if inner, ok := rt.nestedIn(in, n); ok {
		rt.releaseNested(inner)
		inner.entities[inner.row], inner.free = 0, append(inner.free, int32(inner.row))
		*in.at(n.word + nestedPath), *in.at(n.word + nestedRow) = 0, 0
	}
}

// stamp tells an instance's event transitions, and its nested instances', that an event has come.
func (rt *Runtime) stamp(in instance, event Symbol, clock float64) {
	if l := in.program.events[event]; l != nil {
		for _, t := range l.transitions {
			*in.at(t.word) = clock
		}
	}
	for _, n := range in.program.dynamic {
		if inner, ok := rt.nestedIn(in, n); ok {
			rt.stamp(inner, event, clock)
		}
	}
}

// push makes the instance that a DynamicSubtree will run. It gives a fault, or "".
func (w *walker) push(t *task) string {
	rt, depth, path := w.rt, w.group.depth+1, Symbol(w.number(&t.In[0]))
	name := rt.symbols.Text(path)
	p := rt.host.Program(name)
	switch {
	case p == nil:
		return fmt.Sprintf("the subtree %q is missing or does not compile", name)
	case p.Root == nil:
		return fmt.Sprintf("the subtree %q has no root to run", name)
	case depth > MaxSubtreeDepth:
		return "subtrees are nested deeper than the limit of 32"
	}
	g := rt.nestedGroup(path, depth)
	if g == nil {
		g = rt.newGroup(p)
		g.path, g.depth = path, depth
		rt.groups = append(rt.groups, g)
	}
	if len(g.entities)-len(g.free) >= maxNested {
		return "running subtrees are over the limit of 200,000"
	}
	inner := instance{g, g.add(w.Entity(w.lane))}
	rt.initialize(inner, &Setup{Program: g.program})
	inner.setFlags(inner.row, 0)
	*w.own(t, nestedPath), *w.own(t, nestedRow) = float64(path), float64(inner.row)
	for i := range rt.heard {
		if s := &rt.heard[i]; s.Target == 0 || s.Target == w.Entity(w.lane) {
			rt.stamp(inner, s.Name, w.clock())
		}
	}
	w.record(w.lane, SubtreePushed, t.Node, graph.StringValue(name))
	return ""
}

func (w *walker) tickNested(t *task, first bool) Status {
	if first {
		if fault := w.push(t); fault != "" {
			w.report(w.lane, t.Node, fault)
			return Failed
		}
	}
	inner := w.descend(t)
	result := inner.stepTree(&inner.tasks[0])
	share(w.instance(w.lane), inner.instance(0))
	if result != Running {
		w.pop(t)
	}
	return result
}

func (w *walker) cancelNested(t *task) {
	inner := w.descend(t)
	inner.cancelTree(0)
	share(w.instance(w.lane), inner.instance(0))
	w.pop(t)
}

func (w *walker) pop(t *task) {
	w.record(w.lane, SubtreePopped, t.Node, graph.StringValue(w.rt.symbols.Text(Symbol(*w.own(t, nestedPath)))))
	w.rt.releaseUnder(w.instance(w.lane), t.Node)
}

// descend gives a walker for the instance under a DynamicSubtree, up to date with this one.
func (w *walker) descend(t *task) *walker {
	outer := w.instance(w.lane)
	inner, _ := w.rt.nestedIn(outer, t.Node)
	share(inner, outer)
	return w.walkerOf(inner)
}

func (w *walker) walkerOf(inner instance) *walker {
	if w.nested == nil {
		w.nested = newBatch(w.rt, w.queue)
		w.nested.walker.outer, w.nested.Core = w, w.Core
	}
	w.nested.bind(inner.group, inner.row, 1)
	return w.nested.walker.begin(0)
}

// share copies what an instance and its nested one have in common: the clock,
// the random stream, and the vars and tag cooldowns that both name.
func share(to, from instance) {
	*to.at(colIdle), *to.at(colRandom) = *from.at(colIdle), *from.at(colRandom)
	for i := range from.program.Vars {
		v := &from.program.Vars[i]
		if k := to.program.VarIndex(v.symbol); k >= 0 && to.program.Vars[k].Type == v.Type {
			x, y, set := from.readVar(i)
			to.writeVar(k, x, y, set)
		}
	}
	for tag, column := range from.program.cooldowns {
		if k, ok := to.program.cooldowns[tag]; ok {
			*to.at(k) = *from.at(column)
		}
	}
}
