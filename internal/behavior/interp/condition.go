package interp

import (
	"math"
	"slices"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
)

// The index of a Condition's abort param is a set of these bits.
const (
	abortSelf = 1 << iota
	abortLower
)

func conditionOp() ops.Op {
	return ops.Op{
		Name: "Condition", Caption: "if {cond}[, abort {abort}]", Kind: ops.Decorator, In: ops.Pins{ops.Bool("cond")},
		Params:  ops.Pins{ops.Choice("abort", "none", "self", "lower", "both")},
		Summary: "Refuses entry unless cond holds. It can also abort its node, or later siblings.",
		Check:   checkCondition,
		Code: decorator(control{
			link:  (*assembler).linkCondition,
			admit: (*walker).testCondition,
			abort: func(w *walker, top, t *task, _ int32) (move, bool) {
				if t.aborts&abortSelf == 0 || !w.needsTest(t) {
					return move{}, false
				}
				holds := w.testCondition(t)
				if holds {
					return move{}, false
				}
				return w.abortAndFail(top, t), true
			},
			abortTogether: (*walker).abortWhereFalse,
			wakeAt: func(w *walker, t *task, _ int32) float64 {
				if t.aborts&abortSelf != 0 && w.needsTest(t) {
					return 0
				}
				return math.MaxFloat64
			},
		}),
	}
}

func checkCondition(n ops.Checker) {
	abort, decorated := n.Text("abort"), n.Owner()
	if decorated == nil || abort != "lower" && abort != "both" {
		return
	}
	if parent := decorated.Owner(); parent == nil || !parent.Op().Is(ops.ChildrenByPriority) {
		n.Errorf("abort", " aborts lower siblings, so its node %q must be a child of a Selector", decorated.ID())
	}
}

// needsTest reports whether a condition's answer may have changed since it was last tested.
func (w *walker) needsTest(t *task) bool { return t.polled || !w.has(t.self, flagUpToDate) }

func (w *walker) testCondition(t *task) bool {
	holds := w.test(t)
	if w.traced && t.In[0].Source == ir.FromVar {
		w.recordVar(w.lane, VarRead, t.Node, t.In[0].Index)
	}
	return holds
}

// testPreemption reports whether a condition that aborts lower siblings has come
// true on the chain with this top, and the chain's other conditions hold.
func (w *walker) testPreemption(top *task) bool {
	for _, t := range top.conditions {
		if t.aborts&abortLower == 0 || !w.needsTest(t) {
			continue
		}
		heldBefore := w.has(t.self, flagAnswer)
		holds := w.testCondition(t)
		if !holds || heldBefore {
			continue
		}
		preempts := w.confirmPreemption(top, t)
		if preempts {
			return true
		}
	}
	return false
}

// confirmPreemption tests the other conditions of a chain, one of whose conditions has come true.
func (w *walker) confirmPreemption(top, t *task) bool {
	for _, other := range top.conditions {
		if other == t {
			continue
		}
		holds := w.testCondition(other)
		if !holds {
			w.flags[t.self] &^= flagAnswer // so that it counts as having come true next time too
			return false
		}
	}
	return true
}

func (a *assembler) linkCondition(t *task) {
	t.aborts = t.Params[0].Choice
	top := &a.tasks[t.top]
	top.conditions = append(top.conditions, t)
}

// findDependencies works out when each aborting condition must be tested again.
// One that aborts lower siblings also depends on its node's other conditions.
func (a *assembler) findDependencies() {
	known := map[*ir.Node]*dependencies{}
	for i := range a.tasks {
		t := &a.tasks[i]
		if t.aborts == 0 {
			continue
		}
		var all dependencies
		for _, other := range a.tasks[t.top].conditions {
			if other == t || t.aborts&abortLower != 0 {
				all.add(dependenciesOf(other.Node, known))
			}
		}
		t.polled = all.world
		for _, v := range all.vars {
			a.vars[v].dependents = append(a.vars[v].dependents, t.self)
		}
	}
}

// findSleepless marks the tasks that a polled condition could abort. It follows findDependencies.
func (a *assembler) findSleepless() {
	preemptible := make([]bool, len(a.tasks)) // an earlier sibling has a polled condition that aborts it
	abortsLower := func(c *task) bool { return c.polled && c.aborts&abortLower != 0 }
	for i := range a.tasks {
		t := &a.tasks[i]
		inherits := t.self != t.treeTop && a.tasks[t.parent].neverSleeps
		t.neverSleeps = inherits || preemptible[i] || t.polled && t.aborts&abortSelf != 0
		if t.sibling >= 0 && a.tasks[t.parent].Op.Is(ops.ChildrenByPriority) && t.list == graph.Children {
			preemptible[t.sibling] = preemptible[i] || slices.ContainsFunc(t.conditions, abortsLower)
		}
	}
}

// dependencies is what a node's inputs read.
type dependencies struct {
	vars  []int
	world bool // something other than vars, so vars is empty
}

// Past this many vars a condition is polled, which bounds the compiler's work.
const maxDependencies = 64

func (d *dependencies) add(o *dependencies) {
	vars := slices.Concat(d.vars, o.vars)
	slices.Sort(vars)
	d.vars = slices.Compact(vars)
	d.world = d.world || o.world || len(d.vars) > maxDependencies
	if d.world {
		d.vars = nil
	}
}

func dependenciesOf(n *ir.Node, known map[*ir.Node]*dependencies) *dependencies {
	if known[n] != nil {
		return known[n]
	}
	d := &dependencies{world: n.Op.Kind == ops.Data && !n.Op.Is(ops.Pure)}
	for _, p := range n.Params {
		if p.Names == ops.NamesVar {
			d.add(&dependencies{vars: []int{p.Index}})
		}
	}
	for in := range n.Inputs() {
		switch {
		case in.Source == ir.Wire && in.From.Op.Kind != ops.Data: // no var is written when such an output changes
			d.add(&dependencies{world: true})
		case in.Source == ir.Wire:
			d.add(dependenciesOf(in.From, known))
		case in.Source == ir.FromVar:
			d.add(&dependencies{vars: []int{in.Index}})
		case in.NamesEntity():
			d.add(&dependencies{world: true})
		}
	}
	known[n] = d
	return d
}
