package debugger

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"pinwheel/editor/internal/canvas"
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/plural"
)

// A traceLine is one line of an entity's trace, with the node that it is about.
type traceLine struct{ label, text, node string }

func traceLines(view debug.View) (lines []traceLine) {
	t := view.Trace()
	add := func(known bool, label, text, node string) {
		if known {
			lines = append(lines, traceLine{label, text, node})
		}
	}
	steps := view.ActivePath(nil)
	for i, id := range steps {
		steps[i] = path.Base(id) // the steps before it already name its subtrees
	}
	running := cmp.Or(strings.Join(slices.Compact(steps), " › "), t.State)
	add(running != "", "Running", running, cmp.Or(t.ActiveNode, t.State))
	for _, flow := range view.Program().Nodes {
		if task, seconds := view.WaitingAt(flow); task != nil {
			add(true, "Waiting", flow.ID+" at "+task.ID+", for "+canvas.WaitText(view, task, seconds), task.ID)
		}
	}
	add(t.Transition != "", "Last transition", t.Transition+causeText(t.Cause), t.Transition)
	if tested := view.Program().Node(t.Condition); tested != nil {
		add(true, "Last test", cmp.Or(canvas.Why(view, tested), fmt.Sprintf("%s: %t", t.Condition, t.ConditionAnswer)), t.Condition)
	}
	add(t.Machine.Suspended > 0, "Suspended", plural.Count(t.Machine.Suspended, "state"), t.Machine.Node)
	add(t.Hosted.Cycles > 0, "State's work", fmt.Sprintf("%s in frame %d, after %s", t.Hosted.Result, t.Hosted.ResultFrame, plural.Count(t.Hosted.Cycles, "cycle")), t.State)
	add(t.Nested.Phase != "", "Inner machine", t.Nested.Node+": "+t.Nested.Phase, t.Nested.Node)
	add(t.Completions > 0, "Root", fmt.Sprintf("%s, ended %s", t.Result, plural.Count(t.Completions, "time")), "")
	add(t.PathRequest != 0, "Waiting for", fmt.Sprintf("path request %d", t.PathRequest), t.ActiveNode)
	add(t.AnimationRequest != 0, "Waiting for", fmt.Sprintf("animation request %d", t.AnimationRequest), t.ActiveNode)
	add(t.Draw != 0, "Last random", fmt.Sprintf("%.4f", t.Draw), "")
	add(t.Overran, "Overran", fmt.Sprintf("started %d nodes in one step", interp.MaxStarts), t.ActiveNode)
	return lines
}

// causeText describes the operands that decided a transition.
func causeText(c debug.Cause) string {
	var operands []string
	for _, o := range c.Operands {
		if o.Name != "" {
			operands = append(operands, o.Name+" was "+o.Value.String())
		}
	}
	if len(operands) == 0 {
		return ""
	}
	return ", as " + strings.Join(operands, " and ")
}
