package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/source"
)

// Reading these keeps a formula from being folded.
const formulaVars = `"zero": {"type": "float"}, "xs": {"type": "float[]", "default": [3, 1, 2]}, "none": {"type": "string[]"},
	"word": {"type": "string", "default": "forêt"}, "v": {"type": "vec2", "default": [3, 4]},
	"stock": {"type": "{name: string, at: vec2, price: float}[]", "default": [{"name": "key", "price": 3, "at": [1, 2]}, {"name": "axe", "price": 9}, {}]},
	"swapped": {"type": "{price: float, at: vec2, name: string}", "default": {"name": "axe", "price": 9}}`

// setsOut is a behavior that sets the var out, of a type, to a formula in every frame.
func setsOut(typeName, formula string) string {
	return fmt.Sprintf(`{"version": 1, "vars": {%s, "out": {"type": %q}}, "nodes": [{"id": "t", "op": "OnTick"},
		{"id": "set", "op": "SetVar", "params": {"name": "out"}, "in": {"value": {"formula": %s}}}], "edges": [{"from": "t", "to": "set"}]}`,
		formulaVars, typeName, source.NewString(formula))
}

// outcome is the var out as JSON, or else the frame's first fault.
func (r *rig) outcome(e interp.Entity) string {
	for _, f := range r.NewFaults() {
		if f.Entity == e {
			return f.NodeID() + ": " + f.Message
		}
	}
	value, _, _ := r.Var(e, heap.HandleOf("out"))
	return value.JSON().String()
}

func TestFormulas(t *testing.T) {
	for _, c := range [][3]string{
		{"float", "2^-1 + zero", "0.5"},
		{"vec2", "v / 2 + [1, 1] * 2 - 2 * -v", "[9.5, 12]"},
		{"vec2", "v % [2, 3] + 6 / v", "[3, 2.5]"},
		{"bool", "v == [3, 4] and [3, 4] == v and v != [4, 3] and (zero == 0) == true", "true"},
		{"vec2", "zero > 0 ? [1, 2] : v", "[3, 4]"},
		{"string", "text(rotate(v, pi / 2)) + ' ' + angle([0, 1] + v * 0)", `"-4, 3 1.571"`},
		{"vec2", "direction(v, v) + direction(v, v + [0, -9])", "[0, -1]"},
		{"float[][]", "[[], xs] + []", "[[], [3, 1, 2]]"},
		{"float[]", "range(zero + 1.5, 4) + range(-2) + repeat(7, 1.9) + slice(xs, -5, 1) + slice(xs, 2, 1) + slice(xs, 2)", "[1.5, 2.5, 3.5, 7, 3, 2]"},
		{"float", "xs[1.9] + sum(xs) + len(none) + index_of(xs, 2)", "9"},
		{"vec2", "sum(map(stock, s => s.at * 2))", "[2, 4]"},
		{"vec2[]", "reverse(with(map(xs, x => vec(x, 0)), 1, [5, 6]))", "[[2, 0], [5, 6], [3, 0]]"},
		{"bool", "sort_by(shuffle(xs), x => x) == [1, 2, 3] and pick(xs) in xs and pick(none) == ''", "true"},
		{"string[]", "map(sort_by(stock, s => s.name), s => s.name)", `["", "axe", "key"]`},
		{"float[]", "[min_by(xs, x => 0), max_by(xs, x => 0), max_by(filter(xs, x => x > 9), x => x), count(xs, x => x > 1)]", "[3, 3, 0, 2]"},
		{"bool[]", "[any(none, s => true), all(none, s => false), any([0, 5], i => xs[i] == 3), all([0, 5], i => xs[i] != 3)]", "[false, true, true, false]"},
		{"bool", "stock[1] == swapped and swapped in stock and with(with(swapped, 'price', 0), 'name', '') == stock[2]", "true"},
		{"bool", "[zero * -1] == [0]", "true"},
		{"{name: string, price: float}", "{price: zero + 2}", `{"name": "", "price": 2}`},
		{"vec2", "with(stock[2], 'at', v).at", "[3, 4]"},
		{"string", "text(zero - 0.0001) + ' ' + text(zero - 0.001, 2) + ' ' + 1e15 * (1 + zero) + ' ' + 999999999999999", `"0 0.00 1e+15 999999999999999"`},
		{"string", "pad(word, 8, 'é-') + pad(zero, 2) + pad(word, 2, 'x') + len(word)", `"é-éforêt 0forêt5"`},
		{"string[]", "split(word, '') + split(slice(word, 9), ',') + split(word + ',', ',')", `["f", "o", "r", "ê", "t", "forêt", ""]`},
		{"float[]", "map([' 1.5 ', '1e2', 'inf', '0x10', word], s => number(s))", "[1.5, 100, 0, 0, 0]"},
		{"string", "join(xs, '+') + text('rê' in word) + text(swapped)", `"3+1+2true{price: 9, at: [0, 0], name: \"axe\"}"`},
		{"bool", "IsSet('xs') and not IsSet('none') and MathFloat('+', zero, 2) == 2", "true"},
		{"bool", "random(0, 1) != random(0, 1) and (v / random(1, 2)).x > 1.5", "true"},

		{"float", "xs[-0.5]", "set: the index -0.5 is outside the list, whose length is 3"},
		{"float[]", "map(xs, x => xs[x])", "set: the index 3 is outside the list, whose length is 3"},
		{"float", "len(range(zero + 100000))", "100000"},
		{"float", "len(range(zero + 1e300))", "set: " + interp.TooManyItems},
		{"float", "len(range(zero + 100000) + [1])", "set: " + interp.TooManyItems},
		{"float", "len(pad('', zero + 65536))", "65536"},
		{"float", "len(pad('', zero + 65537))", "set: " + interp.TooMuchText},
		{"float", "len([10^(400 + zero)])", "set: a list or a record can hold only finite numbers"},
		{"float", "len(repeat(repeat(zero, 99999), 99999))", "set: the value would be over the limit of 32 MiB, with all that is inside it"},
	} {
		for _, watched := range []bool{false, true} {
			r := newRig(t)
			e := r.add(r.compileText("main", setsOut(c[0], c[1])))
			if watched {
				r.Watch(e)
			}
			r.step(1)
			equal(t, c[1], r.outcome(e), c[2])
		}
	}
}

func TestFormulasOnNumbersAndVectorsAllocateNothing(t *testing.T) {
	r := newRig(t)
	p := r.compileText("main", setsOut("vec2", "length(v) < 9 and age > 0 ? normalize(v) * xs[1] : rotate(v, sum(map(stock, s => s.price)))"))
	for i := range 600 {
		r.set(r.add(p), "v", types.Value{Type: types.Vec2, X: float64(i % 20)})
	}
	r.step(2)
	equal(t, "allocations", testing.AllocsPerRun(10, func() { r.step(1) }), 0)
}

func TestEachPartOfAFormulaHasItsLastValue(t *testing.T) {
	const text = "zero > 0 ? xs[0] : len(word) + len(word) * count(xs, x => x > 1)"
	r := newRig(t)
	e := r.add(r.compileText("main", setsOut("float", text)))
	r.Watch(e)
	r.step(1)
	var seen []string
	for _, part := range r.Program(e).Node("set").In[0].Formula.Parts {
		if value, frame := r.view(e).Part(part); frame == 1 && part.End-part.Start < len(text) {
			seen = append(seen, part.Of(text)+"="+value.String())
		}
	}
	equal(t, "the parts", strings.Join(seen, " | "), `zero=0 | 0=0 | word="forêt" | word="forêt" | x=2 | 1=1 | xs=[3, 1, 2] | x=2 | x > 1=true | `+
		`len(word)=5 | count(xs, x => x > 1)=2 | len(word)=5 | len(word) * count(xs, x => x > 1)=10 | zero > 0=false | len(word) + len(word) * count(xs, x => x > 1)=15`)
}

func TestAFormulasFaultFailsTheTaskOrDecoratorThatHasIt(t *testing.T) {
	r, e := start(t, `'vars': {'i': {'type': 'float'}}, 'root': 'r', `+nodes(`{'id': 'r', 'op': 'Selector', 'children': ['guarded', 'until', 'last']},
		{'id': 'guarded', 'op': 'Hold', 'decorators': ['limit']}, {'id': 'limit', 'op': 'TimeLimit', 'in': {'seconds': {'formula': '[1][i + 5]'}}},
		{'id': 'until', 'op': 'WaitUntil', 'in': {'cond': {'formula': '[false][i]'}}}, {'id': 'last', 'op': 'Hold'}`)+edges(""))
	r.step(1)
	equal(t, "the running task", r.view(e).Trace().ActiveNode, "until")
	r.set(e, "i", types.FloatValue(1))
	r.step(1)
	equal(t, "the running task", r.view(e).Trace().ActiveNode, "last")
	equal(t, "the nodes at fault", r.Faults(e).Faults[0].NodeID()+" "+r.Faults(e).Faults[1].NodeID(), "limit until")
}

func TestAConditionWithAFormulaOnVarsSleeps(t *testing.T) {
	r, _ := start(t, `'vars': {'xs': {'type': 'float[]', 'default': [1]}}, 'root': 'h', `+nodes(`{'id': 'h', 'op': 'Hold', 'decorators': ['c']},
		{'id': 'c', 'op': 'Condition', 'params': {'abort': 'self'}, 'in': {'cond': {'formula': 'len(xs) > 0 and any(xs, x => x > 0)'}}}`)+edges(""))
	r.step(1)
	visits := r.Visits()
	r.step(10)
	equal(t, "visits", r.Visits(), visits)
}

func TestAReloadKeepsTheOtherFieldsOfARecord(t *testing.T) {
	r, e := start(t, `'vars': {'hero': {'type': '{hp: float, bag: {name: string, old: bool}[]}'}}`)
	json, _ := source.ParseJSON("", []byte(`{"hp": 3, "bag": [{"name": "key", "old": true}]}`))
	r.set(e, "hero", types.Infer(json))
	r.reload(`'vars': {'hero': {'type': '{mana: float, bag: {count: float, name: string}[], hp: float}', 'default': {'mana': 9, 'hp': 1}}}`)
	hero, _, _ := r.Var(e, heap.HandleOf("hero"))
	equal(t, "the hero", hero.String(), `{mana: 9, bag: [{count: 0, name: "key"}], hp: 3}`)
}

func TestAListenerGetsZeroOfAnotherTypeAndConvertsAnUntypedValue(t *testing.T) {
	r, _ := start(t, nodes(onSpawn, "{'id': 'send', 'op': 'EmitEvent', 'params': {'type': '{b: float, a: float}'}, 'in': {'name': {'formula': 'lower(`X`)'}, 'value': {'value': {'a': 1}}}}",
		"{'id': 'record', 'op': 'OnEvent', 'params': {'name': 'x', 'type': '{a: float, b: float}'}}", logOf("a", "record.value.a"),
		"{'id': 'pair', 'op': 'OnEvent', 'params': {'name': 'x', 'type': 'vec2'}}", logOf("x", "pair.value.x"))+edges("spawn>send record>a pair>x"))
	r.step(2)
	s := interp.Signal{On: ops.OnEvent, Name: heap.HandleOf("x")}
	r.SetUntyped(&s, types.InferRecord([]string{"x", "a"}, []types.Value{types.FloatValue(7), types.FloatValue(8)}))
	r.stepWith(s)
	r.wantLog("2:a=1 2:x=0 3:a=8 3:x=7")
}
