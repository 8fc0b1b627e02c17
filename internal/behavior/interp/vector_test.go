package interp_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
)

// A formulaMaker writes random formulas out of the ops that have vector loops, and those that choose among them.
type formulaMaker struct{ *rand.Rand }

func (m formulaMaker) fill(depth int, leaves []string, forms ...string) string {
	if depth == 0 {
		return leaves[m.IntN(len(leaves))]
	}
	text := ""
	for _, c := range forms[m.IntN(len(forms))] {
		switch c {
		case 'F':
			text += m.float(m.IntN(depth))
		case 'B':
			text += m.bool(m.IntN(depth))
		case 'W':
			text += m.vec2(m.IntN(depth))
		default:
			text += string(c)
		}
	}
	return "(" + text + ")"
}

func (m formulaMaker) float(depth int) string {
	return m.fill(depth, []string{"p", "q", "2", "(p + q)"}, "F + F", "F - F", "F * F", "F / F", "min(F, F)", "max(F, F)", "B ? F : F", "W.x", "length(W)")
}

func (m formulaMaker) bool(depth int) string {
	return m.fill(depth, []string{"(p < q)", "(q >= 0)"}, "F < F", "F <= F", "F > F", "F >= F", "F == F", "F != F", "length(W) < 2", "length(W) >= 2", "B and B", "B or B")
}

func (m formulaMaker) vec2(depth int) string {
	return m.fill(depth, []string{"v"}, "W + W", "W - W", "W * F", "normalize(W) * F", "B ? W : W", "vec(F, F)")
}

// Only an entity that is alone uses the Scalar of a field.
func TestALoneEntityReadsFieldsAsACrowdDoes(t *testing.T) {
	for _, count := range []int{1, 2} {
		r := newRig(t)
		program := r.compileText("main", `{"version": 1,
			"vars": {"r": {"type": "{at: vec2, n: float}", "default": {"at": [1, 2], "n": 30}}, "zero": {"type": "{at: vec2, n: float}"}, "f": {"type": "float"}},
			"nodes": [{"id": "tick", "op": "OnTick"}, {"id": "set", "op": "SetVar", "params": {"name": "f"}, "in": {"value": {"formula": "r.n + r.at.y + zero.n"}}}],
			"edges": [{"from": "tick", "to": "set"}]}`)
		for range count {
			r.add(program)
		}
		r.step(1)
		if got, _, _ := r.Var(r.entities[0], heap.HandleOf("f")); got.X != 32 {
			t.Errorf("among %d entities, the sum is %v", count, got.X)
		}
	}
}

// A batch of one never uses vector instructions, and only it uses an op's Scalar.
func TestVectorLoopsAndScalarsChangeNothing(t *testing.T) {
	for seed := range uint64(150) {
		m := formulaMaker{rand.New(rand.NewPCG(seed, 1))}
		text := fmt.Sprintf(`{"version": 1,
			"vars": {"p": {"type": "float"}, "q": {"type": "float"}, "v": {"type": "vec2"}, "f": {"type": "float"}, "w": {"type": "vec2"}},
			"nodes": [{"id": "tick", "op": "OnTick"}, {"id": "if", "op": "If", "in": {"cond": {"formula": %q}}},
				{"id": "yes", "op": "SetVar", "params": {"name": "f"}, "in": {"value": {"formula": %q}}},
				{"id": "no", "op": "SetVar", "params": {"name": "w"}, "in": {"value": {"formula": %q}}}],
			"edges": [{"from": "tick", "to": "if"}, {"from": "if", "out": "then", "to": "yes"}, {"from": "if", "out": "else", "to": "no"}]}`,
			m.bool(2), m.float(5), m.vec2(5))
		hashAfterAFrame := func(batchSize int) uint64 {
			r, values := newRigWith(t, interp.Options{BatchSize: batchSize}), rand.New(rand.NewPCG(seed, 2))
			small := func() float64 { return float64(values.IntN(13)-6) / 2 }
			program := r.compileText("main", text)
			for i := range 150 {
				r.add(program)
				r.set(r.entities[i], "p", types.FloatValue(small()))
				r.set(r.entities[i], "q", types.FloatValue(small()))
				r.set(r.entities[i], "v", types.Vec2Value(geom.V(small(), small())))
			}
			r.step(1)
			return r.hash()
		}
		if hashAfterAFrame(1) != hashAfterAFrame(0) {
			t.Fatalf("seed %d: the size of batches changes the result of %s", seed, text)
		}
	}
}
