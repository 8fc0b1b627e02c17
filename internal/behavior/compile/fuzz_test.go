package compile

import (
	"fmt"
	"testing"

	"pinwheel/internal/behavior/debug"
	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

// A formula either gets a problem or runs, and gives the same whether or not it is watched.
func FuzzFormula(f *testing.F) {
	for _, seed := range []string{
		"n > 0 and xs[n] in range(3) ? v * n : [1, 2]", "sort_by(rs + [{name: pad(s, n)}], r => r.name)[0].at.x",
		"join(map(split(s, ''), c => upper(c) + n), text(v / n))", "with(max_by(rs, r => len(r.name)), 'at', rotate(v, sum(repeat(n, 3))))",
		"slice(without(reverse(xs), n), -1, 1e300) == filter(xs, x => all(xs, y => x >= y))", "MathUnary('Sin', n) + cos(n) ^ number(s) % 2",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, formula string) {
		unit := compileAmong(t, map[string]string{"f": fmt.Sprintf(`{"version": 1, "vars": {"out": {"type": "string"}, "n": {"type": "float", "default": 1},
			"v": {"type": "vec2", "default": [3, 4]}, "s": {"type": "string", "default": "aê"}, "xs": {"type": "float[]", "default": [2, 0]},
			"rs": {"type": "{name: string, at: vec2}[]", "default": [{"name": "b"}, {}]}}, "root": "set", "nodes": [
			{"id": "any", "op": "Formula", "in": {"value": {"formula": %s}}},
			{"id": "set", "op": "SetVar", "params": {"name": "out"}, "in": {"value": {"formula": "text(any)"}}}]}`, source.NewString(formula))}, "f", nil)
		if unit.Program == nil {
			if !unit.Problems.HasErrors() {
				t.Fatal("there is neither a program nor an error")
			}
			return
		}
		var results []string
		for _, watched := range []bool{false, true} {
			rt, e := interp.New(emptyHost{}, interp.Options{}), interp.NewEntity(1, 0)
			if watched {
				debug.New(rt).WatchAll()
			}
			rt.Attach(e, &interp.Setup{Program: unit.Program}, 0)
			rt.Begin(false)
			rt.Run(nil)
			rt.Apply()
			out, _, _ := rt.Var(e, heap.HandleOf("out"))
			results = append(results, fmt.Sprint(out, rt.NewFaults()))
		}
		if results[0] != results[1] {
			t.Fatalf("it gives %s, and %s when watched", results[0], results[1])
		}
	})
}

type emptyHost struct{}

func (emptyHost) Resolve(interp.Entity, heap.Handle) interp.Entity { return 0 }
func (emptyHost) Name(interp.Entity) string                        { return "" }
func (emptyHost) Locate(interp.Entity) geom.Vec2                   { return geom.Vec2{} }
func (emptyHost) Program(string) *interp.Program                   { return nil }
