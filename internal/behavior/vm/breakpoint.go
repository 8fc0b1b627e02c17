package vm

import (
	"cmp"
	"slices"
)

// A Breakpoint asks to hear when a node, or anything inside it, is entered.
type Breakpoint struct {
	File   string // with File "", Node is an id with its subtrees' prefixes
	Node   string
	Entity Entity // 0: all that run the node
}

// A Hit is a breakpoint reached.
type Hit struct {
	Entity     Entity
	Node       *Node // what was entered
	Breakpoint Breakpoint
}

// SetBreakpoints replaces the breakpoints. They only report: see Hits.
func (rt *Runtime) SetBreakpoints(breakpoints []Breakpoint) {
	rt.breakpoints, rt.breaksOf = slices.Clone(breakpoints), map[*Program][]bool{}
	for e, w := range rt.watches {
		w.breaks, w.hit = nil, nil
		rt.dropIfUnclaimed(e)
	}
}

func (b Breakpoint) names(n *Node) bool {
	return b.File == "" && n.ID == b.Node || n.File == b.File && n.Local == b.Node
}

// covers reports whether entering n reaches the breakpoint.
func (b Breakpoint) covers(p *Program, n *Node) bool {
	if n.task < 0 {
		return b.names(n)
	}
	for t := n.task; t >= 0; t = p.tasks[t].parent {
		if b.names(p.tasks[t].Node) && (t == n.task || t == p.tasks[t].body) {
			return true
		}
	}
	return false
}

// breaksIn marks the nodes at which an entity stops, or gives nil if there is none.
func (rt *Runtime) breaksIn(p *Program, e Entity) (breaks []bool) {
	for _, b := range rt.breakpoints {
		for i := 0; i < len(p.Nodes) && (b.Entity == 0 || b.Entity == e); i++ {
			if b.covers(p, p.Nodes[i]) {
				if breaks == nil {
					breaks = make([]bool, len(p.Nodes))
				}
				breaks[i] = true
			}
		}
	}
	return breaks
}

// armBreakpoints watches the entities that have a breakpoint to reach.
func (rt *Runtime) armBreakpoints() {
	if len(rt.breakpoints) == 0 {
		return
	}
	for _, w := range rt.watches {
		w.hit = nil
	}
	for _, b := range rt.breakpoints {
		if p := rt.Program(b.Entity); p != nil && rt.claim(b.Entity).breaks == nil {
			rt.watches[b.Entity].breaks = rt.breaksIn(p, b.Entity)
		}
	}
	if len(rt.breaksOf) > 2*len(rt.groups) {
		clear(rt.breaksOf)
	}
	for _, g := range rt.groups {
		breaks, known := rt.breaksOf[g.program]
		if !known {
			breaks = rt.breaksIn(g.program, 0)
			rt.breaksOf[g.program] = breaks
		}
		for row := 0; breaks != nil && g.depth == 0 && row < len(g.entities); row++ {
			if w := rt.claim(g.entities[row]); w.breaks == nil {
				w.breaks = breaks
			}
		}
	}
}

// Hits lists the breakpoints reached in this frame, oldest entity first.
func (rt *Runtime) Hits() (hits []Hit) {
	if len(rt.breakpoints) == 0 {
		return nil
	}
	for e, w := range rt.watches {
		for _, b := range rt.breakpoints {
			if w.hit != nil && (b.Entity == 0 || b.Entity == e) && b.covers(w.program, w.hit) {
				hits = append(hits, Hit{e, w.hit, b})
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(a.Entity, b.Entity) })
	return hits
}
