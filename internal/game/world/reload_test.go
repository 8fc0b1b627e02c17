package world

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ir"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func TestAPrefabEditAppliesOnlyWhatChanged(t *testing.T) {
	prefab := "'components': {'tags': ['a'], 'velocity': {'x': 60}, 'health': {'max': 3}, 'custom': {'C': {'f': 1, 'g': 1}}}"
	r := startGame(t, fileSet{
		mainScene:                 "'entities': [{'name': 'Plain', 'prefab': 'p'}, {'name': 'Own', 'prefab': 'p', 'components': {'velocity': {'y': 0}, 'health': null}}]",
		"assets/prefabs/p.prefab": prefab,
	})
	r.run(2)
	plain := r.Named("Plain")
	r.custom.set(plain.Slot(), heap.HandleOf(CustomKey("C", "g")), 9, maxCustomFields)
	r.edit(fileSet{"assets/prefabs/p.prefab": strings.NewReplacer("'x': 60", "'x': 60, 'y': 60", "['a']", "['b'], 'collider': {'radius': 2}", "'f': 1", "'f': 2").Replace(prefab)})
	r.run(1)
	r.wantAt("Plain", 3, 1)
	r.wantAt("Own", 3, 0)
	equal(t, "the tags", strings.Join(r.Tags(plain), " "), "b")
	equal(t, "the custom fields", geom.V(r.World.CustomFields(plain)[0].Value, r.World.CustomFields(plain)[1].Value), geom.V(2, 9))
	equal(t, "the new collider", Get[Collider](r.World, plain).Radius, 2)
	equal(t, "a component taken away", r.healths.at(r.Named("Own").Slot()), nil)
}

func TestNoEditBringsBackACollectedCoin(t *testing.T) {
	with := func(x float64) fileSet { return fileSet{mainScene: scene("", "Coin:"+at(x, 0)+runs("coin"))} }
	files := with(0)
	files["assets/coin.behavior"] = flow("", "'OnSpawn'", "'Despawn'")
	r := startGame(t, files)
	r.run(3)
	for _, edit := range []fileSet{with(5), {mainScene: scene("")}, with(5)} {
		r.edit(edit)
		equal(t, "entities", len(r.Entities()), 0)
	}
}

func TestABehaviorThatNeverCompiledStartsOnceItDoes(t *testing.T) {
	files := fileSet{mainScene: scene("", "E:"+at(0, 0)+runs("e")), "assets/e.behavior": flow("", "'OnSpawn'", "'Nonsense'")}
	r := &rig{World: New(Load(Catalog(), files.changes()), "main", Options{}), t: t}
	r.run(2)
	equal(t, "it is marked", r.Spec(r.Named("E")).Broken(), true)
	r.edit(fileSet{"assets/e.behavior": flow("", "'OnSpawn'", "'Log', 'params': {'label': 'born'}")})
	r.run(1)
	r.wantLog("3:born")
}

func TestWhatIncludesAFileFollowsItAndOutlivesIt(t *testing.T) {
	say := func(label string) fileSet {
		return fileSet{"assets/part.behavior": root("'Log', 'params': {'label': '" + label + "'}")}
	}
	files := say("old")
	files[mainScene], files["assets/e.behavior"] = scene("", "E:"+at(0, 0)+runs("e")), root("'Subtree', 'params': {'path': 'part.behavior'}")
	r := startGame(t, files)
	r.run(1)
	r.edit(say("new"))
	r.run(1)
	r.Reload(r.content.With([]project.Change{{Path: "assets/part.behavior", Removed: true}}), interp.Renames{})
	r.run(1)
	equal(t, "there is an error", r.content.Problems.HasErrors(), true)
	r.edit(say("back"))
	r.run(1)
	r.wantLog("1:old 2:new 3:new 4:back")
	equal(t, "problems", r.content.Problems.String(), "")
}

func TestAnOverrideAddedLiveKeepsState(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:           scene("", "E:"+at(0, 0)+runs("e")),
		"assets/e.behavior": flow("", "'OnTimer', 'params': {'interval_seconds': 0.05}", "'Log', 'params': {'label': 'a'}, 'in': {'value': {'value': 1}}"),
	})
	r.run(4)
	r.edit(fileSet{mainScene: scene("", "E: 'behavior_graph': {'graph_path': 'e.behavior', 'overrides': {'n1': {'label': 'b', 'value': 2}}}")})
	r.run(2)
	r.wantLog("3:a=1 6:b=2")
}

func TestASceneThatNamesAMissingFileChangesNothingUntilItIsThere(t *testing.T) {
	r := startGame(t, fileSet{mainScene: scene("", "E:"+at(0, 0)+runs("a")), "assets/a.behavior": root("'Log', 'params': {'label': 'a'}")})
	r.edit(fileSet{mainScene: scene("", "E:"+at(5, 5)+runs("b"))})
	r.run(1)
	r.wantAt("E", 0, 0)
	equal(t, "there is an error", r.content.Problems.HasErrors(), true)
	r.edit(fileSet{"assets/b.behavior": root("'Log', 'params': {'label': 'b'}")})
	r.run(1)
	r.wantAt("E", 5, 5)
	r.wantLog("1:a 2:b")
}

func TestAMissingDynamicSubtreeIsAFaultAndNoError(t *testing.T) {
	r := startGame(t, fileSet{mainScene: scene("", "E:"+at(0, 0)+runs("e")), "assets/e.behavior": root("'DynamicSubtree', 'in': {'path': {'value': 'later.behavior'}}")})
	r.run(1)
	equal(t, "faults", len(r.faults), 1)
	r.faults = nil
	r.edit(fileSet{"assets/later.behavior": root("'Log', 'params': {'label': 'there'}")})
	r.run(1)
	r.wantLog("2:there")
}

func TestOverridesThatNeedEachOtherApplyInAnyOrder(t *testing.T) {
	for _, overrides := range []string{
		"'t': {'on': 'event', 'event': 'x'}, 'turn': {'to': 2, 'property': 'rotation'}",
		"'t': {'event': 'x', 'on': 'event'}, 'turn': {'property': 'rotation', 'to': 2}",
	} {
		r := startGame(t, fileSet{
			mainScene: scene("", "E: 'behavior_graph': {'graph_path': 'e.behavior', 'overrides': {"+overrides+"}}"),
			"assets/e.behavior": `'root': 'm', 'nodes': [{'id': 'm', 'op': 'StateMachine', 'states': ['a', 'b']}, {'id': 'b', 'op': 'State'},
				{'id': 'a', 'op': 'State', 'active': ['turn'], 'transitions': ['t']}, {'id': 't', 'op': 'Transition', 'params': {'to': 'b'}},
				{'id': 'turn', 'op': 'Tween', 'in': {'to': {'value': [1, 1]}, 'seconds': {'value': 0.05}}}]`,
		})
		r.run(4)
		equal(t, "the problems", r.content.Problems.String(), "")
		equal(t, "the rotation", r.Transform(r.Named("E")).Rotation, 2)
	}
}

func TestANameThatLeadsNowhereIsAWarning(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene: scene("", "E: 'behavior_graph': {'graph_path': 'e.behavior', 'overrides': {'n1': {'to': 'Dor'}, 'n3': {'scene_id': 'mian'}}}"),
		"assets/e.behavior": flow("'vars': {'boss': {'type': 'entity', 'default': 'Bos'}}, ", "'OnDespawn'",
			"'SendEvent', 'params': {'name': 'x'}, 'in': {'to': {'value': 'E'}}", "'SendEvent', 'params': {'name': 'x'}, 'in': {'to': {'value': 'Kee'}}",
			"'ChangeScene', 'params': {'scene_id': 'main'}"),
	})
	equal(t, "the number of problems", len(r.content.Problems), 4)
	for _, want := range []string{`"Dor", which is not in scene`, `no scene "mian"`, `var "boss" names the entity "Bos"`, `node "n2" names the entity "Kee"`} {
		if !strings.Contains(r.content.Problems.String(), want) {
			t.Errorf("nothing has %q in:\n%s", want, r.content.Problems)
		}
	}
}

func TestReloadsLetGoOfTheOldPrograms(t *testing.T) {
	send := func(version int) string {
		return flow("", "'OnTick'", "'EmitEvent', "+formula("name", fmt.Sprintf(`self.name + "%c"`, 'a'+version)))
	}
	r := startGame(t, fileSet{mainScene: scene("", "E: "+at(0, 0)+runs("e")), "assets/e.behavior": send(0)})
	var versions []weak.Pointer[ir.Node]
	for version := 1; version <= 20; version++ {
		r.run(1)
		versions = append(versions, weak.Make(r.rt.Program(r.Named("E")).Nodes[1]))
		r.edit(fileSet{"assets/e.behavior": send(version)})
	}
	runtime.GC()
	held := slices.DeleteFunc(versions, func(p weak.Pointer[ir.Node]) bool { return p.Value() == nil })
	if len(held) > 2 {
		t.Errorf("%d of 20 old versions are still in memory", len(held))
	}
	r.wantLog("")
}
