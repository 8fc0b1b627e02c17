package canvas

import (
	"fmt"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/theme"
)

// WaitText says for how long a flow has waited, and how long is left if its task can tell.
func WaitText(v debug.View, task *ir.Node, seconds float64) string {
	text := fmt.Sprintf("%.1f s", seconds)
	if left, ok := v.SecondsLeft(task); ok {
		text += fmt.Sprintf(", %.1f s left", left)
	}
	return text
}

// progress says how far a loop has come, or where and for how long a flow waits. It is "" for any other node.
func (lv *liveView) progress(nv *nodeView) (text string, color draw.Color) {
	n := lv.programNode(nv)
	switch {
	case n == nil:
	case n.Op.Is(ops.Loops):
		return lv.loopProgress(n)
	case n.Waits:
		if task, seconds := lv.view.WaitingAt(n.Flow); task == n {
			return "waited " + WaitText(*lv.view, task, seconds), theme.Running
		}
	case n.MayWait:
		if task, _ := lv.view.WaitingAt(n); task != nil {
			return "waits at " + nameOf(task), theme.Running
		}
	}
	return "", 0
}

// nameOf is a running node's id if its author chose one, and otherwise its op in words.
func nameOf(n *ir.Node) string {
	if doc.HasDefaultID(&graph.Node{ID: n.Local, Op: n.Op.Name}) {
		return ops.Words(n.Op.Name)
	}
	return n.Local
}

func (lv *liveView) loopProgress(n *ir.Node) (text string, color draw.Color) {
	if taken, count := lv.view.Loop(n); count > 0 {
		return fmt.Sprintf("item %d of %d", taken, count), theme.Running
	}
	list, ran := lv.view.Input(n, 0)
	index, _ := lv.view.Output(n, n.Out.Index("index"))
	switch {
	case !ran:
		return "", 0
	case list.IsZero():
		return "had no items", theme.TextDim
	}
	return fmt.Sprintf("took %.0f of %d", index.X+1, len(list.Items())), theme.TextDim
}

// isWaiting reports whether a firing is held up at a node: in its task, in its loop or in its flow.
func (lv *liveView) isWaiting(n *ir.Node) bool {
	switch {
	case !n.MayWait:
		return false
	case n.Waits:
		return lv.view.Status(n) == interp.Running
	case n.Op.Is(ops.Loops):
		_, count := lv.view.Loop(n)
		return count > 0
	}
	task, _ := lv.view.WaitingAt(n)
	return task != nil
}

// paintProgress draws a node's progress as a tab on the top edge of its box.
func (c *Canvas) paintProgress(nv *nodeView) {
	text, color := c.live.progress(nv)
	if text == "" {
		return
	}
	style, box := theme.Small().In(color).Center(), nv.box.rect()
	width := c.u.Width(text, style) + 14
	r := geom.XYWH(max(box.Min.X, box.Max.X-width-10), box.Min.Y-15, width, 17)
	c.u.Box(r, r.H()/2, theme.Field.Mix(color, 0.12), color.Alpha(0.6))
	c.u.Label(r, text, style)
}
