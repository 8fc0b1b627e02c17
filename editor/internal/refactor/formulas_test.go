package refactor

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pinwheel/editor/internal/doc"
	"pinwheel/internal/behavior/graph"
)

// grammar has the ways to write a float (F), a vec2 (V), a bool (B) and an entity (E). The first few of each have no parts.
var grammar = map[string]struct {
	leaves int
	forms  []string
}{
	"F": {10, []string{
		"0", "3", "-2", "0.1", "n", "dt", "age", "game.gold", "shared", "random(0, 1)",
		"F + F", "F - F", "F * F", "F / F", "F % F", "(F) ^ 2", "-F", "(F)", "(B ? F : F)", "(V).x", "(V).y", "abs(F)", "sin(F)", "floor(F)", "min(F, F)",
		"clamp(F, F, F)", "lerp(F, F, F)", "atan2(F, F)", "random(F, F)", "length(V)", "dot(V, V)", "distance(V, V)", "angle(V)", "list[clamp(F, 0, 2)]", "len(list)",
		"sum(map(list, x => x * F))", "pick(list)", "(E).vars.n", "(E).rotation", "Raycast(V).distance", "CountByTag(B ? `bug` : `none`)",
	}},
	"V": {4, []string{
		"vec(1, 2)", "\\u0060my v\\u0060", "self.position", "RandomPoint()",
		"vec(F, F)", "V + V", "V - [1, 2]", "(V) * (F)", "(F) * (V)", "(V) / (F)", "-(V)", "normalize(V)", "max(V, V)", "(B ? V : V)", "direction(V, V)", "rotate(V, F)", "(E).position",
	}},
	"B": {3, []string{
		"true", "on", "IsSet(`on`)",
		"F < F", "F >= F", "F == F", "B and B", "B or B", "not B", "(B)", "(B) != (B)", "(B) == (B)", "V != V", "E == E", "F in list", "text(F) == `3`", "(E).alive",
	}},
	"E": {3, []string{"self", "null", "nearest(`bug`)", "(B ? E : E)"}},
}

var placeholder = regexp.MustCompile(`\b[FVBE]\b`)

func randomFormula(random *rand.Rand, kind string, depth int) string {
	forms := grammar[kind].forms
	if depth == 0 {
		forms = forms[:grammar[kind].leaves]
	} else if random.IntN(8) > 0 {
		forms = forms[grammar[kind].leaves:]
	}
	return placeholder.ReplaceAllStringFunc(forms[random.IntN(len(forms))], func(kind string) string {
		return randomFormula(random, kind, max(0, depth-1))
	})
}

// The formula's node runs twice in some of the firings, with a write between. A shared node and the
// random stream are read afterwards.
func TestARandomFormulaAndItsNodesGiveTheSameBits(t *testing.T) {
	const seeds, frames = 150, 3
	converted, refused, back := 0, 0, 0
	for seed := range uint64(seeds) {
		random := rand.New(rand.NewPCG(seed, 1))
		text, paths := randomFormula(random, "F", 1+random.IntN(4)), []string{"tick it", "tick step", "tick after"}
		if seed%4 == 0 {
			paths = append(paths, "step it")
		}
		r := newRig(t, flow(chain(paths...), log("it", text), named("shared", "n * 2 + self.position.x"),
			set("step", "n", "n + 0.7"), log("after", "shared + random(0, 1)")), nil)
		want := r.play(frames, 0, false)
		same := func(step string) {
			r.reload()
			for _, batchSize := range []int{0, 1, 2} {
				if got := r.play(frames, batchSize, (int(seed)+batchSize)%2 == 0); got != want {
					t.Fatalf("seed %d: %s %s gives\n%s\nwant\n%s\n%s", seed, text, step, got, want, r.Bytes())
				}
			}
		}
		added, err := ToNodes(r.Doc, []string{"it"})
		if err != nil {
			refused++
			r.refused(err, "")
			continue
		}
		converted++
		same("as nodes")
		random.Shuffle(len(added), func(i, k int) { added[i], added[k] = added[k], added[i] })
		for _, keys := range [][]string{added[:len(added)/2], append(added, "shared")} {
			if _, err := ToFormula(r.Doc, keys); err == nil {
				back++
				same("as a formula again")
			}
		}
	}
	if converted < seeds/2 || refused < seeds/10 || back < seeds/2 {
		t.Errorf("%d were converted, %d refused and %d converted back", converted, refused, back)
	}
}

func TestAFormulaComesBackAsItWasWritten(t *testing.T) {
	for _, text := range []string{
		"n > 0 and not on ? distance(self.position, \\u0060my v\\u0060) : -(n + 1)",
		"(n - (1 - n)) * 2 ^ -n + (-2) ^ n",
		"nearest(`bug`).vars.n + game.gold * dt + nearest(`bug`).position.x",
		"Raycast(vec(n, 1) * 3).point.y + list[n] + random(1, 2)",
	} {
		r := newRig(t, flow(chain("tick it"), log("it", text)), nil)
		want := r.Node("it").In[0].Formula.Text
		added, err := ToNodes(r.Doc, []string{"it"})
		if err != nil || doc.SourceOf(&r.Node("it").In[0]) != doc.FromWire {
			t.Fatalf("%s: %v", text, err)
		}
		if _, err := ToFormula(r.Doc, added); err != nil || len(r.Keys()) != 2 || r.Node("it").In[0].Formula.Text != want {
			t.Errorf("%s came back with error %v as\n%s", want, err, r.Bytes())
		}
		r.Undo()
		r.Undo()
		if r.CanUndo() {
			t.Error("the two conversions made more than two steps")
		}
	}
}

func TestANodeWithSeveralUsersBecomesOneFormulaNode(t *testing.T) {
	r := newRig(t, flow(chain("tick a b"),
		`{'id': 'roll', 'op': 'RandomFloat', 'in': {'max': {'from': 'most', 'scale': -2, 'offset': 1}}, 'note': 'Luck.'}`,
		`{'id': 'most', 'op': 'MathFloat', 'params': {'op': 'Add'}, 'in': {'a': {'var': 'n'}, 'b': {'value': 1}}, 'note': 'At most.'}`,
		`{'id': 'a', 'op': 'Log', 'params': {'label': 'a'}, 'in': {'value': {'from': 'roll'}}}`, log("b", "roll * 2")), nil)
	want := r.play(2, 0, false)
	changed, err := ToFormula(r.Doc, r.Keys())
	r.reload()
	r.wrote(r.Bytes(), `{"id": "roll", "op": "Formula", "in": {"value": {"formula": "random(0, -(n + 1) * 2 + 1)"}}, "note": "Luck.\nAt most."}`, `!"most"`)
	if err != nil || !slices.Equal(changed, []string{"roll"}) || r.play(2, 0, false) != want {
		t.Errorf("it changed %v, with error %v, or plays differently", changed, err)
	}
	if _, err := ToNodes(r.Doc, changed); err != nil || r.Node("roll").Op != "RandomFloat" {
		t.Errorf("error %v in\n%s", err, r.Bytes())
	}
}

func TestRefusals(t *testing.T) {
	step := set("step", "n", "n + 1")
	for reason, file := range map[string]string{
		"random(0, 1) > n draws a random number":  flow(chain("tick it"), log("it", "on and random(0, 1) > n ? 1 : 0")),
		"list[9] can fault":                       flow(chain("tick it"), log("it", "on ? list[9] : 0")),
		`reads var "n", which "step" writes, and`: flow(chain("tick it", "tick step it"), log("it", "n + 1"), step),
		`f is also used later, and reads var "n"`: flow(chain("tick it step b"), log("it", "on ? f : 0"), named("f", "n"), step, log("b", "f")),
		"no node does what sum(list) does":        flow(chain("tick it"), log("it", "sum(list)")),
	} {
		r := newRig(t, file, nil)
		_, err := ToNodes(r.Doc, []string{"it"})
		r.refused(err, reason)
	}
	choose := `{'id': 'f', 'op': 'SelectFloat', 'in': {'cond': {'var': 'on'}, 'a': {'from': 'g'}, 'b': {'value': 0}}}`
	wired := `{'id': 'it', 'op': 'Log', 'params': {'label': 'it'}, 'in': {'value': {'from': 'f'}}}`
	for reason, file := range map[string]string{
		"g draws a random number":        flow(chain("tick it"), wired, choose, named("g", "random(0, 1)")),
		"can run twice in one firing":    flow(chain("tick it", "tick step it"), wired, named("f", "n"), step),
		"worked out for each item":       flow(chain("tick it"), log("it", "sum(map(list, x => f))"), named("f", "random(0, 1)")),
		`"n" means something other than`: flow(chain("tick it"), wired, strings.Replace(choose, "'g'", "'n'", 1), named("n", "1")),
	} {
		r := newRig(t, file, nil)
		_, err := ToFormula(r.Doc, []string{"f"})
		r.refused(err, reason)
	}
	r := newRig(t, flow(chain("tick it"), wired, choose, named("g", "1")), map[string]string{
		"assets/prefabs/p.prefab": `'components': {'behavior_graph': {'graph_path': 'main.behavior', 'overrides': {'f': {'b': 5}}}}`,
	})
	_, err := ToFormula(r.Doc, []string{"f"})
	r.refused(err, `p overrides a value of "f"`)
}

func TestBrokenNodesAreRefused(t *testing.T) {
	for _, b := range []graph.Binding{{From: "f"}, {From: "gone"}, {Var: "gone"}, {From: "g", Out: "gone"}} {
		r := newRig(t, flow(chain("tick"), `{'id': 'f', 'op': 'Not', 'in': {'in': {'value': true}}}`, named("g", "on")), nil)
		b.Pin = "in"
		r.Bind("f", b)
		before := string(r.Bytes())
		if _, err := ToFormula(r.Doc, r.Keys()); err == nil || string(r.Bytes()) != before {
			t.Errorf("with %+v it made\n%s", b, r.Bytes())
		}
	}
}
