package world

import (
	"os"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/input"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func TestTheCoreOpsAreAllThere(t *testing.T) {
	names := strings.Fields(`OnTick OnSpawn OnDespawn OnCollision OnTrigger OnTimer OnKey OnEvent OnMouseClick
		GetInputAxis GetPosition GetVelocity GetScale GetRotation GetDeltaTime GetNearestByTag GetEntityPosition GetCustomField
		Compare Not BoolOp SelectFloat SelectVec2 MakeVec2 GetVec2X GetVec2Y Length Normalize MathFloat MathVec2 ScaleVec2 Distance Dot Lerp Clamp MathUnary Atan2
		If Cooldown Once Delay ForCount Sequence SetVelocity AddVelocity SetPosition Translate SetRotation SetScale ApplyForce MoveToward LookAt
		SetSpriteColor SetSpriteAlpha AddTag RemoveTag SetCustomField BounceOnBounds DespawnAfter SpawnEntity Despawn DespawnByTag ChangeScene
		PlaySound PlayAnimation StopAnimation EmitEvent Log`)
	equal(t, "their number", len(names), 68)
	catalog := Catalog()
	for _, name := range names {
		if catalog.Op(name) == nil {
			t.Errorf("no %s", name)
		}
	}
}

func TestHitboxesHurtAfterContactsHaveHadTheirSay(t *testing.T) {
	files := fileSet{
		mainScene: scene("", "E:"+at(0, 0)+", 'collider': {}, 'health': {'max': 2, 'invulnerable_seconds': 0.05}"+runs("e"), "Foe:"+at(4, 0)+", 'collider': {}, 'hitbox': {}"+runs("foe")),
		"assets/e.behavior": "'nodes': [{'id': 'hurt', 'op': 'OnDamaged'}, {'id': 'dead', 'op': 'OnDeath'}, {'id': 'left', 'op': 'GetHealth'}, " +
			"{'id': 'a', 'op': 'Log', 'params': {'label': 'ow'}, 'in': {'value': {'from': 'left'}}}, {'id': 'b', 'op': 'Log', 'params': {'label': 'dead'}}], " +
			"'edges': [{'from': 'hurt', 'to': 'a'}, {'from': 'dead', 'to': 'b'}]",
		"assets/foe.behavior": "'nodes': []",
	}
	r := startGame(t, files)
	r.run(10)
	r.wantLog("1:ow=1 4:ow=0 4:dead")

	files["assets/foe.behavior"] = flow("", "'OnCollision'", "'SetHitboxEnabled', 'in': {'enabled': {'value': false}}", "'Damage', 'in': {'target': {'from': 'n0'}, 'amount': {'value': 0.5}}")
	r = startGame(t, files)
	r.run(10)
	r.wantLog("2:ow=1.5")
}

func TestTheGamesPauseStopsClocksAndKeepsEvents(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:           scene("", "E:"+at(0, 0)+moving(60, 0)+runs("e"), "Menu: 'pause': {}"+runs("menu")),
		"assets/e.behavior": flow("", "'OnEvent', 'params': {'name': 'x'}", "*'GetAge'", "'Log', 'params': {'label': 'age'}, 'in': {'value': {'from': 'n1', 'scale': 60}}"),
		"assets/menu.behavior": flow("", "'OnAction', 'params': {'action': 'pause'}", "*'IsGamePaused'", "*'Not', 'in': {'in': {'from': 'n1'}}",
			"'SetGamePaused', 'in': {'paused': {'from': 'n2'}}", "'EmitEvent', 'params': {'name': 'x'}"),
	})
	for range 2 {
		r.keys.Down = input.Of("escape")
		r.run(1)
		r.keys.Down = input.Keys{}
		r.run(4)
	}
	r.wantAt("E", 5, 0)
	r.wantLog("7:age=2 7:age=2")
}

func TestGameValuesOutliveAScene(t *testing.T) {
	r := startGame(t, fileSet{
		"pinwheel.json":     "'values': {'score': 10}",
		mainScene:           scene("", "E:"+at(0, 0)+runs("e")),
		"scenes/next.scene": scene("", "Label: 'text': {'text': 'Score {score} {unknown}'}"),
		"assets/e.behavior": flow("", "'OnSpawn'", "'AddGameValue', 'params': {'name': 'score'}", "'ChangeScene', 'params': {'scene_id': 'next'}"),
	})
	r.run(1)
	label := r.Named("Label")
	equal(t, "the text", r.texts.at(label.Slot()).DisplayText(r.World, label), "Score 11 {unknown}")
	equal(t, "entities", len(r.Entities()), 1)
}

func TestOthersAreSeenAsThePhaseBegan(t *testing.T) {
	text := flow("'vars': {'n': {'type': 'float'}, 'mate': {'type': 'entity'}}, ", "'OnTick'",
		"'SetVar', 'params': {'name': 'n'}, 'in': {'value': {'var': 'n', 'offset': 1}}", "'AddVelocity', 'in': {'delta': {'value': [1, 0]}}", "'AddTag', 'params': {'tag': 't'}",
		"*'GetEntityVar', 'params': {'name': 'n'}, 'in': {'entity': {'value': 'A'}}", "'Log', 'params': {'label': 'n'}, 'in': {'value': {'from': 'n4'}}",
		"*'GetEntityVelocity', 'in': {'entity': {'value': 'A'}}", "*'Length', 'in': {'in': {'from': 'n6'}}", "'Log', 'params': {'label': 'v'}, 'in': {'value': {'from': 'n7'}}",
		"*'CountByTag', 'params': {'tag': 't'}", "'Log', 'params': {'label': 't'}, 'in': {'value': {'from': 'n9'}}")
	r := startGame(t, fileSet{mainScene: scene("", "A:"+at(0, 0)+runs("e"), "B:"+at(0, 0)+runs("e")), "assets/e.behavior": text})
	r.run(2)
	r.wantLog("1:n=1 1:v=1 1:t=0 1:n=0 1:v=0 1:t=0 2:n=2 2:v=2 2:t=2 2:n=1 2:v=1 2:t=2")
}

func TestMissingThingsAreFaults(t *testing.T) {
	for node, want := range map[string]string{
		"'SpawnEntity', 'params': {'prefab_id': 'bulet'}, 'in': {'at': {'value': [0, 0]}}": `no prefab named "bulet"`,
		"'ChangeScene', 'params': {'scene_id': 'x'}":                                       `no scene named "x"`,
		"'PlayAnimation', 'params': {'anim_id': 'run'}":                                    "the entity has no sprite component",
		"'SetHealth', 'in': {'health': {'value': 2}}":                                      "the entity has no health component",
		"'SetGravityScale', 'in': {'scale': {'value': 2}}":                                 "the entity has no body component",
	} {
		r := startGame(t, fileSet{mainScene: scene("", "E:"+at(0, 0)+runs("e")), "assets/e.behavior": flow("", "'OnSpawn'", node, "'Log', 'params': {'label': 'after'}")})
		r.run(1)
		if !slices.Equal(r.faults, []string{want}) || len(r.log) > 0 {
			t.Errorf("got faults %q and log %q, want %q", r.faults, r.log, want)
		}
	}
}

func TestAChainOfOnDespawnEnds(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:                 "'entities': [{'name': 'A', 'prefab': 'p'}, {'name': 'B', 'components': {'tags': []" + runs("b") + "}}]",
		"assets/prefabs/p.prefab": "'components': {'tags': ['t']" + runs("p") + "}",
		"assets/b.behavior":       flow("", "'OnSpawn'", "'DespawnByTag', 'params': {'tag': 't'}"),
		"assets/p.behavior": flow("", "'OnDespawn'", "'Log', 'params': {'label': 'gone'}",
			"'SpawnEntity', 'params': {'prefab_id': 'p'}, 'in': {'at': {'value': [0, 0]}}", "'DespawnByTag', 'params': {'tag': 't'}"),
	})
	r.run(2)
	r.wantLog("1:gone")
}

func TestAddingAnEntityChangesNobodysLuck(t *testing.T) {
	files := fileSet{
		mainScene:           scene("", "E:"+at(0, 0)+runs("e")),
		"assets/e.behavior": flow("", "'OnTick'", "*'RandomPoint'", "'Translate', 'in': {'delta': {'from': 'n1'}}"),
	}
	alone := startGame(t, files)
	files[mainScene] = scene("", "Coin:"+at(0, 0)+runs("e"), "E:"+at(0, 0)+runs("e"))
	crowded := startGame(t, files)
	alone.run(5)
	crowded.run(5)
	there := alone.Locate(alone.Named("E"))
	crowded.wantAt("E", there.X, there.Y)
	equal(t, "the coin has the same luck", crowded.Locate(crowded.Named("Coin")) == there, false)
}

func TestInputAndTheCamera(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene: scene("'bounds': {'min_x': 0, 'min_y': 0, 'max_x': 2000, 'max_y': 360}, ", "E:"+at(1000, 10)+runs("e"), "Camera: 'camera': {'follow': 'E'}"),
		"assets/e.behavior": flow("", "'OnMouseClick', 'params': {'button': 'right'}", "'SetPosition', 'in': {'pos': {'from': 'n0'}}",
			"*'GetInputAxis'", "'SetScale', 'in': {'scale': {'from': 'n2'}}", "*'TimeSincePressed', 'params': {'action': 'left'}", "'Log', 'params': {'label': 'since'}, 'in': {'value': {'from': 'n4', 'scale': 60}}"),
	})
	r.keys = input.State{Down: input.Of("A", "MouseLeft"), Stick: geom.V(-0.5, 0.5), Mouse: geom.V(20, 30)}
	r.run(3)
	r.keys.Tapped = input.Of("MouseRight")
	r.run(1)
	r.wantAt("E", 700, 30)
	r.wantLog("4:since=3")
	equal(t, "the axis", r.Transform(r.Named("E")).Scale, geom.V(-1, 0.5))
}

func TestMovementTasks(t *testing.T) {
	for node, want := range map[string]geom.Vec2{
		"'MoveTo', 'in': {'target': {'value': [30, 40]}, 'speed': {'value': 200}}":                                      geom.V(30, 40),
		"'MoveTo', 'params': {'axes': 'x'}, 'in': {'target': {'value': [30, 40]}, 'speed': {'value': 200}}":             geom.V(30, 0),
		"'Tween', 'in': {'to': {'value': [-8, 5]}, 'seconds': {'value': 0.25}}":                                         geom.V(-8, 5),
		"'FollowPath', 'in': {'target': {'value': [30, 40]}, 'speed': {'value': 200}}":                                  geom.V(30, 40),
		"'Patrol', 'params': {'axis': 'y'}, 'in': {'speed': {'value': 60}, 'reach': {'value': 8}}":                      geom.V(0, -4),
		"'Tween', 'params': {'property': 'rotation'}, 'in': {'to': {'value': 3}, 'seconds': {'value': 0}}, 'weight': 1": {},
	} {
		r := startGame(t, fileSet{mainScene: scene("", "E:"+at(0, 0)+runs("e")), "assets/e.behavior": root(node)})
		r.run(20)
		r.wantAt("E", want.X, want.Y)

		r.Restart(r.Named("E"))
		r.pos[r.Named("E").Slot()] = geom.Vec2{}
		r.run(3)
		r.rt.Abort(r.Named("E"))
		equal(t, "the velocity once canceled", r.Velocity(r.Named("E")), geom.Vec2{})
	}
}

func TestPatrolTurnsAtWallsAndLedges(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:           scene(falling, "E:"+at(40, 8)+crate+runs("e"), "Map:"+at(0, 0)+", 'tilemap': {'path': 'm.tmj'}"),
		"assets/m.tmj":      walls("#      ", "#####  "),
		"assets/e.behavior": root("'Patrol', 'in': {'speed': {'value': 60}}"),
	})
	low, high := 40.0, 40.0
	for range 300 {
		r.run(1)
		low, high = min(low, r.Locate(r.Named("E")).X), max(high, r.Locate(r.Named("E")).X)
	}
	equal(t, "its range", geom.V(low, high), geom.V(24, 72))
	equal(t, "its height", r.Locate(r.Named("E")).Y, 8)
}

func requestsOf(r *rig) (kinds []interp.EntryKind) {
	history, _ := r.view().History(nil)
	for _, entry := range history {
		if entry.Kind >= interp.RequestIssued && entry.Kind <= interp.RequestRefused {
			kinds = append(kinds, entry.Kind)
		}
	}
	return kinds
}

func TestAPathIsARequestThatCompletesOrIsRefused(t *testing.T) {
	for target, want := range map[string]interp.EntryKind{"[72, 8]": interp.RequestCompleted, "[104, 8]": interp.RequestRefused} {
		r := startGame(t, fileSet{
			mainScene:           scene("", "E:"+at(8, 8)+", 'collider': {'size': [12, 12]}, 'body': {}"+runs("e"), "Map:"+at(0, 0)+", 'tilemap': {'path': 'm.tmj'}"),
			"assets/m.tmj":      walls("  #  # ", "  #  ##", "       "),
			"assets/e.behavior": root("'FollowPath', 'in': {'target': {'value': " + target + "}, 'speed': {'value': 120}}"),
		})
		r.debugger.OpenHistory(r.Named("E"), 0)
		r.run(1)
		equal(t, "the pending request", r.view().Trace().PathRequest, 1)
		for r.view().Trace().Completions == 0 && r.Frame() < 200 {
			r.run(1)
		}
		if got := requestsOf(r); !slices.Equal(got, []interp.EntryKind{interp.RequestIssued, want}) {
			t.Errorf("%s: the history has %v", target, got)
		}
		equal(t, "the result", r.view().Trace().Result, interp.Outcome(want == interp.RequestCompleted))
		equal(t, "the pending request", r.view().Trace().PathRequest, 0)
	}
}

func TestAnAnimationIsARequestThatEndsWithItsLastFrame(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:           scene("", "E: 'sprite': {'animations': {'hit': {'frames': [4, 5, 6], 'fps': 30, 'loop': false}}}"+runs("e")),
		"assets/e.behavior": root("'PlayAnimationToEnd', 'params': {'anim_id': 'hit'}"),
	})
	e := r.Named("E")
	r.debugger.OpenHistory(e, 0)
	var shown []int
	for r.run(1); r.view().Trace().AnimationRequest == 1; r.run(1) {
		shown = append(shown, r.sprites.at(e.Slot()).CurrentFrame(r.World, e))
	}
	if !slices.Equal(shown, []int{4, 4, 5, 5, 6, 6}) || !slices.Equal(requestsOf(r), []interp.EntryKind{interp.RequestIssued, interp.RequestCompleted}) {
		t.Errorf("it showed %v, with %v", shown, requestsOf(r))
	}
}

func TestAPauseDoesNotSwallowADeath(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:           scene("", "E: 'collider': {}, 'health': {}"+runs("e"), "Foe: 'hitbox': {}"),
		"assets/e.behavior": flow("", "'OnDeath'", "'Log', 'params': {'label': 'dead'}"),
	})
	r.rt.PauseEntity(r.Named("E"))
	r.run(3)
	r.rt.ResumeEntity(r.Named("E"))
	r.run(2)
	r.wantLog("4:dead")
}

func TestASteadyFrameOfTheSampleAllocatesNothing(t *testing.T) {
	files := slices.DeleteFunc((&project.Store{FS: os.DirFS("../../../testdata/v1")}).Scan(), func(c project.Change) bool { return project.KindOf(c.Path) == project.Script })
	for _, level := range []string{"level1", "level2"} {
		w, keys := New(Load(Catalog(), files), level, Options{}), [...]input.State{{Down: input.Of("Left", "Space")}, {Down: input.Of("Right")}, {}}
		play := func() {
			for frame := range 60 {
				w.Step(keys[frame/20], nil)
			}
		}
		for range 10 {
			play()
		}
		equal(t, "allocations in a second of "+level, testing.AllocsPerRun(5, play), 0)
	}
}

func TestDespawnByTagTakesWhatWasSpawnedBeforeIt(t *testing.T) {
	spawn, sweep := "'SpawnEntity', 'params': {'prefab_id': 'p'}, 'in': {'at': {'value': [0, 0]}}", "'DespawnByTag', 'params': {'tag': 'p'}"
	r := startGame(t, fileSet{
		mainScene: scene("", "E:"+at(0, 0)+runs("e")), "assets/prefabs/p.prefab": "'components': {'tags': ['p']}",
		"assets/e.behavior": flow("", "'OnTick'", spawn, sweep, spawn, sweep, spawn),
	})
	r.run(3)
	equal(t, "the survivors", len(r.Tagged("p")), 1)
}

func TestNoBuiltInOpTakesANameWithADotFromGoUsers(t *testing.T) {
	for _, name := range Catalog().Names() {
		equal(t, name+" has a dot", strings.Contains(name, "."), false)
	}
}
