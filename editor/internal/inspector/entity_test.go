package inspector

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pinwheel/editor/internal/ui"
	"pinwheel/internal/draw"
	"pinwheel/internal/game/component"
	"pinwheel/internal/game/project"
	"pinwheel/internal/game/session"
	"pinwheel/internal/game/world"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

const bug = "#inspector/entity/Bug/"

func TestFieldsWriteWhatWasEdited(t *testing.T) {
	r := newRig(t, sample())
	r.Step(60)
	r.pick("Bug")
	r.Find("now 60")
	if component.Get[world.Transform](r.live("Bug")).Position.X < 60 {
		t.Fatal("the bug has not walked")
	}
	r.enter(bug+"transform/position/y", "25")
	r.wrote(scene, `"position": [10, 25]`, `!velocity`)

	r.Click(bug + "sprite/flip_x")
	r.enter(bug+"sprite/color", "FF8000")
	r.enter(bug+"sprite/layer", "5")
	r.enter(bug+"collider/radius", "-3")
	r.enter(bug+"custom/Stats.luck", "4")
	r.enter(bug+"custom/add", "Stats.wit")
	r.enter(bug+"tags/add", "boss")
	r.Click(bug + "collider/layers")
	r.Click(bug + "collider/layers/popup/3")
	r.Key("Escape")
	r.wrote(scene, `"sprite": {"flip_x": true, "color": "#ff8000", "layer": 5}`, `"collider": {"layers": [1, 3]}`, `{"luck": 4, "wit": 0}`, `["enemy", "boss"]`)
	if s := component.Get[world.Sprite](r.live("Bug")); !s.FlipX || s.Layer != 5 {
		t.Errorf("the game has %+v", s)
	}
	r.Click(bug + "sprite/layer/revert")
	r.Click(bug + "sprite/flip_x")
	r.Click(bug + "tags/1/remove")
	r.enter(bug+"sprite/color", "teal")
	r.Find("~#rrggbb")
	r.wrote(scene, `"sprite": {"color": "#ff8000"}`, `!tags`)
}

func TestAnimations(t *testing.T) {
	r := newRig(t, sample())
	r.pick("Bug")
	r.Click("Animations")
	r.enter(bug+"sprite/animations/add", "run")
	r.enter(bug+"sprite/animations/of/run/frames", "1 2, 3")
	r.enter(bug+"sprite/animations/of/run/frames", "one")
	r.enter(bug+"sprite/animations/of/run/fps", "4")
	r.Click("loop")
	r.enter(bug+"sprite/animation", "run")
	r.wrote(scene, `{"animations": {"run": {"frames": [1, 2, 3], "fps": 4, "loop": false}}, "animation": "run"}`)
}

func TestALongAnimationKeepsItsFramesWhenEdited(t *testing.T) {
	r := newRig(t, sample())
	r.pick("Bug")
	r.Click("Animations")
	r.enter(bug+"sprite/animations/add", "run")
	r.enter(bug+"sprite/animations/of/run/frames", strings.Repeat("1 ", 60))
	r.Click(bug + "sprite/animations/of/run/frames")
	r.Key("End")
	r.Type(" 2")
	r.Key("Enter")
	if got := strings.Join(strings.Fields(string(r.Files.Bytes(scene))), ""); !strings.Contains(got, "["+strings.Repeat("1,", 60)+"2]") {
		t.Error(got)
	}
}

func TestScrubIsOneStep(t *testing.T) {
	r := newRig(t, sample())
	r.pick("Bug")
	from := r.At(bug + "sprite/layer")
	r.Drag(from, from.Add(geom.V(50, 0)))
	r.Drag(from, from.Add(geom.V(50, 0)))
	r.wrote(scene, `"layer": 3}`)
	r.files.Undo()
	r.wrote(scene, `"layer": 2.5}`)
	r.files.Undo()
	if string(r.files.Bytes(scene)) != sample()[scene] {
		t.Errorf("undo left\n%s", r.files.Bytes(scene))
	}
}

func TestComponentsBehaviorAndName(t *testing.T) {
	r := newRig(t, sample())
	r.pick("Rock")
	r.enter("#inspector/entity/Rock/add", "health")
	r.enter("#inspector/entity/Rock/behavior/path", "idle")
	r.enter("#inspector/entity/Rock/name", "Mapped")
	r.Find("~already has an entity")
	r.enter("#inspector/entity/Rock/name", "Stone")
	r.wrote(scene, `{"name": "Stone", "components": {"health": {}, "behavior_graph": {"graph_path": "behaviors/idle.behavior"}}}`)
	r.Click("Edit Behavior")
	if path := r.files.Current().Path; path != "assets/behaviors/idle.behavior" {
		t.Errorf("opened %s", path)
	}
	r.Click("#inspector/entity/Stone/health/remove")
	r.Click("#inspector/entity/Stone/behavior/remove")
	r.wrote(scene, `{"name": "Stone"}`)

	r.pick("Bug")
	r.Click(bug + "sprite/remove")
	r.wrote(scene, `"sprite": null`)
	if component.Has[world.Sprite](r.live("Bug")) {
		t.Error("the game still has the sprite")
	}
}

func TestOverride(t *testing.T) {
	const seconds = bug + "behavior/overrides/of/rest/seconds"
	r := newRig(t, sample())
	r.pick("Bug")
	r.Click("Overrides")
	if r.Has(bug + "behavior/overrides/of/scared/a") {
		t.Error("an input that reads a var is offered")
	}
	r.enter(bug+"behavior/overrides/search", "rest")
	r.enter(seconds, "3")
	r.wrote(scene, `"overrides": {"rest": {"seconds": 3}}`)
	r.Click("Overrides")
	r.Find(seconds)
	r.node("rest")
	r.Find("Bug overrides this with 3.")
	r.pick("Bug")
	r.Click(seconds + "/revert")
	r.wrote(scene, `!behavior_graph`)
	if r.Doc.CanUndo() {
		t.Error("the behavior changed")
	}
}

func TestStaleOverrideCanBeDropped(t *testing.T) {
	files := sample()
	files[scene] = `{"version": 1, "entities": [{"name": "Bug", "prefab": "bug", "components": {"behavior_graph": {"overrides": {"gone": {"x": 1}}}}}]}`
	r := newRig(t, files)
	r.pick("Bug")
	r.sees("ignored", "~no such node")
	r.Click(bug + "behavior/overrides/stale/gone.x/revert")
	r.wrote(scene, `!gone`)
}

func TestEntitiesWithNoEntryOfferTheirPrefab(t *testing.T) {
	r := newRig(t, sample())
	r.pick("Mapped")
	r.Find("~an object in the map a.tmx")
	r.Session.Do(session.Action{Kind: session.SendEvent, Name: "poke"})
	r.Step(2)
	r.pick("bug")
	r.Find("~was spawned")
	if r.Has("#inspector/entity/bug/sprite/layer") {
		t.Error("a field that has nowhere to be saved is offered")
	}
	r.Click("Edit Prefab")
	r.Prefab = r.files.Current().Path
	r.Step(2)
	r.enter("#inspector/prefab/bug/sprite/layer", "9")
	r.enter("#inspector/vars/var/fear/value", "3")
	r.wrote(prefab, `"layer": 9`, `"vars": {"fear": 3}`)
	if component.Get[world.Sprite](r.live("Mapped")).Layer != 9 {
		t.Error("the prefab's change did not reach its entities")
	}
}

func TestSceneSettings(t *testing.T) {
	const main = "#inspector/scene/main/"
	r := newRig(t, sample())
	r.enter(main+"gravity/y", "900")
	r.enter(main+"seed", "4")
	r.Click(main + "background/swatch")
	r.enter(main+"background/popup/red", "255")
	r.Key("Escape")
	r.Click(main + "bounds")
	r.enter(main+"bounds/max/x", "-50")
	r.wrote(scene, `"gravity": [0, 900]`, `"seed": 4`, `"background": "#ff`, `"max_x": 1, "max_y": 8`)
	r.Click(main + "bounds")
	r.wrote(scene, `!bounds`)
}

func TestBrokenSceneIsLeftAlone(t *testing.T) {
	r := newRig(t, sample())
	r.pick("Bug")
	r.files.Edit("", false, project.Change{Path: scene, Data: []byte(`{"version": 1, "entities": [`)})
	r.Step(2)
	r.Find("~main.scene cannot be edited here")
	if r.Has(bug + "sprite/layer") {
		t.Error("a field is offered")
	}
}

func TestRandomInput(t *testing.T) {
	words := []string{"1", "-7.5", "1e308", "a", "", "Bug", "x.y", "é/\"", "calm"}
	keys := []string{"Enter", "Escape", "Tab", "Down", "Backspace"}
	for seed := range uint64(6) {
		random, r := rand.New(rand.NewPCG(seed, 7)), newRig(t, sample())
		r.In.Size.Y, r.width = 500+300*float64(seed), MinWidth+20*float64(seed)
		somewhere := func() ui.Vec2 {
			items := slices.DeleteFunc(r.Items(), func(item draw.Item) bool { return item.ID == "" })
			return items[random.IntN(len(items))].Rect.Center()
		}
		for range 250 {
			switch all := r.Session.World().Entities(); random.IntN(14) {
			case 0:
				if nodes := r.Doc.Keys(); len(nodes) > 0 {
					r.node(nodes[random.IntN(len(nodes))])
				}
			case 1:
				r.Prefab = []string{"", "", prefab, "assets/prefabs/none.prefab"}[random.IntN(4)]
				r.pick(r.Session.World().Name(all[random.IntN(len(all))]))
			case 2:
				r.Drag(somewhere(), somewhere())
			case 3:
				r.Wheel(somewhere(), float64(random.IntN(9)-5))
			case 4, 5, 6:
				r.Type(words[random.IntN(len(words))])
				r.Key(keys[max(0, random.IntN(8)-3)])
			case 7:
				r.files.Undo()
				r.ClickAt(somewhere(), rawinput.MouseRight)
			default:
				r.ClickAt(somewhere(), rawinput.MouseLeft)
			}
		}
		for _, path := range []string{scene, prefab} {
			if problems := r.Session.Content().File(path).Problems; problems.HasErrors() {
				t.Errorf("seed %d broke %s: %s", seed, path, strings.TrimSpace(problems.String()))
			}
		}
	}
}

func TestANewComponentScrollsIntoView(t *testing.T) {
	r := newRig(t, sample())
	r.In.Size.Y = 400
	r.pick("Bug")
	r.enter("#inspector/entity/Bug/add", "camera")
	r.Step(2)
	r.Click(bug + "camera/remove")
	r.wrote(scene, "!camera")
}

func TestALiveValueThatReadsTheSameIsNotShown(t *testing.T) {
	for scale, shows := range map[string]bool{"1.0001": false, "1.5": true} {
		texts := sample()
		texts[behavior] = `{"version": 1, "nodes": [{"id": "tick", "op": "OnTick"}, {"id": "grow", "op": "SetScale", "in": {"scale": {"value": [` + scale + `, 1]}}}],
			"edges": [{"from": "tick", "to": "grow"}]}`
		r := newRig(t, texts)
		r.pick("Bug")
		if r.Has("~now 1") != shows {
			t.Errorf("at a scale of %s: %v", scale, r.Items())
		}
	}
}
