package interp_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A sketch is a random task, before it is written as a file.
type sketch struct {
	id, op string
	params map[string]string // as JSON
	in     map[string]string
	lists  [graph.ListCount][]*sketch
}

type sketcher struct {
	*rand.Rand
	ids     int
	dynamic bool
	busy    bool // conditions may be polled, and leaves may be actions
}

func (s *sketcher) pick(choices ...string) string { return choices[s.IntN(len(choices))] }

func (s *sketcher) node(op string) *sketch {
	s.ids++
	return &sketch{id: fmt.Sprint("n", s.ids), op: op, params: map[string]string{}, in: map[string]string{}}
}

func (s *sketcher) choose(n *sketch, param string, choices ...string) {
	n.params[param] = `"` + s.pick(choices...) + `"`
}

func (s *sketcher) seconds() string { return fmt.Sprintf(`{"value": %v}`, float64(s.IntN(5))/60) }

func (s *sketcher) condition() string {
	if s.busy && s.IntN(2) == 0 {
		return `{"formula": "` + s.pick("RandomFloat(0, 1) < 0.05", "RandomFloat(0, 1) < 0.95", "a and GetAge() > 0.2", "b or RandomFloat(0, 1) < 0.1") + `"}`
	}
	return `{"var": "` + s.pick("a", "b", "c") + `"}`
}

func (s *sketcher) decorator() *sketch {
	n := s.node(s.pick("Condition", "Condition", "Condition", "Cooldown", "TimeLimit", "Loop", "Invert", "ForceSuccess", "ForceFailure", "Chance", "TagCooldown", "SetTagCooldown"))
	switch n.op {
	case "Condition":
		n.in["cond"] = s.condition()
		s.choose(n, "abort", "none", "self", "lower", "both")
	case "Cooldown", "TimeLimit", "SetTagCooldown":
		n.in["seconds"] = s.seconds()
	case "Loop":
		n.in["count"] = fmt.Sprintf(`{"value": %d}`, s.IntN(4))
	case "Chance":
		n.in["probability"] = `{"value": 0.7}`
	}
	if strings.Contains(n.op, "Tag") {
		s.choose(n, "tag", "x", "y")
	}
	return n
}

func (s *sketcher) task(depth int) *sketch {
	n := s.node(s.pick("Sequence", "Selector", "Selector", "RandomSelector", "Parallel", "StateMachine", "StateMachine", "Probe"))
	if depth <= 0 {
		n.op = s.pick("Probe", "Probe", "Probe", "Succeed", "DynamicSubtree")
		if n.op == "DynamicSubtree" && !s.dynamic {
			n.op = "Probe"
		}
		if s.busy {
			n.op = s.pick(n.op, "SetVar", "Log", "WaitUntil", "Hold")
		}
	}
	switch n.op {
	case "SetVar":
		s.choose(n, "name", "a", "b", "c")
		n.in["value"] = s.condition()
	case "Log": // it faults now and then
		n.params["label"], n.in["value"] = `"`+n.id+`"`, `{"formula": "RandomFloat(0, 1.9) * 1e308"}`
	case "WaitUntil":
		n.in["cond"] = s.condition()
	case "Probe":
		s.choose(n, "name", "a", "b", "c")
	case "DynamicSubtree":
		n.in["path"] = `{"value": "inner"}`
	case "StateMachine":
		s.choose(n, "timing", "stepped", "immediate")
		for range 1 + s.IntN(3) {
			n.lists[graph.States] = append(n.lists[graph.States], s.state(depth))
		}
		s.transitions(n, 1)
	case "Parallel":
		s.choose(n, "finish", "immediate", "delayed")
		n.lists[graph.Children] = []*sketch{s.task(depth - 1), s.task(depth - 1)}
	case "Sequence", "Selector", "RandomSelector":
		for range s.IntN(4) {
			n.lists[graph.Children] = append(n.lists[graph.Children], s.task(depth-1-s.IntN(2)))
		}
	}
	for s.IntN(3) == 0 {
		n.lists[graph.Decorators] = append(n.lists[graph.Decorators], s.decorator())
	}
	if s.IntN(8) == 0 {
		n.lists[graph.Services] = []*sketch{s.node("Service")}
	}
	return n
}

func (s *sketcher) state(depth int) *sketch {
	n := s.node("State")
	for _, run := range []string{"entry_run", "active_run", "exit_run"} {
		s.choose(n, run, "in_order", "together")
	}
	s.choose(n, "lifetime", "once", "repeat")
	if s.busy && s.IntN(8) == 0 {
		s.choose(n, s.pick("success_event", "failure_event"), "ping")
	}
	s.choose(n, "when_done", "stay", "stay", "return", "finish")
	for group := graph.Entry; group <= graph.Exit; group++ {
		for range s.IntN(3) {
			n.lists[group] = append(n.lists[group], s.task(depth-1-s.IntN(3)))
		}
	}
	s.transitions(n, 2)
	return n
}

func (s *sketcher) transitions(owner *sketch, most int) {
	for range s.IntN(most + 1) {
		n := s.node("Transition")
		n.in["cond"], n.params["event"] = s.condition(), `"ping"`
		s.choose(n, "on", "continuous", "finish", "iteration", "event")
		s.choose(n, "mode", "switch", "push")
		n.params["to"] = fmt.Sprint(s.IntN(100))
		owner.lists[graph.Transitions] = append(owner.lists[graph.Transitions], n)
	}
}

func (n *sketch) all() []*sketch {
	nodes := []*sketch{n}
	for _, list := range n.lists {
		for _, child := range list {
			nodes = append(nodes, child.all()...)
		}
	}
	return nodes
}

// mutate edits a sketch as a person might: it adds, deletes, reorders and moves things.
func (s *sketcher) mutate(root *sketch) *sketch {
	nodes := root.all()
	for range 1 + s.IntN(4) {
		n := nodes[s.IntN(len(nodes))]
		isTask := !slices.Contains([]string{"State", "Transition", "Service"}, n.op) && !isDecorator(root, n)
		switch edit := s.IntN(5); {
		case edit == 0 && isTask:
			n.lists[graph.Decorators] = slices.Insert(n.lists[graph.Decorators], s.IntN(len(n.lists[graph.Decorators])+1), s.decorator())
		case edit == 1 && n.op == "State":
			group := graph.Entry + graph.List(s.IntN(3))
			n.lists[group], n.lists[graph.Active] = slices.Clone(n.lists[graph.Active]), n.lists[group]
			s.choose(n, "active_run", "in_order", "together")
		case edit == 2 && len(n.lists[graph.Children]) > 0:
			wrapper := s.node("Sequence")
			wrapper.lists[graph.Children], n.lists[graph.Children][0] = []*sketch{n.lists[graph.Children][0]}, wrapper
		default:
			for l := range graph.ListCount {
				list := n.lists[l]
				if len(list) > 0 && s.IntN(2) == 0 {
					s.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
					if s.IntN(2) == 0 && (l != graph.Children || n.op != "Parallel") && (l != graph.States || len(list) > 1) {
						n.lists[l] = list[1:]
					}
				}
			}
		}
	}
	if s.IntN(20) == 0 {
		return s.task(3)
	}
	return root
}

func isDecorator(root, n *sketch) bool {
	return slices.ContainsFunc(root.all(), func(o *sketch) bool { return slices.Contains(o.lists[graph.Decorators], n) })
}

// text writes a sketch as a file that compiles. Each state's first Exit row is a marker named after it.
func (n *sketch) text() string {
	doc := &graph.Document{Root: graph.Ref{ID: n.id}}
	for _, name := range []string{"a", "b", "c"} {
		doc.Vars = append(doc.Vars, graph.Var{Name: name, Type: types.Bool})
	}
	var write func(n, owner, grandowner *sketch)
	write = func(n, owner, grandowner *sketch) {
		node := graph.Node{ID: n.id, Op: n.op}
		for _, key := range slices.Sorted(maps.Keys(n.params)) {
			node.Params = append(node.Params, source.Field{Key: key, Value: fit(n, owner, grandowner, key)})
		}
		for pin, binding := range n.in {
			json, _ := source.ParseJSON("", []byte(binding))
			b := graph.Binding{Pin: pin, Value: json.Get("value")}
			if formula := json.Get("formula"); formula != nil {
				b.Formula = formula
			} else if b.Value == nil {
				b.Var = json.Get("var").Text
			}
			node.In = append(node.In, b)
		}
		if n.op == "State" {
			node.Lists[graph.Exit], doc.Nodes = []graph.Ref{{ID: n.id + "_exit"}}, append(doc.Nodes, graph.Node{ID: n.id + "_exit", Op: "Succeed"})
		}
		for l, list := range n.lists {
			for _, child := range list {
				node.Lists[l] = append(node.Lists[l], graph.Ref{ID: child.id})
				write(child, n, owner)
			}
		}
		doc.Nodes = append(doc.Nodes, node)
	}
	write(n, nil, nil)
	return string(doc.Format())
}

// fit is a param, made legal where its node now is.
func fit(n, owner, grandowner *sketch, key string) *source.Value {
	value, _ := source.ParseJSON("", []byte(n.params[key]))
	target := func() *sketch {
		states := owner.lists[graph.States]
		if owner.op == "State" {
			states = grandowner.lists[graph.States]
		}
		index, _ := strconv.Atoi(n.params["to"])
		return states[index%len(states)]
	}
	switch {
	case key == "abort" && value.Text != "none" && (grandowner == nil || grandowner.op != "Selector"):
		return source.NewString("self")
	case key == "to":
		return source.NewString(target().id)
	case key == "mode" && target() == owner:
		return source.NewString("switch")
	}
	return value
}

// A ledger checks that each task that starts ends, or is canceled, exactly once.
type ledger struct {
	t               *testing.T
	running         map[float64]bool // by ticket: a Probe draws one, and keeps it in its state
	ticking         bool
	ended, canceled int
}

// probe is a task that runs for a random time, and flips a var now and then.
func (l *ledger) probe() ops.Op {
	return ops.Op{
		Name: "Probe", Kind: ops.Task, State: 1, Params: ops.Pins{ops.Named("name", ops.NamesVar)},
		Code: interp.Code{Tick: func(b *interp.Batch, i interp.Lane, first bool) interp.Status {
			ticket := &b.State(0)[i]
			if first == l.running[*ticket] {
				l.t.Errorf("%s: ticked with first %v, and running %v", b.Node.ID, first, l.running[*ticket])
			}
			if first {
				*ticket = b.Random(i)
				l.running[*ticket] = true
			}
			l.ticking = true
			if b.Random(i) < 0.1 {
				b.SetVar(i, geom.V(types.Truth(b.Random(i) < 0.5), 0), true)
			}
			l.ticking = false
			status := [...]interp.Status{interp.Succeeded, interp.Succeeded, interp.Failed, interp.Running}[min(3, int(b.Random(i)*10))]
			if status != interp.Running {
				delete(l.running, *ticket)
				l.ended++
			}
			return status
		},
			Cancel: func(b *interp.Batch, i interp.Lane) {
				if ticket := b.State(0)[i]; !l.running[ticket] || l.ticking {
					l.t.Errorf("%s: canceled while running is %v and ticking %v", b.Node.ID, l.running[ticket], l.ticking)
				}
				delete(l.running, b.State(0)[i])
				l.canceled++
			}},
	}
}

// exits follows a history, to see that each state gets one Exit, unless it is dropped while suspended.
type exits struct {
	t             *testing.T
	count         map[string]int
	suspended     map[string]bool
	left, dropped int
}

func (x *exits) read(p *interp.Program, history []interp.Entry) {
	owners := map[string]*ir.Node{}
	for _, n := range p.Nodes {
		for _, list := range n.Lists {
			for _, child := range list {
				owners[child.ID] = n
			}
		}
	}
	for _, entry := range history {
		n := p.Node(entry.Node)
		switch state, isMarker := strings.CutSuffix(entry.Node, "_exit"); {
		case n == nil:
		case entry.Kind == interp.NodeEntered && isMarker:
			x.count[state]++
		case entry.Kind == interp.NodeEntered && n.Op.Kind == ops.State:
			x.count[n.ID], x.suspended[n.ID] = 0, false
		case entry.Kind == interp.TransitionFired && n.Params[n.Op.Params.Index("mode")].Value.Text == "push":
			for _, s := range append(owners[n.ID].Lists[graph.States], owners[n.ID]) {
				x.suspended[s.ID] = true // a machine's own transition may have pushed any
			}
		case entry.Kind == interp.Result:
			x.suspended[n.ID] = false
		case entry.Kind == interp.NodeLeft && n.Op.Kind == ops.State:
			if got := x.count[n.ID]; got > 1 || got == 0 && !x.suspended[n.ID] {
				x.t.Errorf("frame %d: state %s was left with %d Exits", entry.Frame, n.ID, got)
			}
			x.left, x.dropped = x.left+x.count[n.ID], x.dropped+1-x.count[n.ID]
		}
	}
}

// runRandomly runs one random behavior through random writes, events, reloads and aborts, and gives each frame's hash.
func runRandomly(t *testing.T, seed uint64, l *ledger, x *exits) (hashes []uint64) {
	s := &sketcher{Rand: rand.New(rand.NewPCG(seed, 0))}
	r, inner := newRig(t, l.probe()), s.task(2)
	s.dynamic = true
	root := s.task(4)
	r.compileText("inner", inner.text())
	e := r.add(r.compileText("main", root.text()))
	r.add(r.Program(e))
	read := func(*interp.Program) {}
	if x != nil {
		r.OpenHistory(e, 1<<14)
		read = func(p *interp.Program) {
			history, _ := r.view(e).History(nil)
			x.read(p, history)
			r.ClearHistory(e)
		}
	}
	for range 120 {
		old, events := r.Program(e), []string{"ping"}[:s.IntN(4)/3]
		switch s.IntN(24) {
		case 0, 1, 2:
			root = s.mutate(root)
			r.swapTo(r.compileText("main", root.text()), interp.Renames{})
		case 3:
			s.dynamic = false
			inner, s.dynamic = s.mutate(inner), true
			r.compileText("inner", inner.text())
			r.swapTo(old, interp.Renames{})
		case 4:
			r.Abort(e)
		case 5, 6, 7, 8, 9, 10:
			r.set(r.entities[s.IntN(2)], s.pick("a", "b", "c"), types.BoolValue(s.IntN(2) == 0))
		}
		read(old)
		r.step(1, events...)
		read(r.Program(e))
		if x != nil {
			r.view(e).Trace()
		}
		hashes = append(hashes, r.hash())
	}
	for _, e := range r.entities {
		r.Abort(e)
	}
	read(r.Program(e))
	if len(l.running) > 0 {
		t.Errorf("%d tasks neither ended nor were canceled", len(l.running))
	}
	for _, n := range r.Program(e).Nodes {
		if r.view(e).Status(n) == interp.Running {
			t.Errorf("%s (%s) still reads running", n.ID, n.Op.Name)
		}
	}
	return hashes
}

func TestRandomTreesAndMachinesKeepTheProtocol(t *testing.T) {
	var ended, canceled, left, dropped int
	for seed := range uint64(150) {
		l := &ledger{t: t, running: map[float64]bool{}}
		x := &exits{t: t, count: map[string]int{}, suspended: map[string]bool{}}
		watched := runRandomly(t, seed, l, x)
		if unwatched := runRandomly(t, seed, &ledger{t: t, running: map[float64]bool{}}, nil); !slices.Equal(watched, unwatched) {
			t.Error("watching changed the result")
		}
		if t.Failed() {
			t.Fatalf("seed %d", seed)
		}
		ended, canceled, left, dropped = ended+l.ended, canceled+l.canceled, left+x.left, dropped+x.dropped
	}
	t.Logf("%d tasks ended and %d were canceled; %d states were left and %d dropped", ended, canceled, left, dropped)
	if min(ended, canceled, left, dropped) < 100 {
		t.Error("too little happened to show anything")
	}
}
