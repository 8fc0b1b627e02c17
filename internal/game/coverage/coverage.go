// Package coverage records which nodes of a project's behaviors have been entered, over any number of runs.
package coverage

import (
	"cmp"
	"slices"
	"sync/atomic"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A Node is one that a file has. It counts as entered if that happened in any behavior that includes the file.
type Node struct {
	File, ID string
}

// An Entry describes a node.
type Entry struct {
	Node
	Op      string
	Pos     source.Pos
	Entered bool
}

// A Coverage is of one version of a project. Runtimes may report to it from several goroutines.
type Coverage struct {
	tracers map[*interp.Program]*tracer
	nodes   map[Node]*mark
}

type mark struct {
	entry   Entry
	entered atomic.Bool
}

// New starts with no node entered. It leaves out data nodes, which control never enters. If the project
// has a DynamicSubtree, it also leaves out the files that only that could run, since those cannot be traced.
func New(content *project.Content) *Coverage {
	c := &Coverage{tracers: map[*interp.Program]*tracer{}, nodes: map[Node]*mark{}}
	programs := content.Programs()
	if slices.ContainsFunc(programs, (*interp.Program).HasDynamicSubtrees) {
		programs = slices.DeleteFunc(programs, func(p *interp.Program) bool {
			return !slices.ContainsFunc(content.Specs, func(s *project.Spec) bool { return s.Setup != nil && s.Setup.Program == p })
		})
	}
	for _, p := range programs {
		t := &tracer{marks: make([]*mark, len(p.Nodes))}
		for i, n := range p.Nodes {
			if n.Reader != nil || n.Op.Kind == ops.Data {
				continue
			}
			node := Node{n.File, n.Local}
			if c.nodes[node] == nil {
				c.nodes[node] = &mark{entry: Entry{Node: node, Op: n.Op.Name, Pos: n.Pos}}
			}
			t.marks[i] = c.nodes[node]
		}
		c.tracers[p] = t
	}
	return c
}

// Entries lists the nodes, by file and then by their place in it.
func (c *Coverage) Entries() (entries []Entry) {
	for _, m := range c.nodes {
		entry := m.entry
		entry.Entered = m.entered.Load()
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Col, b.Pos.Col), cmp.Compare(a.ID, b.ID))
	})
	return entries
}

// Missed reports whether a node could have been entered and was not.
func (c *Coverage) Missed(n Node) bool { return c.nodes[n] != nil && !c.nodes[n].entered.Load() }

// Observe makes a runtime report from its next frame on. Its debugger goes on working.
func (c *Coverage) Observe(rt *interp.Runtime) {
	rt.SetObserver(&observer{Observer: rt.Observer(), coverage: c, rt: rt})
}

// An observer adds to another.
type observer struct {
	interp.Observer
	coverage *Coverage
	rt       *interp.Runtime
}

// wants reports whether a program has a node left to enter. Others are not traced, and so run at full speed.
func (o *observer) wants(p *interp.Program) bool {
	t := o.coverage.tracers[p]
	return t != nil && slices.ContainsFunc(t.marks, func(m *mark) bool { return m != nil && !m.entered.Load() })
}

func (o *observer) FrameBegan() {
	o.Observer.FrameBegan()
	for p, entities := range o.rt.Programs() {
		if o.wants(p) {
			for _, e := range entities {
				o.rt.SetTraced(e, true)
			}
		}
	}
}

func (o *observer) Attached(e interp.Entity, p *interp.Program) bool {
	return o.Observer.Attached(e, p) || o.wants(p)
}

func (o *observer) Tracer(e interp.Entity) interp.Tracer {
	own, other := o.coverage.tracers[o.rt.Program(e)], o.Observer.Tracer(e)
	switch {
	case own == nil:
		return other
	case other == nil:
		return own
	}
	return both{other, own}
}

// A tracer marks the nodes of one program.
type tracer struct {
	marks []*mark // by node. It is nil for one that is left out
}

func (t *tracer) TaskEntered(n *ir.Node) {
	if m := t.marks[n.Index]; m != nil && !m.entered.Load() {
		m.entered.Store(true)
	}
}

func (t *tracer) NodeRan(n *ir.Node, _ interp.Status) { t.TaskEntered(n) }

func (*tracer) PinsRead(*ir.Node, []geom.Vec2, bool)        {}
func (*tracer) Faulted(*ir.Node)                            {}
func (*tracer) StepBegan()                                  {}
func (*tracer) StepEnded()                                  {}
func (*tracer) Recording() bool                             { return false }
func (*tracer) Record(interp.Entry)                         {}
func (*tracer) Reset()                                      {}
func (*tracer) Reloaded(_, _ *interp.Program, _ []*ir.Node) {}

// both adds a tracer to the debugger's.
type both struct {
	interp.Tracer
	own *tracer
}

func (b both) TaskEntered(n *ir.Node) {
	b.Tracer.TaskEntered(n)
	b.own.TaskEntered(n)
}

func (b both) NodeRan(n *ir.Node, result interp.Status) {
	b.Tracer.NodeRan(n, result)
	b.own.NodeRan(n, result)
}
