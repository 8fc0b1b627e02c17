package editor

import (
	"os"
	"strings"
	"testing"

	"pinwheel/internal/draw"
	"pinwheel/internal/game/project"
	"pinwheel/internal/geom"
)

func sampleRig(t *testing.T) *rig {
	r := &rig{user: user{t: t, dir: copySample(t)}}
	store, err := project.Open(r.dir)
	r.must(err)
	r.startWith(store, "level1")
	return r
}

// This follows the steps in docs/editor.md.
func TestTheDoubleJumpTutorial(t *testing.T) {
	r := sampleRig(t)
	r.Find("Live on Player")
	height := func(presses int) (most float64) {
		r.Click("#bar/play")
		r.Step(120)
		ground := r.place("Player").Y
		for range presses {
			r.hold("Space", 20)
			most = max(most, ground-r.place("Player").Y)
		}
		return most
	}
	single := height(2)

	r.d.In.Size = geom.V(1920, 1080)
	r.Key("F4")
	r.add("OnAction")
	r.set(node("on_action/param/action"), "jump")
	r.pull("on_action/port/exec", "If")
	r.Drag(r.At(node("if/in/cond")), r.emptySpot())
	r.enter("New var")
	r.enter("can_flap")
	r.pull("if/port/then", "SetVelocityY")
	r.set(node("set_velocity_y/field/y"), "-300")
	r.pull("set_velocity_y/port/exec", "SetVar")
	r.set(node("set_var/param/name"), "can_flap")
	r.set(node("jumping/add/entry"), "SetVar")
	r.enter("can_flap")
	r.Click(r.ending("/in/value"))
	r.Key("F4", "Ctrl+S")
	r.noProblems()

	if double, triple := height(2), height(3); double < 1.5*single || triple > double+10 {
		t.Errorf("it rose %v at first, then %v with two presses and %v with three", single, double, triple)
	}
	r.saved("assets/behaviors/player.behavior", "can_flap")
}

func TestShippedBehaviorsShowWithoutOverlapsOrCutText(t *testing.T) {
	r := sampleRig(t)
	r.d.In.Size = geom.V(5000, 2500)
	for _, name := range r.e.session.Content().Paths() {
		if project.KindOf(name) != project.Behavior {
			continue
		}
		r.e.show(name)
		r.Step(2)
		var nodes draw.Items
		for _, item := range r.Items().In(r.Find("#canvas")) {
			if item.Cut {
				t.Errorf("%s: %q is cut short", name, item.Text)
			}
			if key, ok := strings.CutPrefix(item.ID, "canvas/node/"); ok && !strings.Contains(key, "/") {
				nodes = append(nodes, item)
			}
		}
		for i, a := range nodes {
			for _, b := range nodes[:i] {
				if isRow := b.Rect.Union(a.Rect) == b.Rect; a.Rect.Grow(-1).Overlaps(b.Rect) && !isRow {
					t.Errorf("%s: %s overlaps %s", name, a.ID, b.ID)
				}
			}
		}
	}
}

func TestATestCanBeSavedFromABuiltInProject(t *testing.T) {
	r := &rig{user: user{t: t, dir: t.TempDir()}}
	r.startWith(&project.Store{FS: playground()}, "main")
	r.Step(30)
	r.Click("#timeline/save")
	r.await("#timeline/name")
	r.enter("run")
	r.Step(2)
	r.enter(r.dir)
	r.Step(2)
	r.Click("Save")
	r.saved("tests/run.play", "expect")
}

func TestTheEmptyTemplateOpensOnAllOfItsHero(t *testing.T) {
	r := &rig{user: user{t: t}}
	r.startWith(&project.Store{FS: os.DirFS("../internal/templates/empty")}, "main")
	r.Find("Live on Hero")
	room := r.Find("#canvas").Grow(-1)
	for _, key := range r.e.files.Current().Doc.Keys() {
		if box := r.Find(node(key)); room.Union(box) != room {
			t.Errorf("%s is at %v, outside %v", key, box, room)
		}
	}
}
