package debug

import (
	"cmp"
	"slices"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
)

// A Breakpoint asks to hear when a node, or anything inside it, is entered.
type Breakpoint struct {
	File   string // with File "", Node is an id with its subtrees' prefixes
	Node   string
	Entity interp.Entity // 0: all that run the node
}

// A Hit is a breakpoint reached.
type Hit struct {
	Entity     interp.Entity
	Node       *ir.Node // what was entered
	Breakpoint Breakpoint
}

// SetBreakpoints replaces the breakpoints. They only report: see Hits.
func (d *Debugger) SetBreakpoints(breakpoints []Breakpoint) {
	d.breakpoints = slices.Clone(breakpoints)
	d.stopsOf = map[*interp.Program][]bool{}
	for e, w := range d.watches {
		w.stops, w.hit = nil, nil
		d.dropIfUnused(e)
	}
}

func (b Breakpoint) names(n *ir.Node) bool {
	return b.File == "" && n.ID == b.Node || n.File == b.File && n.Local == b.Node
}

// covers reports whether entering n reaches the breakpoint: it names n, or a task or a state around n.
func (b Breakpoint) covers(n *ir.Node) bool {
	if n.Reader != nil {
		return false
	}
	if b.names(n) {
		return true
	}
	around := n.Owner
	if around != nil && n.Op.Kind == ops.Decorator {
		around = around.Owner // a decorator is outside the node that lists it
	}
	for ; around != nil; around = around.Owner {
		if b.names(around) {
			return true
		}
	}
	return false
}

// stopsIn marks the nodes at which an entity stops, or gives nil if there is none.
func (d *Debugger) stopsIn(p *interp.Program, e interp.Entity) (stops []bool) {
	for _, b := range d.breakpoints {
		for i := 0; i < len(p.Nodes) && (b.Entity == 0 || b.Entity == e); i++ {
			if b.covers(p.Nodes[i]) {
				if stops == nil {
					stops = make([]bool, len(p.Nodes))
				}
				stops[i] = true
			}
		}
	}
	return stops
}

// armBreakpoints watches the entities that have a breakpoint to reach.
func (d *Debugger) armBreakpoints() {
	if len(d.breakpoints) == 0 {
		return
	}
	for _, w := range d.watches {
		w.hit = nil
	}
	for _, b := range d.breakpoints {
		p := d.rt.Program(b.Entity)
		if p == nil {
			continue
		}
		w := d.ensureWatch(b.Entity)
		if w.stops == nil {
			w.stops = d.stopsIn(p, b.Entity)
		}
	}
	programs := 0
	for p, entities := range d.rt.Programs() {
		programs++
		stops, known := d.stopsOf[p]
		if !known {
			stops = d.stopsIn(p, 0)
			d.stopsOf[p] = stops
		}
		for i := 0; stops != nil && i < len(entities); i++ {
			w := d.ensureWatch(entities[i])
			if w.stops == nil {
				w.stops = stops
			}
		}
	}
	if len(d.stopsOf) > 2*programs {
		clear(d.stopsOf) // most are of versions that have been reloaded
	}
}

// Hits lists the breakpoints reached in this frame, oldest entity first.
func (d *Debugger) Hits() (hits []Hit) {
	if len(d.breakpoints) == 0 {
		return nil
	}
	for e, w := range d.watches {
		for _, b := range d.breakpoints {
			if w.hit != nil && (b.Entity == 0 || b.Entity == e) && b.covers(w.hit) {
				hits = append(hits, Hit{e, w.hit, b})
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(a.Entity, b.Entity) })
	return hits
}
