package interp

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// An Instance reads one entity's behavior and cannot change it. It is good
// until the runtime next changes. Nodes passed to it must be of its own Program.
type Instance struct {
	rt *Runtime
	in instance
}

// Instance looks at an entity. It gives false if the entity has no behavior.
func (rt *Runtime) Instance(e Entity) (Instance, bool) {
	in, ok := rt.find(e)
	return Instance{rt, in}, ok
}

// Program is what the entity runs.
func (v Instance) Program() *Program { return v.in.program }

// Paused reports whether the debugger has paused the entity.
func (v Instance) Paused() bool {
	p := v.rt.pauses[v.in.entities[v.in.row]]
	return p != nil && p.paused
}

// Started reports whether the entity's OnSpawn is past.
func (v Instance) Started() bool { return v.in.rowFlags[v.in.row]&rowNew == 0 }

// Var is the value of the program's kth var, and whether it is set.
func (v Instance) Var(k int) (types.Value, bool) { return v.rt.varValue(v.in, k), v.in.varIsSet(k) }

// Cooldown is the seconds left of a tag cooldown.
func (v Instance) Cooldown(tag string) float64 {
	column, ok := v.in.program.cooldowns[heap.HandleOf(tag)]
	if !ok {
		return 0
	}
	return max(0, *v.in.cell(column)-v.rt.clock(v.in)) / v.rt.rate
}

func (v Instance) taskFlags(n *ir.Node) uint8 {
	if t := v.in.program.nodeOf(n).task; t >= 0 {
		return v.in.flags()[t]
	}
	return 0
}

// TaskStatus is a task's last result. It is Resting for any other node.
func (v Instance) TaskStatus(n *ir.Node) Status { return Status(v.taskFlags(n) & statusMask) }

// Answer is what a decorator or a transition last said, if it has been asked.
func (v Instance) Answer(n *ir.Node) (answer, asked bool) {
	flags := v.taskFlags(n)
	return flags&flagAnswer != 0, flags&flagTested != 0
}

func (v Instance) stateOf(n *ir.Node, k int) float64 {
	return *v.in.cell(v.in.program.nodeOf(n).stateColumn + k)
}

// taskAt is the node that a task reference refers to, or nil.
func (v Instance) taskAt(ref float64) *ir.Node {
	if i := taskIndex(ref); i >= 0 {
		return v.in.program.tasks[i].Node
	}
	return nil
}

// RootInfo is what an entity's root has done.
type RootInfo struct {
	Result      Status // the last
	Completions int
	Busy        int // nodes entered or left in the last step
	Overran     bool
	Draw        float64  // the last random number
	Tested      *ir.Node // the last Condition or Transition tested, or nil

	PathRequest, AnimationRequest int // the ids of those pending, or 0
}

// Root is zero if the program has none.
func (v Instance) Root() RootInfo {
	in := v.in
	if in.program.Root == nil {
		return RootInfo{}
	}
	now := v.rt.clock(in)
	info := RootInfo{
		Result: Status(*in.cell(colResult)), Completions: int(*in.cell(colCompletions)),
		Overran: now > 0 && *in.cell(colOverranAt) == now, Draw: *in.cell(colDraw), Tested: v.taskAt(*in.cell(colTested)),
		PathRequest: int(*in.cell(colPendingPath)), AnimationRequest: int(*in.cell(colPendingAnimation)),
	}
	if *in.cell(colBusyAt) == now {
		info.Busy = int(*in.cell(colBusy))
	}
	return info
}

// RootMachine is the state machine at the root, looking through subtrees, or nil.
func (p *Program) RootMachine() *ir.Node {
	n := p.Root
	for n != nil && n.Op.Is(ops.Includes) && len(n.Lists[graph.Children]) > 0 {
		n = n.Lists[graph.Children][0]
	}
	if n == nil || n.Op.Kind != ops.Machine {
		return nil
	}
	return n
}

// CurrentState is the id of the state that the root machine's latest update belonged to, or "".
func (v Instance) CurrentState() string {
	if m := v.in.program.RootMachine(); m != nil {
		if s := v.taskAt(v.stateOf(m, machineShown)); s != nil {
			return s.ID
		}
	}
	return ""
}

// MachineInfo is where a state machine stands.
type MachineInfo struct {
	Current   *ir.Node // the active state, or nil
	Shown     *ir.Node // the state that the latest update belonged to, or nil
	Phase     string   // entering, entry, active, holding, exit, resuming, ended, or "" when idle
	Ended     bool
	Result    Status // Resting if it ended with none
	Suspended int
}

// Machine looks at a StateMachine node.
func (v Instance) Machine(n *ir.Node) MachineInfo {
	at := phase(v.stateOf(n, machinePhase))
	info := MachineInfo{
		Current: v.taskAt(v.stateOf(n, machineCurrent)), Shown: v.taskAt(v.stateOf(n, machineShown)),
		Phase: [...]string{"", "entering", "resuming", "", "exit", "ended"}[at], Ended: at == machineEnded,
		Result: Status(v.stateOf(n, machineResult)), Suspended: int(v.stateOf(n, machineDepth)),
	}
	if at == machineUpdating {
		info.Phase = [...]string{"entry", "active", "active", "holding"}[stage(v.stateOf(info.Current, stateStage))]
	}
	return info
}

// StateInfo is how far a State has come.
type StateInfo struct {
	InEntry, InActive, BetweenPasses bool // at most one. With none, it holds a result
	Suspended                        bool
	Lifetime                         string
	Passes                           int // of Active, that have ended
	Result                           Status
	ResultFrame                      int64
	Event                            string // what that result emitted
}

// StateInfo looks at a State node.
func (v Instance) StateInfo(n *ir.Node) StateInfo {
	at := stage(v.stateOf(n, stateStage))
	info := StateInfo{
		InEntry: at == stageEntry, InActive: at == stageActive, BetweenPasses: at == stageBetweenPasses,
		Suspended: v.stateOf(n, stateDepth) > 0, Lifetime: n.Params[paramLifetime].Value.Text,
		Passes: int(v.stateOf(n, statePasses)), Result: Status(v.stateOf(n, stateResult)),
	}
	if info.Result != Resting {
		info.ResultFrame = int64(v.stateOf(n, stateResultAt))
		info.Event = n.Params[resultEvent(info.Result)].Value.Text
	}
	return info
}

// LastTransition is the last transition to latch in any machine, or nil; the
// node that decided it; and that node's first two inputs at the time.
func (v Instance) LastTransition() (transition, decider *ir.Node, operands [2]types.Value) {
	p := v.in.program
	if p.causeColumn == 0 {
		return nil, nil, operands
	}
	decider = p.Nodes[int(*v.in.cell(p.causeColumn + causeNode))]
	for k := range min(2, len(decider.In)) {
		column := p.causeColumn + causeOperands + 2*k
		operands[k] = v.rt.Value(decider.In[k].Type, geom.V(*v.in.cell(column), *v.in.cell(column + 1)))
	}
	return v.taskAt(*v.in.cell(p.causeColumn + causeTransition)), decider, operands
}

// Loop is how many items a ForEach has taken, and how many its list has. Both
// are 0 unless a firing waits in its body.
func (v Instance) Loop(n *ir.Node) (taken, count int) {
	list := v.in.readKept(v.in.program.nodeOf(n).kept[keptList])
	count = len(v.rt.heap.Tuple(heap.Handle(list.X))) / n.Out[keptItem].Type.Width()
	return min(int(v.stateOf(n, 0)), count), count
}

// LoopOutput is the kth output of a ForEach, which it keeps whether or not the entity is watched.
func (v Instance) LoopOutput(n *ir.Node, k int) types.Value {
	return v.rt.Value(n.Out[k].Type, v.in.readKept(v.in.program.nodeOf(n).kept[k]))
}

// SecondsLeft is how long a running task has to go, if its op CountsDown.
func (v Instance) SecondsLeft(n *ir.Node) (float64, bool) {
	if !n.Op.Is(ops.CountsDown) || v.TaskStatus(n) != Running {
		return 0, false
	}
	return v.stateOf(n, 0) / v.rt.rate, true
}
