package canvas

import (
	"testing"

	"pinwheel/internal/geom"
)

func TestBuildALoopThatWaits(t *testing.T) {
	r := newRig(t, empty)
	r.addAt(60, 200, "OnSpawn")
	r.pull("on_spawn/port/exec", 260, 200, "ForEach")
	r.Move(r.At(node("for_each/in/items")).Add(geom.V(70, 0)))
	r.Key("=")
	r.pick("[0.5, 1, 2]")
	if r.Has(node("on_spawn/param/while_busy")) {
		t.Error("while_busy shows on a flow that cannot wait")
	}
	r.pull("for_each/port/body", 620, 200, "Wait")
	r.Drag(r.At(node("for_each/out/item")), r.At(node("wait/in/seconds")))
	r.pull("wait/port/failed", 950, 400, "Break")
	r.choose("wait")
	r.addAt(600, 600, "TimeLimit")
	r.Find(node("on_spawn/param/while_busy"))
	r.written(`"decorators": ["time_limit"]`, `"out": "failed"`, "!root")
	r.compiles()
	r.noOverlaps()

	r.play(1 + 30 + 12)
	for _, text := range []string{"waits at wait", "item 2 of 3", "waited 0.2 s, 0.8 s left"} {
		r.Find(text)
	}
}

func TestALoopThatHasEndedShowsHowFarItCame(t *testing.T) {
	r := newRig(t, `{"version": 1, "nodes": [{"id": "tick", "op": "OnTick"}, {"id": "each", "op": "ForEach", "in": {"items": {"formula": "range(5)"}}},
		{"id": "if", "op": "If", "in": {"cond": {"formula": "each.item == 2"}}}, {"id": "stop", "op": "Break"}],
		"edges": [{"from": "tick", "to": "each"}, {"from": "each", "out": "body", "to": "if"}, {"from": "if", "out": "then", "to": "stop"}]}`)
	r.play(2)
	r.Find("took 3 of 5")
}

func TestBuildATreeOnAnEdge(t *testing.T) {
	r := newRig(t, empty)
	r.addAt(60, 100, "OnSpawn")
	r.addAt(400, 100, "Selector")
	r.Drag(r.At(node("on_spawn/port/exec")), r.head("selector"))
	r.pull("selector/below", 400, 350, "Wait")
	r.pull("selector/port/exec", 800, 100, "Once")
	r.written(`"children": ["wait"]`, "!root")
	r.compiles()
}

func TestTreesAndMachinesOnEdgesAreLaidOutBelowTheirTops(t *testing.T) {
	r := newRig(t, `{"version": 1, "nodes": [{"id": "start", "op": "OnSpawn"}, {"id": "tree", "op": "Sequence", "children": ["a", "b", "c"]},
		{"id": "a", "op": "Hold"}, {"id": "b", "op": "Hold"}, {"id": "c", "op": "Hold"},
		{"id": "machine", "op": "StateMachine", "states": ["s"]}, {"id": "s", "op": "State"}, {"id": "after", "op": "Once"}],
		"edges": [{"from": "start", "to": "tree"}, {"from": "tree", "to": "machine"}, {"from": "machine", "to": "after"}]}`)
	r.noOverlaps()
	if r.Find(node("machine/port/exec")).Overlaps(r.Find(node("machine/transition"))) {
		t.Error("the handle for transitions hides the machine's port")
	}
	for top, below := range map[string]string{"tree": "b", "machine": "s"} {
		if gap := r.rect(below).Center().Sub(r.rect(top).Center()); gap.X < -1 || gap.X > 1 || gap.Y < 50 || gap.Y > 170 || r.rect(top).Min.Y != r.rect("after").Min.Y {
			t.Errorf("%s is at %v, and %s at %v", top, r.rect(top), below, r.rect(below))
		}
	}
}

func TestWiringANameAndATransitionsOutput(t *testing.T) {
	r := newRig(t, `{"version": 1, "root": "m", "nodes": [{"id": "m", "op": "StateMachine", "states": ["a", "b"]},
		{"id": "a", "op": "State", "transitions": ["heard"]}, {"id": "b", "op": "State", "entry": ["emit"]},
		{"id": "heard", "op": "Transition", "params": {"to": "b", "on": "event", "event": "noise"}}, {"id": "emit", "op": "EmitEvent", "params": {"name": "noise"}}]}`)
	r.c.Open("emit")
	r.Step(2)
	if r.Has(node("emit/param/type")) {
		t.Error("the type shows though no value is sent")
	}
	r.pull("emit/in/value", 200, 600, "heard.value")
	r.written(`"value": {"from": "heard"}`)
	r.Find("heard.value")
	r.Find(node("emit/param/type"))

	r.pull("emit/in/name", 200, 200, "Formula")
	r.pick("'noi' + 'se'")
	r.written(`"name": {"from": "formula"}`)
	r.compiles()
}
