package editor

import (
	"testing"

	"pinwheel/internal/game/session"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
)

func (r *rig) clickRow(label string, mods rawinput.Mods) {
	r.t.Helper()
	r.d.In.Mods = mods
	r.selectEntity(label)
	r.d.In.Mods = 0
}

func TestEditingSeveralFromTheList(t *testing.T) {
	r := newRig(t)
	r.d.In.Size.Y = 1800
	r.Step(2)
	r.clickRow("Player", 0)
	r.clickRow("Bug", rawinput.Shift)
	r.Find("3 entities")
	r.set(r.ending("transform/position/y"), "50")
	r.clickRow("Player", rawinput.Ctrl)
	r.set(r.ending("sprite/layer"), "3")
	r.Click(r.ending("/add"))
	r.enter("tags")
	r.Click(r.ending("tags/add"))
	r.enter("foe")
	r.Click("Right")
	r.Key("Ctrl+S")
	r.saved(mainScene, `[40, 50]}, "tags": ["player"], "sprite": {"frame_size": [16, 16]}`,
		`[280, 50]}, "behavior_graph"`, `"sprite": {"layer": 3}, "tags": ["foe"]`, `"layer": 3}, "tags": ["foe"]}}`+"\n")
	r.clickRow("Player", rawinput.Ctrl)
	r.Key("Delete")
	if n := len(r.world().Entities()); n != 0 {
		t.Errorf("%d entities are left", n)
	}
	r.Key("Ctrl+Z")
	if n := len(r.world().Entities()); n != 3 {
		t.Errorf("one undo brought back %d entities", n)
	}
}

func TestSpawnedEntitiesAreGrouped(t *testing.T) {
	r := newRig(t)
	r.write(heroFile, `{"version": 1, "nodes": [{"id": "asked", "op": "OnEvent", "params": {"name": "more"}},
		{"id": "make", "op": "SpawnEntity", "params": {"prefab_id": "drifter"}, "in": {"at": {"value": [9, 9]}}}], "edges": [{"from": "asked", "to": "make"}]}`)
	r.start()
	for range 3 {
		r.e.session.Do(session.Action{Kind: session.SendEvent, Name: "more"})
		r.Step(2)
	}
	rows := func(want int) {
		t.Helper()
		if last := "#entities/"; !r.Has(last+string(rune('0'+want-1))) || r.Has(last+string(rune('0'+want))) {
			t.Fatalf("want %d rows in %v", want, r.Items().In(r.Find("#entities")))
		}
	}
	rows(4)
	r.Click("3 spawned")
	rows(7)
	r.Click("3 spawned")
	r.selectEntity("Bug")
	r.Key("Down")
	rows(7)
	r.Key("Up")
	if name := r.world().Name(r.e.session.Selected()); name != "Bug" {
		t.Errorf("down and up again selects %q", name)
	}
}

func TestKeepingAVar(t *testing.T) {
	const pace, forThisRun = "#inspector/vars/var/pace/value", "~For this run only"
	r := newRig(t)
	r.selectEntity("Drifter")
	r.set(pace, "5")
	r.Find("For this run only. It starts as 2.")
	r.Click("Keep")
	r.Find("Kept in main.scene.")
	r.Key("Ctrl+S")
	r.saved(mainScene, `"pace": 5`)
	r.set(pace, "7")
	r.Click("Keep for all")
	r.Find("Kept in drift.behavior.")
	r.Key("Ctrl+Shift+S")
	r.saved(mainScene, "!pace")
	r.saved(driftFile, `"default": 7`)
	r.set(pace, "9")
	r.Find(forThisRun)
	r.Key("Ctrl+R")
	if r.Has(forThisRun) {
		t.Error("the mark outlasts the run")
	}
}

func TestPlayFromHereWorksFromAnyPanel(t *testing.T) {
	r := newRig(t)
	r.Key("F5")
	r.Click("#gameview/arrange")
	r.Click("#canvas")
	r.d.Move(r.e.game.view.ToScreen(geom.V(200, 150)))
	r.Key("Shift+F5")
	if at := r.place("Player"); at != geom.V(200, 150) || !r.e.playing() || !r.e.game.wantsInput() || len(r.e.files.Unsaved()) > 0 {
		t.Errorf("the player is at %v", at)
	}
}

func TestSearchFindsATagInAnyCase(t *testing.T) {
	r := newRig(t)
	r.d.In.Size.Y = 1800
	r.Step(2)
	r.clickRow("Player", 0)
	r.Click(r.ending("tags/add"))
	r.enter("Boss")
	r.set("#entities/search", "Boss")
	r.within("#entities", "Player")
}
