package vm

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/geom"
)

// A View reads one entity's behavior and cannot change it. It is good until
// the runtime next changes. Nodes passed to it must be of its own Program.
type View struct {
	rt     *Runtime
	entity Entity
	in     instance
	watch  *watch
}

// View looks at an entity. It gives false if the entity has no behavior.
func (rt *Runtime) View(e Entity) (View, bool) {
	in, ok := rt.find(e)
	return View{rt, e, in, rt.watches[e]}, ok
}

// Program is what the entity runs.
func (v View) Program() *Program { return v.in.program }

// Paused reports whether the debugger has paused the entity.
func (v View) Paused() bool { h := v.rt.holds[v.entity]; return h != nil && h.paused }

// Started reports whether the entity's OnSpawn is past.
func (v View) Started() bool { return v.in.flags[v.in.row]&rowFresh == 0 }

// Faults is what has gone wrong for an entity, with or without a behavior.
func (rt *Runtime) Faults(e Entity) FaultList { return rt.faults[e] }

// Status is a node's last result. A node of a flow has one only while watched.
func (v View) Status(n *Node) Status {
	switch {
	case n.task >= 0:
		return v.in.status(n.task)
	case v.watch != nil:
		return v.watch.marks[n.index].status
	}
	return Resting
}

// RanAt is the frame in which a node last ran or was tested while watched, or 0.
func (v View) RanAt(n *Node) int64 {
	if v.watch == nil {
		return 0
	}
	return v.watch.marks[n.index].frame
}

// Input is the value that a node's kth input last had while watched.
func (v View) Input(n *Node, k int) (graph.Value, bool) { return v.sampled(n, k, n.In[k].Type) }

// Output is the value that a node's kth output last had while watched.
func (v View) Output(n *Node, k int) (graph.Value, bool) {
	return v.sampled(n, len(n.In)+k, n.Out[k].Type)
}

func (v View) sampled(n *Node, k int, t graph.Type) (graph.Value, bool) {
	if v.RanAt(n) == 0 {
		return graph.Value{Type: t}, false
	}
	at := v.watch.samples[n.sampled+2*k:]
	return v.rt.Value(t, geom.V(at[0], at[1])), true
}

// Var is the value of the program's kth var, and whether it is set.
func (v View) Var(k int) (graph.Value, bool) {
	x, y, set := v.in.readVar(k)
	return v.rt.Value(v.in.program.Vars[k].Type, geom.V(x, y)), set
}

// Answer is what a decorator or a transition last said, if it has been asked.
func (v View) Answer(n *Node) (answer, asked bool) {
	if n.task < 0 {
		return false, false
	}
	flags := v.in.flagsOf()[n.task]
	return flags&bitAnswer != 0, flags&bitTested != 0
}

// Cooldown is the seconds left of a tag cooldown.
func (v View) Cooldown(tag string) float64 {
	column, ok := v.in.program.cooldowns[SymbolOf(tag)]
	if !ok {
		return 0
	}
	return max(0, *v.in.at(column)-v.rt.clock(v.in)) / v.rt.rate
}

// History appends the entity's history, oldest first. The version changes whenever it does.
func (v View) History(into []Entry) (entries []Entry, version int) {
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
	Groups            [3]Status // Entry, Active and Exit: Resting while it waits, then Running, Succeeded or Failed
	Pass              int       // of Active, from 1
}

// State looks at a State node.
func (v View) State(n *Node) (s StateView) {
	t := &v.in.program.tasks[n.task]
	word := func(k int) float64 { return *v.in.at(n.word + k) }
	status, at, result := v.Status(n), stage(word(stateStage)), Status(word(stateResult))
	if status == Resting {
		return s
	}
	s.Suspended = word(stateDepth) > 0
	s.Active, s.Pass = status == Running && !s.Suspended, int(word(statePasses))
	ongoing := Running
	if status != Running {
		ongoing = Canceled
	}
	switch {
	case at == stageEntry:
		s.Groups[0] = ongoing
	case at == stageHolding && s.Pass == 0:
		s.Groups[0] = Failed
	case at == stageHolding || at == stageBetweenPasses && status != Running:
		s.Groups[0], s.Groups[1] = Succeeded, result
	default:
		s.Groups[0], s.Groups[1] = Succeeded, ongoing
		if at == stageActive {
			s.Pass++
		}
	}
	for _, row := range t.lists[graph.Exit] {
		if ended := v.in.status(row); status != Running && ended != Resting && s.Groups[2] != Failed {
			s.Groups[2] = Outcome(ended == Succeeded)
		}
	}
	return s
}
