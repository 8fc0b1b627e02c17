package canvas

import (
	"slices"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/valueui"
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/draw"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

// fadeFrames is how many frames a node stays highlighted after it runs.
const fadeFrames = 50

// A liveView maps the document's nodes to those of the program that the watched entity runs.
type liveView struct {
	view       *debug.View
	frame      int64
	overrides  *source.Value
	program    *interp.Program
	inclusions []inclusion
	current    int // the index of the inclusion that is shown
}

// An inclusion is one copy of this file in a program, which has one for each Subtree that names the
// file.
type inclusion struct {
	subtree *ir.Node // nil if the file is the program's main one
	nodes   map[string]*ir.Node
}

func (lv *liveView) update(file string, env Env) {
	lv.view, lv.frame, lv.overrides = env.Live, env.Frame, env.Overrides
	if lv.view == nil {
		return
	}
	if p := lv.view.Program(); lv.program == nil || !p.SharesNodes(lv.program.Graph) {
		lv.program, lv.inclusions, lv.current = p, nil, 0
		indexOf := map[*ir.Node]int{}
		for _, n := range p.Nodes {
			if n.File != file || n.Reader != nil {
				continue
			}
			if _, ok := indexOf[n.Within]; !ok {
				indexOf[n.Within], lv.inclusions = len(lv.inclusions), append(lv.inclusions, inclusion{n.Within, map[string]*ir.Node{}})
			}
			lv.inclusions[indexOf[n.Within]].nodes[n.Local] = n
		}
	}
	// Of several inclusions, show the one that was last seen running.
	if i := slices.IndexFunc(lv.inclusions, func(inc inclusion) bool { return inc.subtree != nil && lv.view.Status(inc.subtree) == interp.Running }); i >= 0 {
		lv.current = i
	}
}

// programNode is the running program's node for a drawn node. It is nil if the last version that
// compiled lacks the node.
func (lv *liveView) programNode(nv *nodeView) *ir.Node {
	if lv.view == nil || len(lv.inclusions) == 0 {
		return nil
	}
	if n := lv.inclusions[lv.current].nodes[nv.key]; n != nil && n.Op == nv.op {
		return n
	}
	return nil
}

// A highlight is how a node's live status is drawn. Its strength is from 0 to 1.
type highlight struct {
	status   interp.Status
	strength float64
	icon     draw.Icon
	color    draw.Color
}

func (lv *liveView) highlight(nv *nodeView) (h highlight) {
	n := lv.programNode(nv)
	if n == nil {
		return h
	}
	h.status, h.strength = lv.view.Status(n), 1
	switch {
	case lv.isWaiting(n):
		h.status = interp.Running
	case h.status == interp.Resting:
		return highlight{}
	case !n.Listed || n.Op.Kind == ops.Service:
		h.strength = lv.recency(n)
	case h.status != interp.Running:
		h.strength = max(0.5, lv.recency(n))
	}
	_, h.icon, h.color = StatusStyle(h.status)
	if state, _ := lv.state(nv); state.Suspended {
		h.icon, h.color = draw.IconPause, theme.Suspended
	}
	return h
}

// recency is 1 for a node that has just run, and fades to 0.
func (lv *liveView) recency(n *ir.Node) float64 {
	if n == nil || lv.view.RanAt(n) == 0 {
		return 0
	}
	return max(0, min(1, 1-float64(lv.frame-lv.view.RanAt(n)-1)/fadeFrames))
}

// wireRecency is 1 for a wire along which control has just passed, and fades to 0.
func (lv *liveView) wireRecency(w *wireView) float64 {
	from, to := lv.programNode(w.from), lv.programNode(w.to)
	if from == nil || to == nil {
		return 0
	}
	if from.Waits {
		left := lv.view.Status(from) == interp.Outcome(w.From.Name != ops.FailedPort)
		return types.Truth(left || lv.view.Status(from) == interp.Running && w.From.Name != ops.FailedPort) * lv.recency(to)
	}
	if lv.view.RanAt(from) == lv.view.RanAt(to) && lv.choseOtherPort(from, w.From.Name) {
		return 0
	}
	return min(lv.recency(from), lv.recency(to))
}

// leadsToWait reports whether a firing is held up at the end of a control wire.
func (lv *liveView) leadsToWait(w *wireView) bool {
	to := lv.programNode(w.to)
	return to != nil && lv.isWaiting(to)
}

// condInput is the name that ops give to the input that decides a branch, a condition or a transition.
const condInput = "cond"

func inputIndex(n *ir.Node, name string) int {
	return slices.IndexFunc(n.In, func(in ir.Input) bool { return in.Name == name })
}

// choseOtherPort reports whether a branch last sent control out of a port other than the given one.
// A branch is a node with a condition and two ports, of which it takes the first if the condition holds.
func (lv *liveView) choseOtherPort(n *ir.Node, port string) bool {
	ports, k := n.Op.Ports(false), inputIndex(n, condInput)
	if len(ports) != 2 || k < 0 {
		return false
	}
	cond, _ := lv.view.Input(n, k)
	return (cond.X != 0) != (port == ports[0])
}

func (lv *liveView) inputText(nv *nodeView, name string) string {
	if n := lv.programNode(nv); n != nil {
		if k := inputIndex(n, name); k >= 0 && !lv.readBeforeWatched(&n.In[k]) {
			return textIfKnown(lv.view.Input(n, k))
		}
		for _, p := range n.Params {
			if p.Name == name && p.Wired() {
				value, frame := lv.view.Part(ir.Part{Consumer: n, Input: &p.Input})
				return textIfKnown(value, frame != 0)
			}
		}
	}
	return ""
}

// readBeforeWatched reports whether a task worked an input out when it started, and nobody saw the value.
func (lv *liveView) readBeforeWatched(in *ir.Input) bool {
	return in.AtStart && in.Source == ir.Wire && in.From.Op.Kind == ops.Data && lv.view.RanAt(in.From) == 0
}

func (lv *liveView) outputText(nv *nodeView, name string) string {
	switch n := lv.programNode(nv); {
	case n == nil || n.Out.Index(name) < 0:
		return ""
	case n.Op.Is(ops.Loops) && lv.isWaiting(n):
		return valueui.LiveText(lv.view.LoopOutput(n, n.Out.Index(name)))
	default:
		return textIfKnown(lv.view.Output(n, n.Out.Index(name)))
	}
}

// pinDetail spells out the list or the record on a pin, which its node has room only to sum up.
func (lv *liveView) pinDetail(nv *nodeView, pin *pinView) string {
	n := lv.programNode(nv)
	if n == nil || pin.valueType.IsSimple() || lv.view.RanAt(n) == 0 {
		return ""
	}
	var value types.Value
	if k := inputIndex(n, pin.Name); k >= 0 && pin.Side == doc.DataIn {
		value, _ = lv.view.Input(n, k)
	} else if k := n.Out.Index(pin.Name); k >= 0 {
		value, _ = lv.view.Output(n, k)
	} else {
		return ""
	}
	return "\n" + value.String()
}

func textIfKnown(v types.Value, known bool) string {
	if !known {
		return ""
	}
	return valueui.LiveText(v)
}

// isPolled reports whether a condition is tested in every step. With no running program, it goes by
// what the condition reads.
func (lv *liveView) isPolled(nv *nodeView) bool {
	if n := lv.programNode(nv); n != nil {
		return abortMode(nv.node) != "" && lv.program.Polled(n)
	}
	return nv.polled
}

func (lv *liveView) why(nv *nodeView) string {
	if n := lv.programNode(nv); n != nil {
		return Why(*lv.view, n)
	}
	return ""
}

// override is the watched entity's override of one of a node's values, or nil.
func (lv *liveView) override(nv *nodeView, name string) *source.Value {
	if n := lv.programNode(nv); n != nil {
		return lv.overrides.Get(n.ID, name)
	}
	return nil
}

func (lv *liveView) state(nv *nodeView) (debug.StateView, bool) {
	if n := lv.programNode(nv); n != nil && n.Op.Kind == ops.State && n.Listed {
		return lv.view.State(n), true
	}
	return debug.StateView{}, false
}
