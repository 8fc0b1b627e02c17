package vm

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/geom"
)

// A watch is what is kept about one entity only while somebody looks: the
// statuses of its flows, the values on its pins, its history and breakpoints.
// Methods on a nil watch do nothing.
type watch struct {
	viewers int
	program *Program
	marks   []mark    // by node
	samples []float64 // two numbers for each input and output, from Node.sampled
	history history
	breaks  []bool // by node, or nil
	hit     *Node  // the first breakpoint reached in this frame
}

type mark struct {
	status Status
	frame  int64 // when the node last ran; 0 if never
}

func (w *watch) unclaimed() bool { return w.viewers == 0 && w.history.readers == 0 }

func (w *watch) clear() {
	if w != nil {
		clear(w.marks)
		clear(w.samples)
		w.hit = nil
	}
}

func (w *watch) fit(p *Program) {
	if w.program != p {
		w.program, w.marks, w.samples, w.breaks = p, make([]mark, len(p.Nodes)), make([]float64, p.samples), nil
	}
}

func (w *watch) copySeen(o *watch) {
	w.program, w.marks, w.samples = o.program, append(w.marks[:0], o.marks...), append(w.samples[:0], o.samples...)
}

// follow carries what was seen over a reload.
func (w *watch) follow(p *plan) {
	if w == nil || w.program != p.from {
		return
	}
	marks, samples := w.marks, w.samples
	w.fit(p.to)
	for i, n := range p.nodes {
		if old := p.from.Nodes[i]; n != nil {
			w.marks[n.index] = marks[i]
			if len(n.In) == len(old.In) {
				copy(w.samples[n.sampled:], samples[old.sampled:][:2*(len(n.In)+len(n.Out))])
			}
		}
	}
}

// connectWatch flags a row if it is to be watched.
func (rt *Runtime) connectWatch(in instance) {
	e := in.entities[in.row]
	if rt.watchAll {
		rt.watchOf(e)
	}
	if w := rt.watches[e]; w != nil {
		w.fit(in.program)
		in.setFlags(in.row, in.flags[in.row]|rowWatched)
	}
}

func (rt *Runtime) watchOf(e Entity) *watch {
	if rt.watches[e] == nil {
		rt.watches[e] = &watch{}
	}
	return rt.watches[e]
}

// claim makes sure that an entity is watched, now or whenever it exists.
func (rt *Runtime) claim(e Entity) *watch {
	w := rt.watchOf(e)
	if in, ok := rt.find(e); ok {
		rt.connectWatch(in)
	}
	return w
}

func (rt *Runtime) dropIfUnclaimed(e Entity) {
	if w := rt.watches[e]; w == nil || !w.unclaimed() || rt.watchAll {
		return
	}
	delete(rt.watches, e)
	if in, ok := rt.find(e); ok {
		in.setFlags(in.row, in.flags[in.row]&^rowWatched)
	}
}

// Watch starts keeping an entity's flow statuses and pin values, until a
// matching Unwatch. Watching never changes a result.
func (rt *Runtime) Watch(e Entity) { rt.claim(e).viewers++ }

// Unwatch undoes one Watch.
func (rt *Runtime) Unwatch(e Entity) {
	if w := rt.watches[e]; w != nil && w.viewers > 0 {
		w.viewers--
		rt.dropIfUnclaimed(e)
	}
}

// WatchAll watches every entity, present and future.
func (rt *Runtime) WatchAll() {
	rt.watchAll = true
	for _, g := range rt.groups {
		for row := 0; g.depth == 0 && row < len(g.entities); row++ {
			rt.connectWatch(instance{g, row})
		}
	}
}

// observeRun notes what a node of a flow has just done on the watched lanes.
func (b *Batch) observeRun(n *Node, sel []Lane) {
	for _, i := range sel {
		w, status := b.watches[i], b.marks[i]
		if w == nil || n.Op.Kind == Trigger && status == Failed {
			continue
		}
		if status == Resting {
			status = Succeeded
		}
		b.sample(n, i, true)
		w.marks[n.index].status = status
		w.reach(n)
		if n.Op.Kind == Trigger && n.Op.On != OnTick {
			b.record(i, NodeEntered, n, graph.Value{})
		}
	}
}

func (w *walker) observeEntry(t *task) {
	if seen := w.watches[w.lane]; seen != nil {
		seen.marks[t.index].frame = w.rt.frame
		seen.reach(t.Node)
		w.record(w.lane, NodeEntered, t.Node, graph.Value{})
	}
}

func (w *watch) reach(n *Node) {
	if w.breaks != nil && w.breaks[n.index] && w.hit == nil {
		w.hit = n
	}
}

// sample keeps the values on a node's pins.
func (b *Batch) sample(n *Node, i Lane, first bool) {
	w := b.watches[i]
	if w == nil {
		return
	}
	w.marks[n.index].frame = b.rt.frame
	samples := w.samples[n.sampled:]
	keep := func(k int, v geom.Vec2) { samples[2*k], samples[2*k+1] = v.X, v.Y }
	for k := range n.In {
		// A start-only input's register is stale after the first tick.
		if !n.In[k].AtStart || first {
			keep(k, b.read(n.In[k].operand, n.In[k].Type, i))
		}
	}
	for k := range n.Out {
		keep(len(n.In)+k, b.read(n.out[k], n.Out[k].Type, i))
	}
}
