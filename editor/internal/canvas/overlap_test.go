package canvas

import (
	"testing"

	"pinwheel/editor/internal/doc"
	"pinwheel/editor/internal/ui"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/rawinput"
)

// tightTree is placed by hand, with the branch of "fight" reaching under its neighbor "sleep".
const tightTree = `{"version": 1, "root": "top", "nodes": [
	{"id": "top", "op": "Selector", "children": ["sleep", "fight", "last"]}, {"id": "sleep", "op": "Hold"}, {"id": "last", "op": "Hold"},
	{"id": "fight", "op": "Sequence", "children": ["leap", "rest"]}, {"id": "leap", "op": "Hold"}, {"id": "rest", "op": "Hold"}],
	"editor": {"positions": {"top": {"x": 200, "y": 0}, "sleep": {"x": 50, "y": 70}, "fight": {"x": 200, "y": 70}, "last": {"x": 480, "y": 70},
		"leap": {"x": 0, "y": 140}, "rest": {"x": 330, "y": 140}}, "comments": [{"text": "All", "x": -20, "y": -40, "w": 700, "h": 220}]}}`

func (r *rig) rect(key string) ui.Rect { return r.c.diagram.nodes[key].box.rect() }

// readsInOrder checks that nothing overlaps, that children are below their parents, and that other wires run to the right.
func (r *rig) readsInOrder() {
	r.t.Helper()
	r.noOverlaps()
	for _, w := range r.c.diagram.wires {
		from, to := w.from.box.rect(), w.to.box.rect()
		if down := w.From.Side == doc.ChildOut; down && to.Min.Y < from.Max.Y+minGap || !down && to.Min.X < from.Max.X {
			r.t.Errorf("the wire from %s to %s runs backward", w.from.key, w.to.key)
		}
	}
}

func (r *rig) leftToRight(keys ...string) {
	r.t.Helper()
	for i, key := range keys[1:] {
		if before := r.rect(keys[i]); r.rect(key).Min.X < before.Max.X || r.rect(key).Min.Y != before.Min.Y {
			r.t.Errorf("%s is not beside %s", key, keys[i])
		}
	}
}

func TestANodeThatGrowsMovesOthersWhoeverEditsIt(t *testing.T) {
	for name, grow := range map[string]func(d *doc.Doc){
		"service":   func(d *doc.Doc) { _, _ = d.AddAt("Service", doc.LastSlot("fight", graph.Services)) },
		"decorator": func(d *doc.Doc) { _, _ = d.AddAt("Cooldown", doc.LastSlot("top", graph.Decorators)) },
		"note": func(d *doc.Doc) {
			d.SetNote("fight", "A long note, which takes a good many lines to get to its point.")
		},
		"name": func(d *doc.Doc) { _, _ = d.RenameNode("sleep", "sleep_until_somebody_comes_in") },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, tightTree)
			r.oneStep(func() { grow(r.d); r.Step(1) })
			r.readsInOrder()
			r.leftToRight("leap", "rest")
			if !encloses(r.d.Comments()[0].Rect, r.rect("rest")) {
				t.Error("a node was pushed out of its comment frame")
			}
		})
	}
}

func TestResolvingOverlapsPositionsNothingInAFileWithNoPositions(t *testing.T) {
	r := newRig(t, fixture(t, "boss.behavior"))
	_, _ = r.d.AddAt("Service", doc.LastSlot("attack", graph.Services))
	r.Step(1)
	r.noOverlaps()
	r.leftToRight("roar", "charge", "more")
	r.written("!positions")
}

func TestSplicingPartsTheEndsOfTheWire(t *testing.T) {
	const flow = `{"version": 1, "nodes": [{"id": "tick", "op": "OnTick"}, {"id": "if", "op": "If", "in": {"cond": {"from": "odd"}}},
		{"id": "odd", "op": "Not", "in": {"in": {"value": true}}}, {"id": "log", "op": "Log"}],
		"edges": [{"from": "tick", "to": "if"}, {"from": "if", "out": "then", "to": "log"}]}`
	for _, c := range []struct{ text, from, to, op, wrote string }{
		{tightTree, "top", "fight", "Sequence", `["sleep", "sequence", "last"]`},
		{flow, "if", "log", "Once", `{"from": "once", "to": "log"}`},
		{flow, "odd", "if", "Not", `"cond": {"from": "not"}`},
	} {
		r := newRig(t, c.text)
		r.oneStep(func() { r.ClickAt(r.onWire(c.from, c.to), rawinput.MouseRight); r.pick(c.op) })
		r.written(c.wrote)
		r.readsInOrder()
	}
	r := newRig(t, flow)
	r.addAt(100, 600, "Once")
	r.oneStep(func() { r.Drag(r.head("once"), r.onWire("if", "log")) })
	r.readsInOrder()
}

func TestChildrenSwapPlacesThoughTheirBranchesInterleave(t *testing.T) {
	r := newRig(t, tightTree)
	r.choose("fight")
	r.oneStep(func() { r.Key("Alt+Left") })
	r.readsInOrder()
	r.leftToRight("fight", "sleep", "last")
}

func TestAChildWithNoPositionGoesBesideTheLast(t *testing.T) {
	r := newRig(t, tightTree)
	for range 2 {
		_, _ = r.d.AddAt("Fail", doc.LastSlot("fight", graph.Children))
		r.Step(1)
	}
	r.leftToRight("leap", "rest", "fail", "fail_2")
}

func TestCopiesLandClearOfOtherNodes(t *testing.T) {
	r := newRig(t, tightTree)
	r.choose("sleep")
	r.oneStep(func() { r.Key("Ctrl+D") })
	r.choose("sleep")
	r.Key("Ctrl+C", "Ctrl+V", "Ctrl+V")
	r.written("sleep_4")
	r.noOverlaps()
}

func TestALabelLeavesItsArrowForANodeThatCoversIt(t *testing.T) {
	r := newRig(t, `{"version": 1, "root": "m", "nodes": [{"id": "m", "op": "StateMachine", "states": ["a", "b"]},
		{"id": "a", "op": "State", "transitions": ["t"]}, {"id": "b", "op": "State"}, {"id": "t", "op": "Transition", "params": {"to": "b", "on": "event", "event": "a_long_name"}},
		{"id": "one", "op": "Log"}, {"id": "two", "op": "Log"}, {"id": "three", "op": "Log"}],
		"editor": {"positions": {"m": {"x": 0, "y": -120}, "a": {"x": 0, "y": 0}, "b": {"x": 380, "y": 0},
			"one": {"x": 210, "y": -90}, "two": {"x": 210, "y": 0}, "three": {"x": 210, "y": 90}}}}`)
	r.noOverlaps()
}
