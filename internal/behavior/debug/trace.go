package debug

import (
	"strings"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
)

// A Trace says where an entity's root stands. It is always available, is
// comparable, and is made without allocating. Nodes are named by id.
type Trace struct {
	ActiveNode string // the innermost running task
	State      string // of the root machine: the one that its latest update belonged to

	Transition string // the last to latch, in any machine
	Cause      Cause

	Condition       string // the last Condition or Transition tested
	ConditionAnswer bool

	Result      interp.Status // the root's last
	Completions int
	Busy        int // nodes entered or left in the last step
	Overran     bool
	Draw        float64 // the last random number

	PathRequest, AnimationRequest int // the ids of those pending, or 0

	Hosted  Hosted       // the work of State
	Machine MachineTrace // the root machine
	Nested  MachineTrace // the innermost machine that runs under the root, or that last did
}

// A Cause is the node that decided a transition, and its operands at the time.
type Cause struct {
	Node, Op string
	Operands [2]Operand
}

// An Operand is a value, named after the var or node that it came from.
type Operand struct {
	Name  string // "" for a literal
	Value types.Value
}

// Hosted is what a state's Active group has achieved.
type Hosted struct {
	Lifetime    string
	Cycles      int
	Result      interp.Status
	ResultFrame int64
	Event       string // what that result emitted
}

// A MachineTrace is where one machine stands.
type MachineTrace struct {
	Node      string
	Phase     string // entering, entry, active, holding, exit, resuming, ended, or "" when idle
	Ended     bool
	Result    interp.Status // Resting if it ended with none
	Suspended int
}

// Trace sums up the entity's state.
func (v View) Trace() Trace {
	p, root := v.Program(), v.Root()
	t := Trace{
		Result: root.Result, Completions: root.Completions, Busy: root.Busy, Overran: root.Overran, Draw: root.Draw,
		PathRequest: root.PathRequest, AnimationRequest: root.AnimationRequest,
	}
	if root.Tested != nil {
		t.Condition = root.Tested.ID
		t.ConditionAnswer, _ = v.Answer(root.Tested)
	}
	rootMachine := p.RootMachine()
	var nested *ir.Node
	for n := v.runningRoot(); n != nil; n = v.runningChild(n) {
		t.ActiveNode = n.ID
		if n.Op.Kind == ops.Machine && n != rootMachine {
			nested = n
		}
	}
	if nested == nil {
		nested = v.firstStartedMachine(p.Root, rootMachine)
	}
	if nested != nil {
		t.Nested = v.machineTrace(nested)
	}
	if rootMachine != nil {
		t.Machine = v.machineTrace(rootMachine)
		if s := v.Machine(rootMachine).Shown; s != nil {
			info := v.StateInfo(s)
			t.State = s.ID
			t.Hosted = Hosted{info.Lifetime, info.Passes, info.Result, info.ResultFrame, info.Event}
		}
	}
	if transition, decider, operands := v.LastTransition(); transition != nil {
		t.Transition, t.Cause = transition.ID, v.cause(decider, operands)
	}
	return t
}

// ActivePath appends the running tasks, from the root to ActiveNode.
func (v View) ActivePath(into []string) []string {
	for n := v.runningRoot(); n != nil; n = v.runningChild(n) {
		into = append(into, n.ID)
	}
	return into
}

func (v View) runningRoot() *ir.Node {
	if root := v.Program().Root; root != nil && v.TaskStatus(root) == interp.Running {
		return root
	}
	return nil
}

// runningChild is the first running task that n owns, or its active state, or nil.
func (v View) runningChild(n *ir.Node) *ir.Node {
	if n.Op.Kind == ops.Machine {
		return v.Machine(n).Current
	}
	for _, list := range n.Lists[graph.Services:] {
		for _, child := range list {
			if v.TaskStatus(child) == interp.Running {
				return child
			}
		}
	}
	return nil
}

// firstStartedMachine searches from n, depth first, for a machine other than skip that has run.
func (v View) firstStartedMachine(n, skip *ir.Node) *ir.Node {
	if n == nil || n.Op.Kind == ops.Machine && n != skip && v.TaskStatus(n) != interp.Resting {
		return n
	}
	for _, list := range n.Lists {
		for _, child := range list {
			if found := v.firstStartedMachine(child, skip); found != nil {
				return found
			}
		}
	}
	return nil
}

func (v View) machineTrace(n *ir.Node) MachineTrace {
	m := v.Machine(n)
	return MachineTrace{n.ID, m.Phase, m.Ended, m.Result, m.Suspended}
}

// nameOf is a node's id, or the text of a part of a formula.
func (v View) nameOf(n *ir.Node) string {
	if n.Reader != nil {
		return v.Program().CurrentNode(n).Text
	}
	return n.ID
}

func (v View) cause(n *ir.Node, operands [2]types.Value) Cause {
	c := Cause{Node: v.nameOf(n), Op: strings.TrimPrefix(n.Op.Name, "#")}
	if k := n.Op.Params.Index("op"); k >= 0 {
		c.Op = n.Params[k].Value.Text
	}
	for k := range min(2, len(n.In)) {
		c.Operands[k].Value = operands[k]
		switch in := &n.In[k]; in.Source {
		case ir.Wire:
			c.Operands[k].Name = v.nameOf(in.From)
		case ir.FromVar:
			c.Operands[k].Name = v.Program().Vars[in.Index].Name
		}
	}
	return c
}
