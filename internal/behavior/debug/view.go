package debug

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// A View is an entity's behavior, with what the debugger has seen of it. It is
// good until the runtime next changes. Nodes passed to it must be of its own Program.
type View struct {
	interp.Instance
	watch *watch // nil if the entity is not watched
}

// View looks at an entity. It gives false if the entity has no behavior.
func (d *Debugger) View(e interp.Entity) (View, bool) {
	instance, ok := d.rt.Instance(e)
	return View{instance, d.watches[e]}, ok
}

// Status is a node's last result. A node of a flow has one only while watched.
func (v View) Status(n *ir.Node) interp.Status {
	if v.Program().Priority(n) < 0 && v.watch != nil {
		return v.watch.nodes[n.Index].status
	}
	return v.TaskStatus(n)
}

// RanAt is the frame in which a node last ran or was tested while watched, or 0.
func (v View) RanAt(n *ir.Node) int64 {
	if v.watch == nil {
		return 0
	}
	return v.watch.nodes[n.Index].frame
}

// Outdated reports whether an edit has changed what a node's pins would get, since it last ran.
func (v View) Outdated(n *ir.Node) bool { return v.watch != nil && v.watch.nodes[n.Index].outdated }

// Input is the value that a node's kth input last had while watched. It reports false if there
// is none, or it is Outdated.
func (v View) Input(n *ir.Node, k int) (types.Value, bool) { return v.pin(n, k, n.In[k].Type) }

// Output is to a node's outputs as Input is to its inputs.
func (v View) Output(n *ir.Node, k int) (types.Value, bool) {
	return v.pin(n, len(n.In)+k, n.Out[k].Type)
}

func (v View) pin(n *ir.Node, k int, t types.Type) (types.Value, bool) {
	if v.RanAt(n) == 0 {
		return types.Value{Type: t}, false
	}
	return v.watch.rt.Value(t, v.watch.pinsOf(n)[k]), !v.Outdated(n)
}

// Part is the value that a part of a formula last had while watched, and the
// frame of that, or 0 if it has had none. A part that was skipped when its
// formula last ran has an earlier frame than its Consumer.
func (v View) Part(p ir.Part) (value types.Value, frame int64) {
	in := p.Input
	k := -1
	for i := range p.Consumer.In {
		if &p.Consumer.In[i] == in {
			k = i
		}
	}
	switch {
	case in.Source == ir.Literal:
		return v.Program().CurrentInput(in).Value, v.RanAt(p.Consumer)
	case in.Source == ir.Wire && (in.From.Op.Kind == ops.Data || k < 0):
		value, _ = v.Output(in.From, in.Index)
		return value, v.RanAt(in.From)
	case k < 0: // a param has no last value of its own
		value, _ = v.Var(in.Index)
		return value, v.RanAt(p.Consumer)
	}
	value, _ = v.Input(p.Consumer, k)
	return value, v.RanAt(p.Consumer)
}

// History appends the entity's history, oldest first. The version changes whenever it does.
func (v View) History(into []interp.Entry) (entries []interp.Entry, version int) {
	if v.watch == nil {
		return into, 0
	}
	for i := range v.watch.history.count {
		into = append(into, *v.watch.history.at(i))
	}
	return into, v.watch.history.version
}

// A StateView is how far a State has come.
type StateView struct {
	Active, Suspended bool
	Groups            [3]interp.Status // Entry, Active and Exit: Resting while it waits, then Running, Succeeded or Failed
	Pass              int              // of Active, from 1
}

// State looks at a State node.
func (v View) State(n *ir.Node) StateView {
	status, info := v.Status(n), v.StateInfo(n)
	if status == interp.Resting {
		return StateView{}
	}
	running := status == interp.Running
	s := StateView{Active: running && !info.Suspended, Suspended: info.Suspended, Pass: info.Passes}
	unfinished := interp.Running
	if !running {
		unfinished = interp.Canceled
	}
	switch {
	case info.InEntry:
		s.Groups[0] = unfinished
	case info.InActive:
		s.Groups[0], s.Groups[1] = interp.Succeeded, unfinished
		s.Pass++
	case info.BetweenPasses && running:
		s.Groups[0], s.Groups[1] = interp.Succeeded, unfinished
	case info.Passes == 0:
		s.Groups[0] = interp.Failed
	default:
		s.Groups[0], s.Groups[1] = interp.Succeeded, info.Result
	}
	for _, row := range n.Lists[graph.Exit] {
		if ended := v.Status(outermost(row)); !running && ended != interp.Resting && s.Groups[2] != interp.Failed {
			s.Groups[2] = interp.Outcome(ended == interp.Succeeded)
		}
	}
	return s
}

// outermost is a task's first decorator, or the task if it has none.
func outermost(n *ir.Node) *ir.Node {
	if decorators := n.Lists[graph.Decorators]; len(decorators) > 0 {
		return decorators[0]
	}
	return n
}
