package canvas

import (
	"slices"

	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/vm"
	"pinwheel/internal/draw"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// fadeFrames is how long a flow's tint outlasts its run.
const fadeFrames = 50

// live ties the document's nodes to those of a running program.
type live struct {
	view      *vm.View
	frame     int64
	overrides *source.Value
	program   *vm.Program
	splices   []splice
	shown     int
}

// A splice is one of the places where a program has this file.
type splice struct {
	within *vm.Node // nil at the top
	nodes  map[string]*vm.Node
}

func (l *live) follow(file string, env Env) {
	l.view, l.frame, l.overrides = env.Live, env.Frame, env.Overrides
	if l.view == nil {
		return
	}
	if p := l.view.Program(); p != l.program {
		l.program, l.splices, l.shown = p, nil, 0
		slots := map[*vm.Node]int{}
		for _, n := range p.Nodes {
			if n.File != file {
				continue
			}
			if _, ok := slots[n.Within]; !ok {
				slots[n.Within], l.splices = len(l.splices), append(l.splices, splice{n.Within, map[string]*vm.Node{}})
			}
			l.splices[slots[n.Within]].nodes[n.Local] = n
		}
	}
	// Of several inclusions, show the one that was last seen running.
	if i := slices.IndexFunc(l.splices, func(s splice) bool { return s.within != nil && l.view.Status(s.within) == vm.Running }); i >= 0 {
		l.shown = i
	}
}

// node is the running counterpart of a part. There is none if the last good program lacks it.
func (l *live) node(p *part) *vm.Node {
	if l.view == nil || len(l.splices) == 0 {
		return nil
	}
	if n := l.splices[l.shown].nodes[p.key]; n != nil && n.Op == p.op {
		return n
	}
	return nil
}

// A glow is a node's status, and how strongly it shows, from 0 to 1.
type glow struct {
	status   vm.Status
	strength float64
	icon     draw.Icon
	color    draw.Color
}

func (l *live) glow(p *part) (g glow) {
	n := l.node(p)
	if n == nil {
		return g
	}
	g.status, g.strength = l.view.Status(n), 1
	switch {
	case g.status == vm.Resting:
		return glow{}
	case n.Priority() < 0 || n.Op.Kind == vm.Service:
		g.strength = l.recent(n)
	case g.status != vm.Running:
		g.strength = max(0.5, l.recent(n))
	}
	_, g.icon, g.color = StatusLook(g.status)
	if state, _ := l.state(p); state.Suspended {
		g.icon, g.color = draw.IconPause, theme.Suspended
	}
	return g
}

// recent is 1 for a node that has just run, and fades to 0.
func (l *live) recent(n *vm.Node) float64 {
	if n == nil || l.view.RanAt(n) == 0 {
		return 0
	}
	return max(0, min(1, 1-float64(l.frame-l.view.RanAt(n)-1)/fadeFrames))
}

// passed is how recently control went along a wire.
func (l *live) passed(w *wire) float64 {
	from, to := l.node(w.from), l.node(w.to)
	if from == nil || to == nil {
		return 0
	}
	if l.view.RanAt(from) == l.view.RanAt(to) && l.choseOtherPort(from, w.From.Name) {
		return 0
	}
	return min(l.recent(from), l.recent(to))
}

// condInput is the name that ops give to the input that decides a branch, a condition or a transition.
const condInput = "cond"

func inputIndex(n *vm.Node, name string) int {
	return slices.IndexFunc(n.In, func(in vm.Input) bool { return in.Name == name })
}

// choseOtherPort reports whether a branch last sent control out of a port other than the given one.
// A branch is a node with a condition and two ports, of which it takes the first if the condition holds.
func (l *live) choseOtherPort(n *vm.Node, port string) bool {
	ports, k := n.Op.Ports(false), inputIndex(n, condInput)
	if len(ports) != 2 || k < 0 {
		return false
	}
	cond, _ := l.view.Input(n, k)
	return (cond.X != 0) != (port == ports[0])
}

func (l *live) input(p *part, name string) string {
	if n := l.node(p); n != nil {
		if k := inputIndex(n, name); k >= 0 {
			return shown(l.view.Input(n, k))
		}
	}
	return ""
}

func (l *live) output(p *part, name string) string {
	if n := l.node(p); n != nil && n.Out.Index(name) >= 0 {
		return shown(l.view.Output(n, n.Out.Index(name)))
	}
	return ""
}

func shown(v graph.Value, known bool) string {
	if !known {
		return ""
	}
	return valueui.LiveText(v)
}

// polled is the program's word on a condition if it is running, and otherwise a guess from what it reads.
func (l *live) polled(p *part) bool {
	if n := l.node(p); n != nil {
		return aborts(p.node) != "" && l.program.Polled(n)
	}
	return p.polled
}

func (l *live) why(p *part) string {
	if n := l.node(p); n != nil {
		return Why(*l.view, n)
	}
	return ""
}

// override is what the watched entity has in place of one of a part's values, or nil.
func (l *live) override(p *part, name string) *source.Value {
	if n := l.node(p); n != nil {
		return l.overrides.Get(n.ID, name)
	}
	return nil
}

func (l *live) state(p *part) (vm.StateView, bool) {
	if n := l.node(p); n != nil && n.Op.Kind == vm.State && n.Priority() >= 0 {
		return l.view.State(n), true
	}
	return vm.StateView{}, false
}

// marks pins problems and faults to parts. Those of a node on a deeper page go to the row that holds it.
type marks struct {
	scene    *scene
	problems source.Problems
	faults   []vm.Fault
	on       map[*part][]source.Problem
}

func (m *marks) follow(s *scene, file string, env Env) {
	if m.scene == s && slices.Equal(m.problems, env.Problems) && slices.Equal(m.faults, env.Faults) {
		return
	}
	*m = marks{scene: s, problems: slices.Clone(env.Problems), faults: slices.Clone(env.Faults), on: map[*part][]source.Problem{}}
	all := slices.Clone(env.Problems)
	for _, f := range env.Faults {
		if f.Node != nil {
			all = append(all, source.Problem{File: f.Node.File, Node: f.Node.Local, Text: "Fault: " + f.Message})
		}
	}
	for _, problem := range all {
		if problem.File != file || problem.Node == "" {
			continue
		}
		p := s.parts[problem.Node]
		if p == nil {
			p, problem.Pin = s.holder(problem.Node), ""
		}
		m.on[p] = append(m.on[p], problem)
	}
}

func (m *marks) onPin(p *part, name string) bool {
	return slices.ContainsFunc(m.on[p], func(problem source.Problem) bool { return problem.Pin == name })
}
