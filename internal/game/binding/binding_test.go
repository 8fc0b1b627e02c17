package binding

import (
	"strings"
	"testing"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/types"
)

type testScope map[string]Value

func (s testScope) Name(_ interp.Entity, name string) Value  { return s.GameValue(name) }
func (s testScope) Field(_ interp.Entity, name string) Value { return s.GameValue(name) }

func (s testScope) GameValue(name string) Value {
	if v, ok := s[name]; ok {
		return v
	}
	return Unknown()
}

func newTestEvaluator() *Evaluator {
	rt := interp.New(nil, interp.Options{})
	bag := types.Compose("string[]", []types.Value{types.StringValue("key"), types.StringValue("map")})
	return NewEvaluator(testScope{"x": Number(7), "name": Text("Ann"), "bag": Load(rt.Heap(), bag.Type, rt.Numbers(bag))}, rt)
}

func examples() map[string]string {
	return map[string]string{
		"{x} {game.x} {-x} {x / 0} {x % 4} {2 ^ x}":             "7 7 -7 0 3 128",
		"{x > 3 and not (x >= 8)} {x <= 6 or x != 7}":           "true false",
		"{name + x} {len(name)} {name == 'Ann' ? 'hi' : 'no'}":  "Ann7 3 hi",
		"{bag[1]}|{bag[2]}|{bag[-x]}|{len(bag)}":                "map|||2",
		"{'key' in bag} {'nn' in name} {'x' in bag}":            "true true false",
		"{floor(x / 2)} {min(x, 2)} {text(x, 2)} {vec(1, x).y}": "3 2 7.00 7",
		"{text(-x / 100, 0)} {text(-x / 100, 2)}":               "0 -0.07",
		"{y} {y + 1} {not y} {1 + 1} {x ^ 999} {x":              "{y} {y + 1} true {1 + 1} {x ^ 999} {x",
	}
}

func TestExpand(t *testing.T) {
	ev := newTestEvaluator()
	for text, want := range examples() {
		if got := ev.Expand(0, text); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestParseRejectsWhatOnlyGraphsCanDo(t *testing.T) {
	for text, want := range map[string]string{"flor(x)": `did you mean "floor"`, "len()": "wrong number", "[1, 2]": "only a graph's formula"} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}

func FuzzExpand(f *testing.F) {
	for text := range examples() {
		f.Add(text)
	}
	ev := newTestEvaluator()
	f.Fuzz(func(t *testing.T, text string) {
		ev.Expand(0, text)
		if v := ev.Evaluate(0, text); !v.Finite() {
			t.Errorf("%s gives %v", text, v)
		}
	})
}
