package doc

import (
	"errors"
	"flag"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pinwheel/internal/behavior/core"
	"pinwheel/internal/behavior/formula"
	"pinwheel/internal/behavior/graph"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

func TestMain(m *testing.M) {
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.nofailfile", "true") != nil {
		os.Exit(2)
	}
	m.Run()
}

// sample is sound, and far from canonical.
const sample = "\ufeff" + `{"root":"top", "version":1, "vars":{"v":{"type":"float","default":1.50}},` + "\r\n" + `"nodes":[
{"id":"tick","op":"OnTick"}, {"id":"if","op":"If","in":{"cond":{"from":"low"}}}, {"id":"once","op":"Once"},
{"id":"set","op":"SetVar","params":{"name":"v"},"in":{"value":{"value":2}}},
{"id":"low","op":"Compare","params":{"op":"<"},"in":{"a":{"var":"v","scale":2},"b":{"value":3}}},
{"id":"top","op":"Selector","children":["seq","m"]}, {"id":"seq","op":"Sequence","decorators":["when"],"children":["wait","check"]},
{"id":"when","op":"Condition","params":{"abort":"lower"},"in":{"cond":{"from":"low"}}},
{"id":"wait","op":"Wait","in":{"seconds":{"var":"v"}}}, {"id":"check","op":"Check","in":{"cond":{"from":"low"}}},
{"id":"m","op":"StateMachine","states":["a","b"]}, {"id":"a","op":"State","transitions":["go"]}, {"id":"b","op":"State","active":["hold"]},
{"id":"hold","op":"Hold"}, {"id":"go","op":"Transition","params":{"to":"b"}}],
"edges":[{"from":"tick","to":"if"},{"from":"if","out":"then","to":"set"},{"from":"if","out":"then","to":"once"}],
"editor":{"theirs":[1,2],"positions":{"tick":{"x":1,"y":2,"folded":true}}}}`

const faulty = `{"version":1,"root":"gone","nodes":[{"id":"a","op":"Nope","children":["b","gone"]},{"id":"b","op":"Sequence","children":["a","b"]},
{"id":"b","op":"Wait"},{"id":"","op":"Not","in":{"in":{"from":"x"}}},{"id":"x","op":"Not","in":{"in":{"from":"x"}}}],
"edges":[{"from":"gone","to":"b"}],"editor":{"theirs":0,"positions":{"wait":7},"comments":[3]}}`

func open(text string) *Doc {
	var catalog ops.Catalog
	if err := catalog.Add(core.Ops()...); err != nil {
		panic(err)
	}
	return Open("test.behavior", []byte(text), &catalog)
}

func randomEdit(t *rapid.T, d *Doc) {
	key := func() string { return rapid.SampledFrom(append(slices.Clone(d.Keys()), "nobody")).Draw(t, "key") }
	number := func(most int) int { return rapid.IntRange(0, most).Draw(t, "number") }
	name := func() string {
		return rapid.SampledFrom([]string{"v", "w", "a", "", "x/y", "\"q\"\n", "gone"}).Draw(t, "name")
	}
	end := func(side Side) Endpoint {
		key := key()
		return rapid.SampledFrom(append(d.Endpoints(key, side), Endpoint{Node: key, Side: side})).Draw(t, "end")
	}
	link := func() Wire { side := Side(2 * number(2)); return Wire{end(side), end(side.Opposite())} }
	place := func() ListSlot { return ListSlot{key(), graph.List(number(7)), number(3)} }
	op := func() string { return rapid.SampledFrom(d.catalog.Names()).Draw(t, "op") }
	value := func() *source.Value { return source.NewNumber(float64(number(9))) }
	edits := []func(){
		func() { d.Add(op()) },
		func() { _, _ = d.AddAt(op(), place()) },
		func() { _, _ = d.AddTransition(key(), key()) },
		func() { d.Delete(key(), key()) },
		func() { _ = d.Attach(key(), place()) },
		func() { d.Shift(key(), number(2)-1) },
		func() { _ = d.SetRoot(key()) },
		func() { _ = d.Connect(link()) },
		func() { _ = d.Splice(key(), link()) },
		func() { d.Disconnect(link()) },
		func() { d.DisconnectAll(end(Side(number(5)))) },
		func() { d.ShiftEdge(link(), number(2)-1) },
		func() { e := end(DataIn); d.SetLiteral(e.Node, e.Name, value()) },
		func() { e := end(DataIn); d.BindVar(e.Node, e.Name, name()) },
		func() { e := end(DataIn); d.SetFormula(e.Node, e.Name, formula.QuoteName(name())+" + low") },
		func() { d.SetVarRole(name(), graph.Role(number(3))); d.SetParamIsInput(key(), "name", number(1) == 0) },
		func() { e := end(DataIn); d.SetScale(e.Node, e.Name, 2, 1) },
		func() { d.SetParam(key(), "name", source.NewString(name())) },
		func() { d.SetNote(key(), name()); d.SetWeight(key(), 2) },
		func() { _ = d.AddVar(name(), types.Simple()[number(4)]) },
		func() { d.RetypeVar(name(), types.Simple()[number(4)]) },
		func() { d.SetVarDefault(name(), value()) },
		func() { d.DeleteVar(name()) },
		func() { _, _ = d.RenameVar(name(), name()) },
		func() { _, _ = d.RenameNode(key(), name()) },
		func() { d.Move(map[string]Position{key(): {geom.V(float64(number(9)), 0), key()}}) },
		func() { d.SetComment(number(2), Comment{name(), geom.XYWH(0, 0, 90, 90), key()}) },
		func() { d.DeleteComment(number(1)) },
		func() { _, _ = d.Duplicate([]string{key(), key()}, nil, Position{}) },
		func() { _, _ = d.Paste(faulty, Position{}) },
		func() { d.Undo() },
		func() { d.Redo() },
		d.MarkSaved,
	}
	rapid.SampledFrom(edits).Draw(t, "edit")()
}

func TestRandomEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first := rapid.SampledFrom([]string{sample, faulty}).Draw(t, "file")
		d := open(first)
		for range 40 {
			randomEdit(t, d)
			again := open(string(d.Bytes()))
			if again.ReadOnly() || string(again.Graph().Format()) != string(d.Graph().Format()) || d.Graph().Editor.Get("theirs") == nil {
				t.Fatalf("saving and loading changed it: %s\n%s", again.Problems(), d.Bytes())
			}
			again.DropDangling()
			if first == sample && again.CanUndo() {
				t.Fatalf("a reference dangles in\n%s", d.Bytes())
			}
		}
		last, steps := string(d.Bytes()), 0
		for ; d.CanUndo(); steps++ {
			d.Undo()
		}
		if string(d.Bytes()) != first {
			t.Fatalf("undoing all gave\n%s", d.Bytes())
		}
		for range steps {
			d.Redo()
		}
		if string(d.Bytes()) != last {
			t.Fatalf("redoing all gave\n%s", d.Bytes())
		}
	})
}

func TestChangingACopyChangesOnlyItsLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := open(sample)
		copies, err := d.Paste(d.Copy(rapid.SliceOfN(rapid.SampledFrom(d.Keys()), 1, 6).Draw(t, "keys"), nil), Position{})
		if err != nil {
			t.Fatal(err)
		}
		for _, key := range copies {
			reached := map[string]bool{}
			d.MarkReachable(key, reached)
			for other := range reached {
				if !slices.Contains(copies, other) {
					t.Fatalf("%s shares %s", key, other)
				}
			}
			before := strings.Split(string(d.Bytes()), "\n")
			d.SetLiteral(key, "b", source.NewNumber(77))
			for i, line := range strings.Split(string(d.Bytes()), "\n") {
				if (line != before[i]) != strings.Contains(line, `"id": "`+key+`"`) {
					t.Fatalf("setting %s turned %s into %s", key, before[i], line)
				}
			}
		}
	})
}

func written(t *testing.T, text []byte, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if want, lacks := strings.CutPrefix(piece, "!"); strings.Contains(string(text), want) == lacks {
			t.Errorf("want %s in\n%s", piece, text)
		}
	}
}

func TestGestureIsOneStep(t *testing.T) {
	d := open(sample)
	drag := func(values ...float64) {
		for i, x := range values {
			d.Gesture("b", i == len(values)-1, func() { d.SetLiteral("low", "b", source.NewNumber(x)) })
		}
	}
	drag(4, 5, 3)
	if d.CanUndo() || string(d.Bytes()) != sample {
		t.Error("a drag that came back left a step")
	}
	drag(4, 5)
	d.MarkSaved()
	saved := string(d.Bytes())
	drag(6, 7)
	d.Undo()
	if string(d.Bytes()) != saved {
		t.Error("undo did not return to what was saved")
	}
	d.Undo()
	if string(d.Bytes()) != sample {
		t.Error("undo did not survive the save")
	}
}

func TestMovingIsNotLogic(t *testing.T) {
	d := open(sample)
	logic, revision := d.LogicRevision(), d.Revision()
	d.Move(map[string]Position{"tick": {At: geom.V(5.4, -0.2)}})
	written(t, d.Bytes(), `"tick": {"x": 5, "y": 0, "folded": true}`)
	d.Undo()
	if d.LogicRevision() != logic || d.Revision() != revision+2 {
		t.Errorf("revisions went to %d and %d", d.LogicRevision(), d.Revision())
	}
}

func TestRenamesCarryTheirEffects(t *testing.T) {
	d, scene := open(sample), Change{Path: "level.scene", Before: []byte("old"), After: []byte("new")}
	made, err := d.RenameNode("b", "done", scene)
	if _, varErr := d.RenameVar("v", "speed"); err != nil || varErr != nil {
		t.Fatal(err, varErr)
	}
	written(t, d.Bytes(), `"to": "done"`, `["a", "done"]`, `"name": "speed"`, `"var": "speed"`, `!"v"`)
	d.Undo()
	want := Effects{interp.Renames{File: d.File, Nodes: map[string]string{"done": "b"}}, []Change{{Path: scene.Path, Before: scene.After, After: scene.Before}}}
	if undone, redone := d.Undo(), d.Redo(); !reflect.DeepEqual(undone, want) || !reflect.DeepEqual(redone, made) {
		t.Errorf("undo gave %v and redo %v", undone, redone)
	}
}

func TestRepeatedIDsCanBeFixed(t *testing.T) {
	d := open(faulty)
	if _, err := d.RenameNode("b/2", "pause"); err != nil {
		t.Fatal(err)
	}
	written(t, d.Bytes(), `{"id": "pause", "op": "Wait"}`, `"children": ["b", "gone"]`)
}

func TestMalformedFilesAreReadOnly(t *testing.T) {
	for _, text := range []string{"", `{"version": 99}`, `{"version": 1, "nodez": []}`} {
		d := open(text)
		d.Add("OnTick")
		if !d.ReadOnly() || string(d.Bytes()) != text {
			t.Errorf("%q became %q", text, d.Bytes())
		}
	}
}

func TestEdgeOrderAndVarTypes(t *testing.T) {
	d := open(sample)
	d.ShiftEdge(Wire{Endpoint{"if", ControlOut, "then"}, Endpoint{Node: "once", Side: ControlIn}}, -1)
	if first := d.Edges("if")[0].To.ID; first != "once" {
		t.Errorf("%s runs first", first)
	}
	d.RetypeVar("v", types.Bool)
	written(t, d.Bytes(), `"default": true`, `"value": {"value": true}`, `"seconds": {"value": 1}`)
}

func TestSpliceKeepsScaleAndOrder(t *testing.T) {
	d := open(sample)
	sum, unary := d.Add("MathFloat"), d.Add("MathUnary")
	data := Wire{Endpoint{sum, DataOut, "value"}, Endpoint{"wait", DataIn, "seconds"}}
	err := d.Connect(data)
	d.SetScale("wait", "seconds", 3, 0)
	child := Wire{Endpoint{Node: "seq", Side: ChildOut}, Endpoint{Node: "wait", Side: ChildIn}}
	if err := errors.Join(err, d.Splice(unary, data), d.Splice(d.Add("Selector"), child)); err != nil {
		t.Fatal(err)
	}
	written(t, d.Bytes(), `{"from": "math_unary", "scale": 3}`, `"in": {"from": "math_float"}`, `["selector", "check"]`, `"children": ["wait"]`)
}

func TestAmendJoinsOnlyAStepJustMade(t *testing.T) {
	var catalog ops.Catalog
	if err := catalog.Add(core.Ops()...); err != nil {
		t.Fatal(err)
	}
	d := Open("a.behavior", Blank("a"), &catalog)
	d.Add("OnTick")
	d.Amend(func() { d.Add("Log") })
	if len(d.Keys()) != 2 {
		t.Fatalf("amended to %v", d.Keys())
	}
	d.Undo()
	d.Amend(func() { d.Add("Once") })
	if len(d.Keys()) != 0 || d.CanUndo() || !d.CanRedo() {
		t.Errorf("after one undo it has %v", d.Keys())
	}
}
