package canvas

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/draw"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/source"
	"pinwheel/internal/theme"
)

func TestLiveMachine(t *testing.T) {
	r := newRig(t, fixture(t, "guard.behavior"))
	r.noOverlaps()
	if r.Has("Waiting") || r.changed() {
		t.Error("with no entity it should be plain, and unchanged")
	}
	r.play(20)
	for key, texts := range map[string][]string{
		"patrolling":    {"suspended", "Complete", "Succeeded", "Waiting", "Walks the ledge until"},
		"investigating": {"active", "Running · pass 1", "Running"},
		"heard":         {`push · event "noise"`},
		"close":         {"range 143 < 80: false"},
		"compare":       {"143", "false"},
	} {
		for _, text := range texts {
			if item, ok := r.Items().In(r.Find(node(key))).Find(text); !ok || item.Cut {
				t.Errorf("%s does not show all of %q", key, text)
			}
		}
	}
}

func TestALiveLabelStillSaysThatItAppliesInAnyState(t *testing.T) {
	r := newRig(t, `{"version": 1, "root": "m", "vars": {"hit": {"type": "bool"}}, "nodes": [
		{"id": "m", "op": "StateMachine", "states": ["a", "b"], "transitions": ["t"]}, {"id": "a", "op": "State"}, {"id": "b", "op": "State"},
		{"id": "t", "op": "Transition", "params": {"to": "b"}, "in": {"cond": {"var": "hit"}}}]}`)
	r.play(3)
	r.Find("~any state · hit")
}

func TestFlowTintsFade(t *testing.T) {
	r := newRig(t, `{"version": 1, "nodes": [{"id": "a", "op": "OnSpawn"}, {"id": "b", "op": "Once"}], "edges": [{"from": "a", "to": "b"}]}`)
	var strengths []float64
	for _, frames := range []int{1, 20, fadeFrames} {
		r.play(frames)
		strengths = append(strengths, r.c.live.highlight(r.c.diagram.nodes["b"]).strength*r.c.live.wireRecency(r.c.diagram.wires[0]))
	}
	if strengths[0] != 1 || strengths[1] <= 0 || strengths[1] >= 1 || strengths[2] != 0 {
		t.Errorf("strengths %v", strengths)
	}
}

func TestLiveInsideASubtree(t *testing.T) {
	r := newRig(t, fixture(t, "guard.behavior"))
	r.d.File = "guard.behavior"
	r.start(r.compile("outer.behavior", []byte(`{"version": 1, "root": "patrolling",
		"nodes": [{"id": "patrolling", "op": "Subtree", "params": {"path": "guard.behavior"}}]}`)))
	r.play(3)
	if _, ok := r.Items().In(r.Find(node("patrolling"))).Find("active"); !ok {
		t.Error("the spliced state is not shown active")
	}
}

func TestProblemsArePinned(t *testing.T) {
	r := newRig(t, fixture(t, "guard.behavior"))
	r.env.Problems = source.Problems{
		{File: r.d.File, Node: "compare", Pin: "b", Text: "wrong b"}, {File: r.d.File, Node: "left", Text: "deep down"}, {File: "other", Node: "if"},
	}
	r.env.Faults = []interp.Fault{{Node: &ir.Node{File: r.d.File, Local: "noise"}, Message: "no sprite"}}
	r.Step(1)
	for key, text := range map[string]string{"compare": "wrong b", "look": "deep down", "noise": "Fault: no sprite"} {
		r.Move(r.At(node(key + "/problem")))
		r.Find(text)
	}
	if r.Has(node("if/problem")) || !r.c.problems.onPin(r.c.diagram.nodes["compare"], "b") {
		t.Error("a problem is on the wrong node or pin")
	}
}

// flows is a file of n nodes in columns of 50, only the first of which is in view.
func flows(t testing.TB, n int) *rig {
	var nodes, edges []string
	positions := map[string]doc.Position{}
	for i := range n {
		if i%5 == 0 {
			nodes = append(nodes, fmt.Sprintf(`{"id": "n%d", "op": "OnTick"}`, i))
		} else {
			nodes = append(nodes, fmt.Sprintf(`{"id": "n%d", "op": "ForCount", "in": {"count": {"value": 1e9}}}`, i))
			edges = append(edges, fmt.Sprintf(`{"from": "n%d", "to": "n%d"}`, i-1, i))
		}
		positions[fmt.Sprint("n", i)] = doc.Position{At: geom.V(float64(i/50*1500+i%5*220+20), float64(i%50/5*68+20))}
	}
	r := newRig(t, `{"version": 1, "nodes": [`+strings.Join(nodes, ",")+`], "edges": [`+strings.Join(edges, ",")+`]}`)
	r.d.Move(positions)
	r.c.camera = camera{zoom: 1}
	r.play(2)
	if shown := len(r.c.diagram.visibleBoxes); shown != 50 {
		t.Fatalf("%d nodes are in view", shown)
	}
	return r
}

func TestAFrameDrawsOnlyWhatIsInView(t *testing.T) {
	small, large := flows(t, 50), flows(t, 5000)
	allocs := func(r *rig) float64 { return testing.AllocsPerRun(5, func() { r.Step(1) }) }
	// The large file also has a minimap: one id, two boxes and its marks.
	if a, b := allocs(small), allocs(large); b > a+1 || len(large.Frame.Cmds) > len(small.Frame.Cmds)+4+maxBlocks {
		t.Errorf("allocations %v and %v, commands %d and %d", a, b, len(small.Frame.Cmds), len(large.Frame.Cmds))
	}
}

// BenchmarkFrame reports a live frame of a 5,000-node file with 50 nodes in view, over one of a 50-node file.
func BenchmarkFrame(b *testing.B) {
	rigs := [2]*rig{flows(b, 50), flows(b, 5000)}
	var spent [2]time.Duration
	for b.Loop() {
		for i, r := range rigs {
			start := time.Now()
			r.Step(1)
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "large/small")
}

// BenchmarkLargeFile is a frame of a 5,000-node file in which something changes.
func BenchmarkLargeFile(b *testing.B) {
	for _, target := range []string{"n6", "n6/field/count"} {
		b.Run("drag "+target, func(b *testing.B) {
			r := flows(b, 5000)
			at := r.Find(node(target)).Min.Add(geom.V(30, 8))
			r.Move(at)
			r.Down(rawinput.MouseLeft)
			for i := 0; b.Loop(); i++ {
				r.Move(at.Add(geom.V(float64(10+i%20), 0)))
			}
		})
	}
}

func TestAnyStateArrowsAreStubs(t *testing.T) {
	r := newRig(t, fixture(t, "guard.behavior"))
	for _, state := range []string{"patrolling", "alarmed", "alarmed"} {
		r.Drag(r.At(node("brain/transition")), r.head(state))
		r.skipPrompt()
		if label := r.Find(node(r.c.singleSelected())); !label.Overlaps(r.Find(node(state)).Grow(40)) {
			t.Errorf("the label for %s is far from it, at %v", state, label)
		}
	}
	r.noOverlaps()
}

func TestAPassNumberNeverCoversItsHeading(t *testing.T) {
	r := newRig(t, `{"version": 1, "root": "m", "nodes": [{"id": "m", "op": "StateMachine", "states": ["s"]},
		{"id": "s", "op": "State", "params": {"lifetime": "repeat"}, "active": ["a"]}, {"id": "a", "op": "Succeed"}]}`)
	r.play(12000)
	if pass, ok := r.Items().Find("~pass 1"); !ok || pass.Cut || pass.Rect.Overlaps(r.Find("ACTIVE 1")) {
		t.Errorf("the pass is %+v, and the heading at %v", pass, r.Find("ACTIVE 1"))
	}
}

func TestASuspendedStateKeepsItsColorFromAfar(t *testing.T) {
	r := newRig(t, fixture(t, "guard.behavior"))
	r.play(20)
	for key, want := range map[string]draw.Color{"patrolling": theme.Suspended, "investigating": theme.Running} {
		if got := r.c.live.highlight(r.c.diagram.nodes[key]).color; got != want {
			t.Errorf("%s is %x", key, got)
		}
	}
}

func TestTheFirstViewOfAWideTreeHasWhatIsRunning(t *testing.T) {
	r := newRig(t, `{"version": 1, "root": "top", "nodes": [{"id": "top", "op": "Selector", "children": ["a", "b", "c"]},
		{"id": "a", "op": "Fail"}, {"id": "b", "op": "Fail"}, {"id": "c", "op": "Hold"}],
		"editor": {"positions": {"top": {"x": 0, "y": 0}, "a": {"x": -2000, "y": 90}, "b": {"x": 0, "y": 90}, "c": {"x": 2000, "y": 90}}}}`)
	r.play(3)
	if !encloses(r.c.visibleRect(), r.rect("c")) {
		t.Errorf("the view is %v", r.c.visibleRect())
	}
}
