package canvas

import (
	"math/rand/v2"
	"strings"
	"testing"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

func TestANewVarStartsWithItsPinsValue(t *testing.T) {
	for input, want := range map[string]string{``: "1", `"max": {"value": 7}`: "7", `"max": {"var": "old"}`: "3"} {
		r := newRig(t, `{"version": 1, "vars": {"old": {"type": "float", "default": 3}}, "nodes": [{"id": "roll", "op": "RandomFloat", "in": {`+input+`}}]}`)
		r.oneStep(func() { r.pull("roll/in/max", 100, 600, "New var"); r.pick("most") })
		r.written(`"most": {"type": "float", "default": `+want+`}`, `"max": {"var": "most"}`)
	}
}

func TestNoLabelSitsOnAnotherArrow(t *testing.T) {
	for seed := range uint64(30) {
		random, r := rand.New(rand.NewPCG(seed, 0)), newRig(t, empty)
		machine := r.d.Add(doc.OpStateMachine)
		states := make([]string, 2+random.IntN(4))
		for i := range states {
			states[i], _ = r.d.AddAt(doc.OpState, doc.LastSlot(machine, graph.States))
		}
		for range 2 * len(states) {
			key, _ := r.d.AddTransition(states[random.IntN(len(states))], states[random.IntN(len(states))])
			r.d.SetFormula(key, condInput, "1"+strings.Repeat(" + 1", random.IntN(5))+" > 2")
		}
		r.Step(1)
		r.noOverlaps()
		arrows := r.c.diagram.wires[:2*len(states)]
		for _, w := range arrows {
			for _, other := range arrows {
				for k := 0.0; k <= 200 && other != w; k++ {
					if w.label.rect().Contains(other.curve.At(k / 200)) {
						t.Fatalf("seed %d: the label of %s is on %s", seed, w.label.main.key, other.label.main.key)
					}
				}
			}
		}
	}
}

func TestAMovedRowLosesItsResultAndRunsInItsNewPlace(t *testing.T) {
	r := newRig(t, `{"version": 1, "root": "m", "nodes": [{"id": "m", "op": "StateMachine", "states": ["s"]},
		{"id": "s", "op": "State", "entry": ["both"], "active": ["pause"]}, {"id": "both", "op": "Sequence", "children": ["done"]},
		{"id": "done", "op": "Succeed"}, {"id": "pause", "op": "Wait", "in": {"seconds": {"value": 1}}}]}`)
	r.play(5)
	r.Find("Succeeded")
	r.Drag(r.head("both"), r.Find(node("pause")).Max.Sub(geom.V(40, 3)))
	r.written(`"active": ["pause", "both"]`)
	r.reload()
	r.play(1)
	if r.Has("Succeeded") {
		t.Error("it shows its result from Entry")
	}
	r.play(70)
	if done := r.env.Live.Program().Node("done"); r.env.Live.RanAt(done) < 60 {
		t.Errorf("it last ran in frame %d", r.env.Live.RanAt(done))
	}
}

func TestCommentFramesAreCopied(t *testing.T) {
	const text = `{"version": 1, "nodes": [{"id": "a", "op": "OnTick"}, {"id": "b", "op": "OnSpawn"}], "editor": {
		"positions": {"a": {"x": 20, "y": 40}, "b": {"x": 20, "y": 90}}, "comments": [{"text": "Both", "x": 0, "y": 0, "w": 300, "h": 140}]}}`
	frames := func(r *rig, want int) {
		t.Helper()
		if len(r.d.Comments()) != want {
			t.Fatalf("want %d frames in\n%s", want, r.d.Bytes())
		}
		for _, f := range r.d.Comments() {
			if held := len(r.c.diagram.boxesIn(f.Rect)); held != 2 {
				t.Fatalf("a frame holds %d nodes in\n%s", held, r.d.Bytes())
			}
		}
	}
	r := newRig(t, text)
	r.Click("Both")
	r.oneStep(func() { r.Key("Ctrl+D") })
	frames(r, 2)
	r.c.Select("a", "b")
	r.oneStep(func() { r.Key("Ctrl+X") })
	frames(r, 1)
	r.Move(r.head("a_2"))
	r.oneStep(func() { r.Key("Ctrl+V") })
	frames(r, 2)
	r.c.Select("a")
	r.Key("Ctrl+C")
	if strings.Contains(r.u.Paste(), "Both") {
		t.Error("one of its nodes took the frame along")
	}
}

func TestDraggingDecoratorsAndServices(t *testing.T) {
	r := newRig(t, `{"version": 1, "root": "top", "nodes": [{"id": "top", "op": "Sequence", "children": ["a", "b"]},
		{"id": "a", "op": "Hold", "decorators": ["not", "yes"], "services": ["often"]}, {"id": "b", "op": "Hold"},
		{"id": "not", "op": "Invert"}, {"id": "yes", "op": "ForceSuccess"}, {"id": "often", "op": "Service"}, {"id": "tick", "op": "OnTick"}]}`)
	r.oneStep(func() { r.Drag(r.head("not"), r.head("a")) })
	r.written(`"decorators": ["yes", "not"]`)
	r.oneStep(func() { r.Drag(r.head("not"), r.head("b")) })
	r.Drag(r.head("often"), r.head("b"))
	r.written(`"b", "op": "Hold", "decorators": ["not"], "services": ["often"]`)
	r.noOverlaps()
	before := string(r.d.Bytes())
	r.Drag(r.head("yes"), r.head("tick"))
	r.Drag(r.head("yes"), geom.V(20, 700))
	if string(r.d.Bytes()) != before {
		t.Errorf("a drop with no place for it gave\n%s", r.d.Bytes())
	}
}

func TestTheMinimapShrinksOffANode(t *testing.T) {
	r := newRig(t, `{"version": 1, "nodes": [{"id": "a", "op": "OnTick"}, {"id": "b", "op": "OnSpawn"}],
		"editor": {"positions": {"a": {"x": 0, "y": 0}, "b": {"x": 3000, "y": 1800}}}}`)
	full := r.Find("#canvas/minimap")
	r.DragWith(rawinput.MouseMiddle, r.head("a"), full.Min.Add(geom.V(-20, 15)))
	r.Step(1)
	if r.Find("#canvas/minimap").Overlaps(r.Find(node("a"))) {
		t.Error("it covers the node")
	}
	r.Move(r.At("#canvas/minimap"))
	if r.Find("#canvas/minimap") != full {
		t.Error("it did not grow under the pointer")
	}
}

func TestALongControlWireGoesRoundANode(t *testing.T) {
	r := newRig(t, `{"version": 1, "nodes": [{"id": "a", "op": "OnTick"}, {"id": "between", "op": "Once"}, {"id": "b", "op": "Once"}],
		"edges": [{"from": "a", "to": "b"}], "editor": {"positions": {"a": {"x": 0, "y": 0}, "between": {"x": 300, "y": 0}, "b": {"x": 600, "y": 0}}}}`)
	if r.Find(node("between")).Contains(r.onWire("a", "b")) {
		t.Error("it passes behind the node")
	}
}
