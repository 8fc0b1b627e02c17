package inspector

import (
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
)

// withVar is the sample with one more var, named "stock".
func withVar(declaration string) map[string]string {
	files := sample()
	files[behavior] = strings.Replace(files[behavior], `"vars": {`, `"vars": {"stock": `+declaration+", ", 1)
	return files
}

const stock = "#inspector/vars/var/stock"

func TestATableFromNothing(t *testing.T) {
	r := newRig(t, sample())
	r.Click("#inspector/vars/add")
	r.Type("stock")
	r.Click("list")
	r.Click("Add the var")
	r.enter(stock+"/type/item", "record")
	r.enter(stock+"/type/item/add", "name")
	r.enter(stock+"/type/item/field/1/type", "string")
	r.Click(stock + "/value")
	for i, name := range []string{"0", "1", "2"} {
		r.Click(stock + "/value/add")
		r.enter(stock+"/value/"+name+"/of/name", "abc"[i:i+1])
		r.enter(stock+"/value/"+name+"/of/value", name)
	}
	r.enter(stock+"/type/item/field/0/name", "price")
	r.Drag(r.At(stock+"/value/2/handle"), r.At(stock+"/value/0/handle"))
	r.Click(stock + "/value/1/remove")
	r.Click(stock + "/value/0/handle")
	r.Click("Duplicate")
	r.enter(stock+"/role", "input")
	r.wrote(behavior, `"stock": {"type": "{price: float, name: string}[]", "default": [{"price": 2, "name": "c"}, {"price": 2, "name": "c"}, {"price": 1, "name": "b"}], "role": "input"}`)
	r.enter(stock+"/type/item/field/0/name", "name")
	r.sees(`There is already a field named "name".`)
}

func TestAWideTableOpensInADialog(t *testing.T) {
	r := newRig(t, withVar(`{"type": "{a: string, b: vec2, c: float[], d: entity}[]", "default": [{"a": "x", "c": [4]}]}`))
	r.Click(stock + "/value")
	r.Click(stock + "/value/enlarge")
	r.Step(2)
	r.Click(stock + "/value/0/of/c")
	r.enter(stock+"/value/0/of/c/0", "5")
	r.enter(stock+"/value/0/of/d", "Rock")
	r.Click("Done")
	r.wrote(behavior, `[{"a": "x", "b": [0, 0], "c": [5], "d": "Rock"}]`)
	r.sees(stock + "/value/enlarge")
}

func TestALongListCostsNoMoreThanAShortOne(t *testing.T) {
	allocations := func(length int) float64 {
		r := newRig(t, withVar(`{"type": "{n: float}[]", "default": [`+strings.Repeat(`{"n": 1}, `, length)+`{"n": 77}]}`))
		r.pick("Bug")
		r.Click(stock + "/value")
		r.enter(stock+"/value/first", "99999")
		r.sees("77")
		return testing.AllocsPerRun(3, func() { r.Step(1) })
	}
	if short, long := allocations(40), allocations(5000); long > short+100 {
		t.Errorf("a frame makes %v allocations with a short list, and %v with a long one", short, long)
	}
}

func TestEditingALiveListKeepsItsSpawnedEntities(t *testing.T) {
	r := newRig(t, withVar(`{"type": "entity[]"}`))
	w, bug := r.Session.World(), r.Session.World().Named("Bug")
	r.Session.Do(session.Action{Kind: session.SendEvent, Name: "poke"})
	r.Step(3)
	var spawned []types.Value
	for _, entities := range w.Behaviors().Programs() {
		for _, e := range entities {
			if w.Name(e) == "bug" {
				spawned = append(spawned, types.Value{Type: types.Entity, X: float64(e), Text: "bug"})
			}
		}
	}
	r.Session.Do(session.Action{Kind: session.SetVar, Entity: bug, Name: "stock", Value: types.Compose("entity[]", spawned)})
	r.pick("Bug")
	r.Click(stock + "/value")
	r.Click(stock + "/value/0/remove")
	r.Step(2)
	if now, _, _ := w.Behaviors().Var(bug, heap.HandleOf("stock")); len(spawned) != 2 || now != types.Compose("entity[]", spawned[1:]) {
		t.Errorf("of %v, it has %v", spawned, now.Items())
	}
	r.Click(stock)
	r.Click(stock + "/start")
	r.Click(stock + "/start/add")
	r.wrote(scene, `"vars": {"stock": [null]}`)
}

func TestATypeParamAndANameAsAnInput(t *testing.T) {
	r := newRig(t, sample())
	const node = "#inspector/node/emit_event"
	r.node(r.Doc.Add("EmitEvent"))
	r.enter(node+"/in/value", "3")
	r.enter(node+"/param/type", "list")
	r.enter(node+"/param/name", "ring")
	r.enter(node+"/param/name/feed", "An input")
	r.wrote(behavior, `"params": {"type": "float[]"}, "in": {"value": {"value": [3]}, "name": {"value": "ring"}}`)
	r.enter(node+"/param/type", "{a: flaot}")
	r.sees("~is not a type")
}

func TestGameValues(t *testing.T) {
	r := newRig(t, sample())
	const value = "#inspector/values/var/"
	r.Click("#inspector/values/add")
	r.Click("Add the game value")
	r.enter(value+"score/value", "7")
	r.wrote(project.SettingsFile, `"score": 7`)
	r.Doc.SetFormula("walk", "x", "game.score")
	r.Click(value + "score")
	r.enter(value+"score/name", "high score")
	r.wrote(behavior, "game.`high score`")
	r.enter(value+"high score/type", "list")
	r.wrote(project.SettingsFile, `"high score": {"type": "float[]", "default": [7]}`)
	r.Click(value + "high score/delete")
	r.wrote(project.SettingsFile, "!score")
}

func TestTypingAFormula(t *testing.T) {
	r := newRig(t, sample())
	r.pick("Bug")
	r.node("walk")
	r.Click("#inspector/node/walk/in/x")
	r.Type("=")
	r.Step(2)
	r.Key("Ctrl+A")
	r.Type("fear * 30 + 1")
	r.Key("Enter")
	r.wrote(behavior, `"x": {"formula": "fear * 30 + 1"}`)
	r.node("rest")
	r.enter("#inspector/node/rest/in/seconds/feed", "A formula")
	r.Step(2)
	r.Key("Ctrl+A")
	r.Type("fear / 2")
	r.Key("Enter")
	r.wrote(behavior, `"seconds": {"formula": "fear / 2"}`)
	r.enter("#inspector/node/rest/in/seconds/feed", "A plain value")
	r.wrote(behavior, `"seconds": {"value": 1}`)
}
