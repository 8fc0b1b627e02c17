package interp_test

import (
	"fmt"
	"math"
	"testing"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// A watched entity runs each node by itself, so it shows what optimized code must give.
func compareWithWatched(t *testing.T, body string, inputs []geom.Vec2, outputs ...string) *interp.Program {
	t.Helper()
	plain, watched := newRig(t), newRig(t)
	watched.WatchAll()
	for _, r := range []*rig{plain, watched} {
		p := r.compile("main", body)
		for _, v := range inputs {
			r.set(r.add(p), "in", types.Vec2Value(v))
		}
		r.step(1)
	}
	for i, e := range plain.entities {
		for _, name := range outputs {
			got, _, _ := plain.Var(e, heap.HandleOf(name))
			want, set, _ := watched.Var(e, heap.HandleOf(name))
			if !set || math.Float64bits(got.X) != math.Float64bits(want.X) || math.Float64bits(got.Y) != math.Float64bits(want.Y) {
				t.Errorf("for %v, %s is %v, and its nodes give %v", inputs[i], name, got, want)
			}
		}
	}
	return plain.programs["main"]
}

func TestFusedNodesGiveTheSameBits(t *testing.T) {
	for _, limit := range []float64{-1, 0, 0.1, 5, 200, math.Sqrt(2), 1e150} {
		var inputs []geom.Vec2
		for _, x := range []float64{0, 1, limit, math.Nextafter(limit, -2), math.Nextafter(limit, 1e300), limit * 0.6, limit / math.Sqrt(2)} {
			for _, y := range []float64{0, 1, x, limit * 0.8, limit * 1e-8, limit * 2e-8} {
				inputs = append(inputs, geom.V(x, y))
			}
		}
		for _, operator := range []string{"Lt", "Le", "Gt", "Ge"} {
			p := compareWithWatched(t, fmt.Sprintf(`'vars': {'in': {'type': 'vec2'}, 'near': {'type': 'bool'}, 'step': {'type': 'vec2'}, 'turn': {'type': 'vec2'}}, 'nodes': [
				{'id': 't', 'op': 'OnTick'}, {'id': 'length', 'op': 'Length', 'in': {'in': {'var': 'in'}}},
				{'id': 'compare', 'op': 'Compare', 'params': {'op': '%s'}, 'in': {'a': {'from': 'length'}, 'b': {'value': %v}}},
				{'id': 'unit', 'op': 'Normalize', 'in': {'in': {'var': 'in'}}}, {'id': 'scale', 'op': 'ScaleVec2', 'in': {'v': {'from': 'unit'}, 's': {'value': 0.7}}},
				{'id': 'y', 'op': 'GetVec2Y', 'in': {'in': {'var': 'in'}}}, {'id': 'both', 'op': 'MakeVec2', 'in': {'x': {'from': 'sin'}, 'y': {'from': 'cos'}}},
				{'id': 'sin', 'op': 'MathUnary', 'params': {'op': 'Sin'}, 'in': {'in': {'from': 'y'}}}, {'id': 'cos', 'op': 'MathUnary', 'params': {'op': 'Cos'}, 'in': {'in': {'from': 'y'}}},
				{'id': 'a', 'op': 'SetVar', 'params': {'name': 'near'}, 'in': {'value': {'from': 'compare'}}},
				{'id': 'b', 'op': 'SetVar', 'params': {'name': 'step'}, 'in': {'value': {'from': 'scale'}}},
				{'id': 'c', 'op': 'SetVar', 'params': {'name': 'turn'}, 'in': {'value': {'from': 'both'}}}],
				'edges': [{'from': 't', 'to': 'a'}, {'from': 't', 'to': 'b'}, {'from': 't', 'to': 'c'}]`, operator, limit), inputs, "near", "step", "turn")
			for _, id := range []string{"compare", "scale", "sin"} {
				if p.Node(id).Fused == nil {
					t.Fatalf("%s was not fused", id)
				}
			}
		}
	}
}

func TestAFoldedNodeStillShowsItsValue(t *testing.T) {
	r, e := start(t, `'vars': {'n': {'type': 'float'}}, 'nodes': [{'id': 't', 'op': 'OnTick'},
		{'id': 'area', 'op': 'MathFloat', 'params': {'op': 'Mul'}, 'in': {'a': {'value': 3}, 'b': {'value': 12}}},
		{'id': 'side', 'op': 'MathUnary', 'params': {'op': 'Sqrt'}, 'in': {'in': {'from': 'area'}}},
		{'id': 'set', 'op': 'SetVar', 'params': {'name': 'n'}, 'in': {'value': {'from': 'side', 'scale': 2}}}], 'edges': [{'from': 't', 'to': 'set'}]`)
	r.step(1)
	p := r.Program(e)
	equal(t, "the folded outputs", len(p.Node("side").Folded), 1)
	area, _ := r.view(e).Output(p.Node("area"), 0)
	equal(t, "the area", area.X, 36)
	n, _, _ := r.Var(e, heap.HandleOf("n"))
	equal(t, "n", n.X, 12)
}

func TestTheCauseOfATransitionHasItsOperandsUnwatched(t *testing.T) {
	r := newRig(t)
	e := r.add(r.compile("main", `'vars': {'to': {'type': 'vec2', 'default': [3, 4]}}, 'root': 'm', 'nodes': [
		{'id': 'm', 'op': 'StateMachine', 'states': ['a', 'b']}, {'id': 'a', 'op': 'State', 'transitions': ['t']}, {'id': 'b', 'op': 'State'},
		{'id': 't', 'op': 'Transition', 'params': {'to': 'b'}, 'in': {'cond': {'formula': 'length(to) < 80'}}}]`))
	r.step(1)
	equal(t, "the first operand", r.view(e).Trace().Cause.Operands[0], debug.Operand{Name: "length(to)", Value: types.FloatValue(5)})
}
