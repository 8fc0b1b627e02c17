package doc

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

const withFormulas = `{"version": 1, "vars": {"v": {"type": "float", "default": 2}, "all": {"type": "string[]"}}, "nodes": [
{"id": "tick", "op": "OnTick"}, {"id": "each", "op": "ForEach", "in": {"items": {"var": "all"}}},
{"id": "twice", "op": "Formula", "in": {"value": {"formula": "v * 2 + dt"}}},
{"id": "log", "op": "Log", "params": {"label": "v"}, "in": {"value": {"formula": "count(all, x => len(x) > v) + twice + each.index + (IsSet('v') ? 1 : 0)"}}},
{"id": "typo", "op": "Check", "in": {"cond": {"formula": "nope(v, twice)"}}}],
"edges": [{"from": "tick", "to": "each"}, {"from": "each", "out": "body", "to": "log"}]}`

func TestRenamesRewriteFormulas(t *testing.T) {
	d := open(withFormulas)
	_, varErr := d.RenameVar("v", "x")
	_, nodeErr := d.RenameNode("twice", "not")
	if err := errors.Join(varErr, nodeErr); err != nil {
		t.Fatal(err)
	}
	written(t, d.Bytes(), "count(all, x_2 => len(x_2) > x) + `not` + each.index + (IsSet('x') ? 1 : 0)", "x * 2 + dt", "nope(x, `not`)", `"label": "v"`)
}

func TestANameThatAFormulaUsesCannotBeTakenOver(t *testing.T) {
	d := open(withFormulas)
	for _, name := range []string{"dt", "twice"} {
		if _, err := d.RenameVar("v", name); err == nil || d.AddVar(name, types.Float) == nil || d.UnusedVarName(name) == name {
			t.Errorf("a var may be named %q", name)
		}
	}
	for _, id := range []string{"v", "self"} {
		if _, err := d.RenameNode("twice", id); err == nil {
			t.Errorf("a node that a formula reads may be named %q", id)
		}
	}
	if _, err := d.RenameNode("log", "v"); errors.Join(err, d.AddVar("age", types.Float)) != nil {
		t.Errorf("a name that no formula uses was refused: %v", err)
	}
	d.SetFormula("twice", "value", "age + v")
	d.DeleteVar("age")
	d.DeleteVar("all")
	written(t, d.Bytes(), `"(0) + v"`, "count(all,")
}

func TestPastedFormulasFollowNewNames(t *testing.T) {
	from := open(withFormulas)
	d := open(`{"version": 1, "vars": {"v": {"type": "bool"}, "each": {"type": "bool"}}, "nodes": [{"id": "twice", "op": "Hold"}]}`)
	if _, err := d.Paste(from.Copy([]string{"each", "twice", "log"}, nil), Position{}); err != nil {
		t.Fatal(err)
	}
	written(t, d.Bytes(), "len(x) > v_2) + twice_2 + each_2.index + (IsSet('v_2')", `"all": {"type": "string[]"}`)
	if problems := d.Formula("log", "value").Problems; len(problems) > 0 {
		t.Error(problems)
	}
}

func TestFormulasCountAsUses(t *testing.T) {
	d := open(withFormulas)
	if users := d.VarUsers("v"); !slices.Equal(users, []string{"twice", "log", "typo"}) || d.IsUnreferenced("twice") {
		t.Errorf("v is used by %v, and twice by %v", users, d.Readers("twice"))
	}
	sum := d.Add("MathUnary")
	d.SetFormula(sum, "in", "twice")
	if err := d.Connect(Wire{Endpoint{sum, DataOut, "value"}, Endpoint{"twice", DataIn, "value"}}); err == nil {
		t.Error("a wire closed a cycle through a formula")
	}
}

func TestPinsOfAnyType(t *testing.T) {
	d := open(withFormulas)
	if item, _ := d.TypeOf(Endpoint{"each", DataOut, "item"}); item != types.String {
		t.Errorf("an item is %s", item)
	}
	d.BindVar("twice", "value", "all")
	if !d.CanFeed(types.Bool, "twice", "value") || d.CanFeed(types.Bool, "each", "items") || !d.CanFeed("vec2[]", "each", "items") {
		t.Error("a Formula must take any type, and a ForEach any list")
	}
	if len(d.CheckFormula("each", "items", "v").Problems) != 1 {
		t.Error("a ForEach took a formula that gives no list")
	}
}

func TestATreeOnAnEdge(t *testing.T) {
	d := open(withFormulas)
	if len(d.Params("tick")) != 0 {
		t.Error("while_busy shows on a flow that never waits")
	}
	tree := d.Add("Selector")
	_, childErr := d.AddAt("Wait", LastSlot(tree, graph.Children))
	edgeErr := d.Connect(Wire{Endpoint{"log", ControlOut, "exec"}, Endpoint{Node: tree, Side: ControlIn}})
	_, decoratorErr := d.AddAt("TimeLimit", LastSlot(tree, graph.Decorators))
	failedErr := d.Connect(Wire{Endpoint{tree, ControlOut, "failed"}, Endpoint{Node: d.Add("Log"), Side: ControlIn}})
	if err := errors.Join(childErr, edgeErr, decoratorErr, failedErr); err != nil || len(d.Params("tick")) != 1 {
		t.Errorf("error %v, and the trigger has %v", err, d.Params("tick"))
	}
	if d.CanHaveList("log", graph.Decorators) == nil || d.CanBeRoot(tree) == nil {
		t.Error("an action on an edge took a decorator, or a tree on an edge became the root")
	}
}

func TestANameAsAnInput(t *testing.T) {
	d := open(withFormulas)
	key := d.Add("EmitEvent")
	d.SetParam(key, "name", source.NewString("go"))
	before := string(d.Bytes())
	d.SetParamIsInput(key, "name", true)
	if in, _ := d.Pins(key); in.Index("name") < 0 || d.Params(key).Index("name") >= 0 {
		t.Errorf("its inputs are %v", in)
	}
	d.SetParamIsInput(key, "name", false)
	if string(d.Bytes()) != before {
		t.Errorf("it came back as\n%s", d.Bytes())
	}
	if err := d.Connect(Wire{Endpoint{"each", DataOut, "item"}, Endpoint{key, DataIn, "name"}}); err != nil {
		t.Fatal(err)
	}
	written(t, d.Bytes(), `"op": "EmitEvent", "in": {"name": {"from": "each"}}`)
}

func TestRetypeKeepsWhatItCan(t *testing.T) {
	for _, line := range []string{
		`float | 3 | float[] | [3]`, `float | 0 | float[] | []`, `string[] | ["4", "5"] | float | 4`, `float[] | [1, 2] | string[] | ["1", "2"]`,
		`float[] | [1, 2] | vec2 | [1, 2]`, `float[] | [1, 2] | {n: float}[] | [{"n": 1}, {"n": 2}]`, `float[] | [1, 2] | float[][] | [[1, 2]]`,
		`{a: float, b: bool} | {"a": 1, "b": true} | {c: float, b: bool} | {"c": 1, "b": true}`,
		`{a: float, b: bool} | {"a": 1, "b": true} | {b: bool} | {"b": true}`, `{a: float} | {"a": 1} | {a: float, b: vec2} | {"a": 1, "b": [0, 0]}`,
		`{a: float}[] | [{"a": 7}] | {a: float} | {"a": 7}`,
	} {
		parts := strings.Split(line, " | ")
		from, _ := types.Parse(parts[0])
		to, _ := types.Parse(parts[2])
		value, _ := source.ParseJSON("", []byte(parts[1]))
		if got := Retype(value, from, to).String(); got != parts[3] {
			t.Errorf("%s: got %s", line, got)
		}
	}
}
