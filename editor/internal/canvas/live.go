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

// fadeFrames is how many frames a node stays highlighted after it runs.
const fadeFrames = 50

// A liveView maps the document's nodes to those of the program that the watched entity runs.
type liveView struct {
	view       *vm.View
	frame      int64
	overrides  *source.Value
	program    *vm.Program
	inclusions []inclusion
	current    int // the index of the inclusion that is shown
}

// An inclusion is one copy of this file in a program, which has one for each Subtree that names the
// file.
type inclusion struct {
	subtree *vm.Node // nil if the file is the program's main one
	nodes   map[string]*vm.Node
}

func (l *liveView) update(file string, env Env) {
	l.view, l.frame, l.overrides = env.Live, env.Frame, env.Overrides
	if l.view == nil {
		return
	}
	if p := l.view.Program(); p != l.program {
		l.program, l.inclusions, l.current = p, nil, 0
		indexOf := map[*vm.Node]int{}
		for _, n := range p.Nodes {
			if n.File != file {
				continue
			}
			if _, ok := indexOf[n.Within]; !ok {
				indexOf[n.Within], l.inclusions = len(l.inclusions), append(l.inclusions, inclusion{n.Within, map[string]*vm.Node{}})
			}
			l.inclusions[indexOf[n.Within]].nodes[n.Local] = n
		}
	}
	// Of several inclusions, show the one that was last seen running.
	if i := slices.IndexFunc(l.inclusions, func(s inclusion) bool { return s.subtree != nil && l.view.Status(s.subtree) == vm.Running }); i >= 0 {
		l.current = i
	}
}

// programNode is the running program's node for a drawn node. It is nil if the last version that
// compiled lacks the node.
func (l *liveView) programNode(p *nodeView) *vm.Node {
	if l.view == nil || len(l.inclusions) == 0 {
		return nil
	}
	if n := l.inclusions[l.current].nodes[p.key]; n != nil && n.Op == p.op {
		return n
	}
	return nil
}

// A highlight is how a node's live status is drawn. Its strength is from 0 to 1.
type highlight struct {
	status   vm.Status
	strength float64
	icon     draw.Icon
	color    draw.Color
}

func (l *liveView) highlight(p *nodeView) (h highlight) {
	n := l.programNode(p)
	if n == nil {
		return h
	}
	h.status, h.strength = l.view.Status(n), 1
	switch {
	case h.status == vm.Resting:
		return highlight{}
	case n.Priority() < 0 || n.Op.Kind == vm.Service:
		h.strength = l.recency(n)
	case h.status != vm.Running:
		h.strength = max(0.5, l.recency(n))
	}
	_, h.icon, h.color = StatusStyle(h.status)
	if state, _ := l.state(p); state.Suspended {
		h.icon, h.color = draw.IconPause, theme.Suspended
	}
	return h
}

// recency is 1 for a node that has just run, and fades to 0.
func (l *liveView) recency(n *vm.Node) float64 {
	if n == nil || l.view.RanAt(n) == 0 {
		return 0
	}
	return max(0, min(1, 1-float64(l.frame-l.view.RanAt(n)-1)/fadeFrames))
}

// wireRecency is 1 for a wire along which control has just passed, and fades to 0.
func (l *liveView) wireRecency(w *wireView) float64 {
	from, to := l.programNode(w.from), l.programNode(w.to)
	if from == nil || to == nil {
		return 0
	}
	if l.view.RanAt(from) == l.view.RanAt(to) && l.choseOtherPort(from, w.From.Name) {
		return 0
	}
	return min(l.recency(from), l.recency(to))
}

// condInput is the name that ops give to the input that decides a branch, a condition or a transition.
const condInput = "cond"

func inputIndex(n *vm.Node, name string) int {
	return slices.IndexFunc(n.In, func(in vm.Input) bool { return in.Name == name })
}

// choseOtherPort reports whether a branch last sent control out of a port other than the given one.
// A branch is a node with a condition and two ports, of which it takes the first if the condition holds.
func (l *liveView) choseOtherPort(n *vm.Node, port string) bool {
	ports, k := n.Op.Ports(false), inputIndex(n, condInput)
	if len(ports) != 2 || k < 0 {
		return false
	}
	cond, _ := l.view.Input(n, k)
	return (cond.X != 0) != (port == ports[0])
}

func (l *liveView) inputText(p *nodeView, name string) string {
	if n := l.programNode(p); n != nil {
		if k := inputIndex(n, name); k >= 0 {
			return textIfKnown(l.view.Input(n, k))
		}
	}
	return ""
}

func (l *liveView) outputText(p *nodeView, name string) string {
	if n := l.programNode(p); n != nil && n.Out.Index(name) >= 0 {
		return textIfKnown(l.view.Output(n, n.Out.Index(name)))
	}
	return ""
}

func textIfKnown(v graph.Value, known bool) string {
	if !known {
		return ""
	}
	return valueui.LiveText(v)
}

// isPolled reports whether a condition is tested in every step. With no running program, it goes by
// what the condition reads.
func (l *liveView) isPolled(p *nodeView) bool {
	if n := l.programNode(p); n != nil {
		return abortMode(p.node) != "" && l.program.Polled(n)
	}
	return p.polled
}

func (l *liveView) why(p *nodeView) string {
	if n := l.programNode(p); n != nil {
		return Why(*l.view, n)
	}
	return ""
}

// override is the watched entity's override of one of a node's values, or nil.
func (l *liveView) override(p *nodeView, name string) *source.Value {
	if n := l.programNode(p); n != nil {
		return l.overrides.Get(n.ID, name)
	}
	return nil
}

func (l *liveView) state(p *nodeView) (vm.StateView, bool) {
	if n := l.programNode(p); n != nil && n.Op.Kind == vm.State && n.Priority() >= 0 {
		return l.view.State(n), true
	}
	return vm.StateView{}, false
}
