package vm

import (
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/geom"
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

	Result      Status // the root's last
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
	Value graph.Value
}

// Hosted is what a state's Active group has achieved.
type Hosted struct {
	Lifetime    string
	Cycles      int
	Result      Status
	ResultFrame int64
	Event       string // what that result emitted
}

// A MachineTrace is where one machine stands.
type MachineTrace struct {
	Node      string
	Phase     string // entering, entry, active, holding, exit, resuming, ended, or "" when idle
	Ended     bool
	Result    Status // Resting if it ended with none
	Suspended int
}

// Trace projects the entity's state.
func (v View) Trace() (t Trace) {
	p, in := v.in.program, v.in
	if p.Root == nil {
		return t
	}
	now := v.rt.clock(in)
	t.Result, t.Completions, t.Draw = Status(*in.at(colResult)), int(*in.at(colCompletions)), *in.at(colDraw)
	t.PathRequest, t.AnimationRequest = int(*in.at(colPendingPath)), int(*in.at(colPendingAnimation))
	t.Overran = now > 0 && *in.at(colOverranAt) == now
	if *in.at(colBusyAt) == now {
		t.Busy = int(*in.at(colBusy))
	}
	if tested := v.referred(colTested); tested != nil {
		t.Condition = tested.ID
		t.ConditionAnswer, _ = v.Answer(tested.Node)
	}
	root := v.rootMachine()
	for at := v.deeper(nil); at != nil; at = v.deeper(at) {
		if t.ActiveNode = at.ID; at.builtin == machine && at != root {
			t.Nested = v.machineTrace(at)
		}
	}
	for i := 0; i < len(p.tasks) && t.Nested.Node == ""; i++ {
		if m := &p.tasks[i]; m.builtin == machine && m != root && in.status(m.self) != Resting {
			t.Nested = v.machineTrace(m)
		}
	}
	if root != nil {
		t.Machine = v.machineTrace(root)
		if s := v.referred(root.word + machineShown); s != nil {
			t.State, t.Hosted = s.ID, v.hosted(s)
		}
	}
	if p.causeColumn != 0 {
		if latched := v.referred(p.causeColumn + causeTransition); latched != nil {
			t.Transition, t.Cause = latched.ID, v.cause()
		}
	}
	return t
}

// CurrentState is Trace().State, at less cost.
func (v View) CurrentState() string {
	if root := v.rootMachine(); root != nil {
		if s := v.referred(root.word + machineShown); s != nil {
			return s.ID
		}
	}
	return ""
}

// ActivePath appends the running tasks, from the root to ActiveNode.
func (v View) ActivePath(into []string) []string {
	for at := v.deeper(nil); at != nil; at = v.deeper(at) {
		into = append(into, at.ID)
	}
	return into
}

func (v View) referred(column int) *task {
	if i := referent(*v.in.at(column)); i >= 0 {
		return &v.in.program.tasks[i]
	}
	return nil
}

// rootMachine looks through subtrees for a machine at the root.
func (v View) rootMachine() *task {
	n := v.in.program.Root
	for n != nil && n.Op.builtin == subtree && len(n.Lists[graph.Children]) > 0 {
		n = n.Lists[graph.Children][0]
	}
	if n == nil || n.Op.builtin != machine {
		return nil
	}
	return &v.in.program.tasks[n.task]
}

// deeper is the first running body or active state that t owns. A nil t owns the root.
func (v View) deeper(t *task) *task {
	tasks := v.in.program.tasks
	running := func(top int32) *task {
		if body := &tasks[tasks[top].body]; v.in.status(body.self) == Running {
			return body
		}
		return nil
	}
	switch {
	case len(tasks) == 0:
		return nil
	case t == nil:
		return running(0)
	case t.builtin == machine:
		return v.referred(t.word + machineCurrent)
	}
	for _, list := range t.lists {
		for _, top := range list {
			if body := running(top); body != nil {
				return body
			}
		}
	}
	return nil
}

func (v View) machineTrace(m *task) MachineTrace {
	word := func(k int) float64 { return *v.in.at(m.word + k) }
	at := phase(word(machinePhase))
	name := [...]string{"", "entering", "resuming", "", "exit", "ended"}[at]
	if at == machineUpdating {
		s := v.referred(m.word + machineCurrent)
		name = [...]string{"entry", "active", "active", "holding"}[stage(*v.in.at(s.word + stateStage))]
	}
	return MachineTrace{m.ID, name, at == machineEnded, Status(word(machineResult)), int(word(machineDepth))}
}

func (v View) hosted(s *task) Hosted {
	word := func(k int) float64 { return *v.in.at(s.word + k) }
	h := Hosted{Lifetime: s.Params[paramLifetime].Value.Text, Cycles: int(word(statePasses)), Result: Status(word(stateResult))}
	if h.Result != Resting {
		h.ResultFrame, h.Event = int64(word(stateResultAt)), s.Params[resultEvent(h.Result)].Value.Text
	}
	return h
}

func (v View) cause() Cause {
	p := v.in.program
	n := p.Nodes[int(*v.in.at(p.causeColumn + causeNode))]
	c := Cause{Node: n.ID, Op: n.Op.Name}
	if k := n.Op.Params.Index("op"); k >= 0 {
		c.Op = n.Params[k].Value.Text
	}
	for k := range min(2, len(n.In)) {
		in, at := &n.In[k], p.causeColumn+causeOperands+2*k
		c.Operands[k].Value = v.rt.Value(in.Type, geom.V(*v.in.at(at), *v.in.at(at + 1)))
		switch in.Source {
		case Wire:
			c.Operands[k].Name = in.From.ID
		case FromVar:
			c.Operands[k].Name = p.Vars[in.Index].Name
		}
	}
	return c
}
