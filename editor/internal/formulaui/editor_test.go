package formulaui

import (
	"testing"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/game/world"
)

func TestAnInputOpensAsAFormulaThatMeansTheSame(t *testing.T) {
	for binding, want := range map[string]string{
		`{"value": [1, 2]}`:                        "vec(1, 2)",
		`{"var": "home", "scale": 2, "offset": 3}`: "home * 2 + vec(3, 3)",
		`{"from": "here"}`:                         "here",
		`{"from": "home"}`:                         "", // In a formula, that name means the var.
	} {
		d := doc.Open("test.behavior", []byte(`{"version": 1, "vars": {"home": {"type": "vec2"}}, "nodes": [
			{"id": "here", "op": "GetPosition"}, {"id": "home", "op": "GetPosition"},
			{"id": "x", "op": "GetVec2X", "in": {"in": `+binding+`}}]}`), world.Catalog())
		pin, ok := d.Input("x", "in")
		if !ok || d.ReadOnly() {
			t.Fatal("the sample is not valid", d.WhyReadOnly())
		}
		if got := (Input{Doc: d, Node: "x", Pin: pin}).asFormula(); got != want {
			t.Errorf("%s gives %q, want %q", binding, got, want)
		}
	}
}
