package canvas

import (
	"slices"
	"strings"
	"testing"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

// withCondition is a file that tests a formula in every frame.
func withCondition(formula string) string {
	return `{"version": 1, "vars": {"hp": {"type": "float", "default": 8}, "potions": {"type": "float", "default": 2},
		"angry": {"type": "bool", "default": true}, "bag": {"type": "float[]"}}, "nodes": [
		{"id": "tick", "op": "OnTick"}, {"id": "half", "op": "Formula", "in": {"value": {"formula": "hp / 2"}}},
		{"id": "if", "op": "If", "in": {"cond": {"formula": "` + formula + `"}}},
		{"id": "set", "op": "SetVar", "params": {"name": "hp"}, "in": {"value": {"value": 8}}}],
		"edges": [{"from": "tick", "to": "if"}, {"from": "if", "out": "then", "to": "set"}]}`
}

// word is where a field shows one word of its formula.
func (r *rig) word(field, text string) ui.Vec2 {
	r.t.Helper()
	item, ok := r.Items().In(r.Find(node(field))).Find(text)
	if !ok {
		r.t.Fatalf("%s does not show %q", field, text)
	}
	return item.Rect.Center()
}

func TestTypingAFormulaIsOneStep(t *testing.T) {
	r := newRig(t, withCondition("angry"))
	r.oneStep(func() {
		r.Click(node("set/field/value"))
		r.Type("=pot")
		r.Find(`~There is no var or node "pot"`)
		r.written("!pot\"")
		r.Key("Enter")
		r.written(`"formula": "potions"`)
		r.Type(" + ha")
		r.written(`"formula": "potions"`)
		r.Click("#formula/list/half")
		r.Type(" * 2")
		r.Key("Enter")
	})
	r.written(`"formula": "potions + half * 2"`)
	r.compiles()
	r.noOverlaps()
	if !slices.ContainsFunc(r.c.diagram.wires, func(w *wireView) bool { return w.inFormula && w.from.key == "half" && w.to.key == "set" }) {
		t.Error("nothing shows that the formula reads the node")
	}
}

func TestEscapeTakesAFormulaBack(t *testing.T) {
	r := newRig(t, withCondition("angry"))
	r.Click(node("set/field/value"))
	r.Type("=hp + 1")
	r.written("hp + 1")
	r.Key("Escape")
	if r.changed() || r.d.CanUndo() || r.Has("#formula") {
		t.Errorf("it left\n%s", r.d.Bytes())
	}
}

func TestAFormulaWithAProblemIsKept(t *testing.T) {
	r := newRig(t, withCondition("angry"))
	r.Click(node("set/field/value"))
	r.Type("=hp + angry")
	r.ClickAt(geom.V(20, 700), rawinput.MouseLeft)
	r.written(`"formula": "hp + angry"`)
	r.Move(r.word("set/field/value", "+"))
	r.Find("~does not work on a float and a bool")

	r.Click(node("set/field/value"))
	r.Key("Ctrl+A", "Backspace", "Enter")
	r.written("!hp + angry", `"value": {"value": 0}`)
}

func TestEveryKindOfInputTakesAFormula(t *testing.T) {
	const file = `{"version": 1, "vars": {"on": {"type": "bool"}, "at": {"type": "vec2"}, "who": {"type": "entity"}, "word": {"type": "string"}, "bag": {"type": "float[]"}}, "nodes": [
		{"id": "on_", "op": "SetVar", "params": {"name": "on"}, "in": {"value": {"value": true}}},
		{"id": "at_", "op": "SetVar", "params": {"name": "at"}, "in": {"value": {"value": [1, 2]}}},
		{"id": "who_", "op": "SetVar", "params": {"name": "who"}, "in": {"value": {"value": null}}},
		{"id": "word_", "op": "SetVar", "params": {"name": "word"}, "in": {"value": {"value": "hi"}}},
		{"id": "bag_", "op": "SetVar", "params": {"name": "bag"}, "in": {"value": {"value": []}}},
		{"id": "emit", "op": "EmitEvent", "params": {"name": "ping"}}]}`
	clicking := func(field string) func(*rig) { return func(r *rig) { r.Click(node(field)); r.Type("=") } }
	pointing := func(pin string) func(*rig) {
		return func(r *rig) { r.Move(r.At(node(pin)).Add(geom.V(70, 0))); r.Key("=") }
	}
	for formula, start := range map[string]func(*rig){
		"not on": pointing("on_/in/value"), "bag + [1]": pointing("bag_/in/value"),
		"at * 2": clicking("at_/field/value/y"), "on ? who : null": clicking("who_/field/value"),
		"word + 1": clicking("word_/field/value"), "word + 2": clicking("emit/param/name"),
		"at * 3": clicking("at_/var/value"),
		"at * 4": func(r *rig) { r.Click(node("at_/var/value")); r.Click("= formula") },
	} {
		r := newRig(t, file)
		r.oneStep(func() { start(r); r.pick(formula) })
		r.written(`"formula": "` + formula + `"`)
	}
}

func TestPartsShowTheirValues(t *testing.T) {
	r := newRig(t, withCondition("half < 3 and angry or any(bag, x => x > 1)"))
	r.play(2)
	for word, want := range map[string]string{
		"half": "is 4", "<": "is false", "angry": "was skipped, since half < 3 was false", ">": "was skipped, since bag was empty", "3": "Drag to change 3",
	} {
		r.Move(r.word("if/field/cond", word))
		r.Find("~" + want)
	}
}

func TestWhyNamesThePartThatDecided(t *testing.T) {
	for formula, want := range map[string]string{
		"potions > 0 and hp < 6":          "hp 8 < 6: false",
		"potions > 5 and hp < 6":          "potions 2 > 5: false",
		"potions > 0 and angry":           "potions 2 > 0 and angry: true",
		"hp < 6 or half + 1 == 5":         "(half + 1) 5 == 5: true",
		"not (angry or hp < 6)":           "not angry: false",
		"-hp < 0":                         "-hp (-8) < 0: true",
		"angry == (hp > 9)":               "angry (true) == (hp > 9) (false): false",
		"angry ? hp > potions : hp < 100": "hp 8 > potions 2: true",
		"angry":                           "angry: true",
	} {
		r := newRig(t, withCondition(formula))
		r.play(2)
		if got := r.c.live.why(r.c.diagram.nodes["if"]); got != want {
			t.Errorf("%s: got %q, want %q", formula, got, want)
		}
	}
}

func TestDraggingANumberInAFormula(t *testing.T) {
	for formula, want := range map[string]string{"hp < 6 * 7": "hp < -4 * 7", "hp < -6 * 7": "hp < -16 * 7", "hp < 6^2": "hp < (-4)^2"} {
		r := newRig(t, withCondition(formula))
		from := r.word("if/field/cond", "6")
		r.oneStep(func() { r.Drag(from, from.Sub(geom.V(100, 0))) })
		r.written(`"formula": "` + want + `"`)
	}
}

func TestALongFormulaWrapsBeforeItsOperators(t *testing.T) {
	r := newRig(t, withCondition("potions + 100 > half * 2 + 1 and max(hp, potions) < 6 or not angry"))
	left := r.word("if/field/cond", "not").X
	if and, first := r.word("if/field/cond", "and"), r.word("if/field/cond", "100"); and.Y <= first.Y || and.X > left {
		t.Errorf("the first line is at %v, and \"and\" at %v", first, and)
	}
	r = newRig(t, withCondition(strings.Repeat("hp < 1 or ", 150)+"angry"))
	if field := r.Find(node("if/field/cond")); field.H() > 140 || !r.Has("…") {
		t.Errorf("a huge formula takes %v", field)
	}
}

func TestAddingAFormulaNodeForAList(t *testing.T) {
	r := newRig(t, `{"version": 1, "vars": {"names": {"type": "string[]"}}, "nodes": [
		{"id": "set", "op": "SetVar", "params": {"name": "names"}, "in": {"value": {"value": []}}}]}`)
	r.pull("set/in/value", 200, 500, "Formula")
	r.pick("split('a b', ' ')")
	r.written(`"value": {"from": "formula"}`, `"formula": "split('a b', ' ')"`)
}
