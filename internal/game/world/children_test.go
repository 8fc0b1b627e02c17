package world

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

// node writes an entity as "Name: components" or "Name=prefab: components", with its children.
func node(entity string, children ...string) string {
	head, components, _ := strings.Cut(entity, ":")
	name, prefab, _ := strings.Cut(head, "=")
	return fmt.Sprintf("{'name': '%s', 'prefab': '%s', 'components': {%s}, 'children': [%s]}", name, prefab, components, strings.Join(children, ", "))
}

func entities(nodes ...string) string { return "'entities': [" + strings.Join(nodes, ", ") + "]" }

func prefabOf(components string, children ...string) string {
	return "'components': {" + components + "}, 'children': [" + strings.Join(children, ", ") + "]"
}

// outline writes each tree of the world as "Parent(Child Child)".
func (r *rig) outline() string {
	var write func(interp.Entity) string
	write = func(e interp.Entity) string {
		var children []string
		for child := range r.Children(e) {
			children = append(children, write(child))
		}
		return strings.TrimSuffix(r.Text(r.Spec(e).ShortName)+"("+strings.Join(children, " ")+")", "()")
	}
	var roots []string
	for _, e := range r.order {
		if r.Parent(e) == 0 {
			roots = append(roots, write(e))
		}
	}
	return strings.Join(roots, " ")
}

func TestNestedPrefabsArePatchedByName(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene: entities(node("K=knight:"+at(100, 0),
			node("Cape"), "{'name': 'Bar', 'removed': true}", node("Sword:"+at(12, 0), node("Gem: 'tags': ['red']")), node("Shield=gem"))),
		"assets/prefabs/knight.prefab": prefabOf("", node("Sword=sword:"+at(8, 0)), node("Bar"), node("Shield=sword")),
		"assets/prefabs/sword.prefab":  prefabOf("'tags': ['sharp']", node("Gem=gem:"+at(0, 3))),
		"assets/prefabs/gem.prefab":    prefabOf("'tags': ['blue']"),
	})
	equal(t, "the tree", r.outline(), "K(Sword(Gem) Shield Cape)")
	r.wantAt("K/Sword/Gem", 112, 3)
	equal(t, "the tags", fmt.Sprint(r.Tags(r.Named("K/Sword")), r.Tags(r.Named("K/Sword/Gem")), r.Tags(r.Named("K/Shield"))), "[sharp] [red] [blue]")
}

func TestMistakesInChildren(t *testing.T) {
	nested := func(levels int) string {
		text := node("c: 'sprite': {'animations': {'a': {'frames': [0]}}}")
		for range levels {
			text = node("c", text)
		}
		return entities(text)
	}
	doubling := fileSet{mainScene: entities(node("E=p0")), "assets/prefabs/p30.prefab": prefabOf("")}
	for i := range 30 {
		next := fmt.Sprint("=p", i+1)
		doubling[fmt.Sprintf("assets/prefabs/p%d.prefab", i)] = prefabOf("", node("a"+next), node("b"+next))
	}
	for want, files := range map[string]fileSet{
		"":                             {mainScene: nested(project.MaxDepth)},
		"deeper than the limit of 32":  {mainScene: nested(project.MaxDepth + 1)},
		`"B" has a body`:               {mainScene: entities(node("A", node("B=b"))), "assets/prefabs/b.prefab": prefabOf("'body': {}")},
		`"A/B" is already taken`:       {mainScene: entities(node("A", node("B")), node("A/B"))},
		`"B" is already taken`:         {mainScene: entities(node("A", node("B"), node("B")))},
		`no prefab "b"`:                {mainScene: entities(), "assets/prefabs/a.prefab": prefabOf("", node("B=b"))},
		"a contains b contains a":      {"assets/prefabs/a.prefab": prefabOf("", node("B=b")), "assets/prefabs/b.prefab": prefabOf("", node("A=a"))},
		"the limit of 10,000 entities": doubling,
	} {
		if got := Load(Catalog(), files.changes()).Problems.String(); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("want %q in the problems:\n%s", want, got)
		}
	}
}

func TestEachCopyOfAPrefabNamesItsOwnChildren(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene: entities(node("Tip:"+at(-1, 0)), node("K=knight:"+at(10, 0)), node("S: 'tags': []"+runs("spawner"))),
		"assets/prefabs/knight.prefab": prefabOf("'behavior_graph': {'graph_path': 'knight.behavior', 'vars': {'tip': 'Arm/Tip'}}",
			node("Arm:"+at(1, 0), node("Tip:"+at(1, 0)))),
		"assets/spawner.behavior": flow("", "'OnSpawn'", "'SpawnEntity', 'params': {'prefab_id': 'knight'}, 'in': {'at': {'value': [20, 0]}}",
			"'SpawnEntity', 'params': {'prefab_id': 'knight'}, 'in': {'at': {'value': [30, 0]}, 'parent': {'formula': 'self'}}"),
		"assets/knight.behavior": flow("'vars': {'tip': {'type': 'entity'}}, ", "'OnSpawn'",
			"*'GetEntityPosition', 'in': {'entity': {'value': 'Arm'}}", "*'GetChild', 'params': {'name': 'Arm'}",
			"'Log', 'params': {'label': 'x'}, 'in': {'value': {'formula': 'n2 == tip.parent and self.children == [n2] ? n1.x + tip.position.x : 0'}}"),
	})
	equal(t, "the problems", r.content.Problems.String(), "")
	r.run(2)
	r.wantLog("1:x=23 2:x=43 2:x=63")
	equal(t, "the trees", r.outline(), "Tip K(Arm(Tip)) S(knight(Arm(Tip))) knight(Arm(Tip))")
}

func TestAChildMovedInEitherFormKeepsItsNewOffset(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene: entities(node("P: 'transform': {'scale': [2, 2]}, 'sprite': {'flip_x': true}"+moving(60, 0),
			node("World: 'tags': []"+runs("world")), node("Relative: 'tags': []"+runs("relative")), node("Drifting:"+at(0, 0)+moving(0, 60)))),
		"assets/world.behavior": flow("", "'OnSpawn'", "'SetPosition', 'in': {'pos': {'value': [8, 4]}}",
			"'Log', 'params': {'label': 'relative'}, 'in': {'value': {'formula': 'self.relative_position.x'}}"),
		"assets/relative.behavior": flow("", "'OnSpawn'", "'SetRelativePosition', 'in': {'pos': {'value': [3, 0]}}",
			"'Log', 'params': {'label': 'world'}, 'in': {'value': {'formula': 'self.position.x'}}"),
	})
	r.run(10)
	r.wantLog("1:relative=-4 1:world=-6")
	r.wantAt("P/World", 18, 4)
	r.wantAt("P/Relative", 4, 0)
	r.wantAt("P/Drifting", 10, 10)
}

func TestAChildSurvivesAScaleOfZero(t *testing.T) {
	r := startGame(t, fileSet{mainScene: entities(node("P", node("C:"+at(5, 5))))})
	for _, scale := range []float64{0, 1e308, 1} {
		r.scales[r.Named("P").Slot()] = geom.V(scale, scale)
		r.run(1)
	}
	r.wantAt("P/C", 5, 5)
}

func TestACarriedBodyIsIdleUntilItIsDetached(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:              "'gravity': [0, 600], " + entities(node("Cart:"+at(0, 0)+moving(60, 0)), node("Crate: 'body': {}, 'collider': {}"+runs("walk"))),
		"assets/walk.behavior": flow("", "'OnTick'", "'SetVelocityX', 'in': {'x': {'value': -600}}", "'SetGravityScale', 'in': {'scale': {'value': 2}}"),
	})
	crate := r.Named("Crate")
	r.attach(crate, r.Named("Cart"))
	r.run(5)
	r.edit(fileSet{mainScene: "'gravity': [0, 600], " + entities(node("Cart:"+at(0, 0)+moving(60, 0)), node("Crate: 'body': {'gravity_scale': 3}, 'collider': {}"+runs("walk")))})
	r.Restart(crate)
	r.run(5)
	r.wantAt("Crate", 10, 0)
	r.detach(crate)
	r.run(1)
	r.wantAt("Crate", 0, 1200*dt*dt)
	r.wantLog("")
}

func TestACycleIsAFault(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:           entities(node("A: 'tags': []"+runs("a"), node("B", node("C")))),
		"assets/a.behavior": flow("", "'OnSpawn'", "'Attach', 'in': {'parent': {'value': 'B/C'}}"),
	})
	r.run(1)
	equal(t, "the faults", fmt.Sprint(r.faults), `["A" cannot be attached to "A/B/C": that would make a cycle]`)
	equal(t, "the tree", r.outline(), "A(B(C))")
}

func TestChildrenDespawnWithTheirParentUnlessTheyDetach(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:             entities(node("A: 'tags': []"+runs("die"), node("B: 'tags': []"+runs("bye")), node("C: 'tags': []"+runs("jump"), node("D")))),
		"assets/die.behavior": flow("", "'OnSpawn'", "'Despawn'"), "assets/jump.behavior": flow("", "'OnSpawn'", "'Detach'"),
		"assets/bye.behavior": flow("", "'OnDespawn'", `'Log', 'params': {'label': 'bye'}, 'in': {'value': {'formula': 'len(self.parent.name)'}}`),
	})
	r.run(1)
	r.wantLog("1:bye=1")
	equal(t, "the tree", r.outline(), "C(D)")
}

func TestChildrenAreHiddenAndPausedWithTheirParent(t *testing.T) {
	ticks := "'tags': []" + runs("tick")
	r := startGame(t, fileSet{
		mainScene: entities(node("Menu: 'pause': {}, 'visibility': {'visible': false}"+runs("show"),
			node("On:"+ticks), node("Off: 'pause': {'keeps_running': false}, "+ticks)), node("Loose:"+ticks)),
		"assets/tick.behavior": flow("", "'OnTick'", "'Log', 'params': {'label': 'tick'}"), "assets/show.behavior": flow("", "'OnSpawn'", "'Show'"),
	})
	equal(t, "hidden at first", r.Hidden(r.Named("Menu/On")), true)
	r.paused = true
	r.run(1)
	equal(t, "hidden after Show", r.Hidden(r.Named("Menu/On")), false)
	r.attach(r.Named("Loose"), r.Named("Menu/On"))
	r.edit(fileSet{"assets/tick.behavior": flow("", "'OnTick'", "'Log', 'params': {'label': 'tock'}")})
	r.run(1)
	r.PauseEntity(r.Named("Menu"))
	r.run(1)
	r.ResumeEntity(r.Named("Menu"))
	r.detach(r.Named("Loose"))
	r.run(1)
	r.wantLog("1:tick 2:tock 2:tock 4:tock")
}

func TestReloadingChildren(t *testing.T) {
	const knight = "assets/prefabs/knight.prefab"
	r := startGame(t, fileSet{
		mainScene: entities(node("K=knight:"+at(0, 0)+moving(60, 0)), node("A"), node("A/B:"+at(7, 7))),
		knight:    prefabOf("", node("Sword:"+at(8, 0)), node("Bar", node("Fill")), node("Hat")),
	})
	r.spawn(r.Intern("knight"), geom.V(0, 50), 0, 0, 0)
	r.spawn(r.Intern("knight"), geom.Vec2{}, 0, r.Named("K/Bar"), 0)
	r.removeAtOnce(r.Named("K/Hat"))
	r.run(10)
	r.edit(fileSet{
		mainScene: entities(node("K=knight:"+at(0, 0)+moving(60, 0), node("Sword:"+at(9, 1))), node("A:"+at(1, 1), node("B:"+at(7, 7)))),
		knight:    prefabOf("", node("Cape", node("Pin:"+at(0, 2))), node("Hat", node("Feather")), node("Sword:"+at(4, 0))),
	})
	equal(t, "the trees", r.outline(), "K(Cape(Pin) Sword) A(B) knight(Cape(Pin) Hat(Feather) Sword)")
	r.wantAt("K/Sword", 19, 1)
	r.wantAt("K/Cape/Pin", 10, 2)
	r.wantAt("knight/Sword", 4, 50)
	r.wantAt("A/B", 8, 8)
}

func TestLuaReachesChildren(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene:      entities(node("E: 'script': {'path': 's.lua'}, "+at(10, 0), node("Arm", node("Hand"))), node("Crate")),
		"assets/s.lua": childrenScript,
	})
	r.run(1)
	r.wantLog("")
	equal(t, "the trees", r.outline(), "E(Arm(Crate)) Hand")
	r.wantAt("E/Arm", 12, 3)
	equal(t, "hidden", r.Hidden(r.Named("Crate")), true)
}

const childrenScript = `
function on_start(e)
  local arm = Entity.get_children(e)[1]
  assert(Entity.get_parent(arm) == e and Entity.get_parent(e) == nil and Entity.get_child(e, "Leg") == nil)
  Entity.set_relative_position(arm, 2, 3); Entity.set_relative_rotation(arm, 1); Entity.set_relative_scale(arm, 2, 2); Entity.set_visible(arm, false)
  assert(Entity.get_relative_position(arm) == 2 and Entity.get_relative_rotation(arm) == 1 and Entity.get_relative_scale(arm) == 2 and not Entity.get_visible(arm))
  Entity.detach(Entity.get_child(e, "Arm/Hand")); Entity.attach(World.find("Crate"), arm)
end`

// Whatever is done to the trees, they stay valid, and a world made from a snapshot's bytes goes on alike.
func TestRandomTreesEncodeAndPlayOn(t *testing.T) {
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 2))
		prefab := func() string {
			children := []string{node("a:"+at(1, 2), node("b")), node("b:" + at(3, 0) + moving(0, 9)), node("c: 'pause': {}")}
			random.Shuffle(3, func(i, j int) { children[i], children[j] = children[j], children[i] })
			return prefabOf(at(0, 0)+moving(30, 0), children[random.IntN(3):]...)
		}
		r := startGame(t, fileSet{mainScene: entities(node("A=p"), node("B=p"), node("C: 'body': {}")), "assets/prefabs/p.prefab": prefab()})
		for range 60 {
			pick := func() interp.Entity { return append(slices.Clone(r.order), 0)[random.IntN(len(r.order)+1)] }
			switch random.IntN(7) {
			case 0, 1:
				r.attach(pick(), pick())
			case 2:
				r.detach(pick())
			case 3:
				r.removeAtOnce(pick())
			case 4:
				r.edit(fileSet{"assets/prefabs/p.prefab": prefab()})
			default:
				r.spawn(r.Intern("p"), geom.V(5, 5), 0, pick(), 0)
			}
			r.run(1)
			if err := r.hierarchyColumns.validate(r.content); err != nil {
				t.Fatalf("seed %d, frame %d: %v", seed, r.Frame(), err)
			}
		}
		var saved Snapshot
		r.Save(&saved)
		data, _ := saved.Encode()
		decoded, err := DecodeSnapshot(data, r.content)
		if err != nil {
			t.Fatal(err)
		}
		other := New(r.content, "", Options{})
		other.Restore(decoded)
		equal(t, "the index of children", fmt.Sprint(other.childrenByName), fmt.Sprint(r.childrenByName))
		equal(t, "what follows", fmt.Sprint(trace(other, 3)), fmt.Sprint(trace(r.World, 3)))
	}
}

const spawnChildScript = `function on_start(e) Entity.spawn_child(e, "p", 14, 3) end`

func TestAScriptSpawnsAChild(t *testing.T) {
	r := startGame(t, fileSet{
		mainScene: scene("", "E: "+at(10, 0)+", 'script': {'path': 'e.lua'}"), "assets/prefabs/p.prefab": "'components': {}",
		"assets/e.lua": spawnChildScript,
	})
	r.run(1)
	child := r.Child(r.Named("E"), heap.HandleOf("p"))
	equal(t, "the child's offset", r.Relative(child).Position, geom.V(4, 3))
}
