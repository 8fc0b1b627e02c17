package gameview

import (
	"slices"
	"strings"
	"testing"

	"pinwheel/internal/draw"
	"pinwheel/internal/game/session"
	"pinwheel/internal/geom"
	"pinwheel/internal/rawinput"
	"pinwheel/internal/theme"
)

func newBlocksRig(t *testing.T) *rig {
	files := sample(t)
	files[scene] = `{"version": 1, "bounds": {"min_x": 0, "min_y": 0, "max_x": 4000, "max_y": 360}, "entities": [
		{"name": "Sky", "components": {"transform": {"position": [320, 180]}, "sprite": {"frame_size": [640, 360]}}},
		{"name": "A", "components": {"transform": {"position": [104, 104]}, "sprite": {}, "tags": ["player"]},
			"children": [{"name": "Hat", "components": {"transform": {"position": [0, -24]}, "sprite": {}}}]},
		{"name": "B", "components": {"transform": {"position": [141, 120]}, "sprite": {"frame_size": [32, 32]}}},
		{"name": "C", "components": {"transform": {"position": [264, 96]}, "sprite": {}, "collider": {"size": [40, 40]}, "hitbox": {"size": [60, 20]}}},
		{"name": "Camera", "components": {"transform": {"position": [600, 340]}, "camera": {"follow": "A"}}},
		{"name": "Bug", "prefab": "bug", "components": {"transform": {"position": [16, 16]}}}]}`
	r := newRig(t, files)
	r.Click("#gameview/arrange")
	return r
}

func (r *rig) selectedAll(want string) {
	r.t.Helper()
	names := r.panel.selectedNames()
	slices.Sort(names)
	if got := strings.Join(names, ", "); got != want {
		r.t.Fatalf("%q are selected, not %q", got, want)
	}
}

func (r *rig) with(mods rawinput.Mods, do func()) {
	r.In.Mods = mods
	do()
	r.In.Mods = 0
}

func TestSelectingSeveral(t *testing.T) {
	r := newBlocksRig(t)
	r.Drag(r.at(70, 60), r.at(170, 160))
	r.selectedAll("A, B")
	r.with(rawinput.Shift, func() { r.ClickAt(r.on("C"), rawinput.MouseLeft); r.ClickAt(r.on("A"), rawinput.MouseLeft) })
	r.selectedAll("B, C")
	r.with(rawinput.Shift, func() { r.Drag(r.at(70, 60), r.at(110, 85)) })
	r.selectedAll("A/Hat, B, C")
	r.game.Do(session.Action{Kind: session.GoToScene, Name: "main"})
	r.selectedAll("A/Hat, B, C")
	r.game.Select(r.entity("A"))
	r.selectedAll("A")
	r.Key("Ctrl+A")
	r.selectedAll("A, B, Bug, C, Camera")
	r.ClickAt(r.on("B"), rawinput.MouseLeft)
	r.selectedAll("B")
	r.undoes(0)
}

func TestEditingSeveralIsOneStep(t *testing.T) {
	for name, c := range map[string]struct {
		edit func(r *rig)
		want []string
	}{
		"drag":         {func(r *rig) { r.Drag(r.on("A"), r.at(120, 128)) }, []string{"[120, 128]", "[0, -24]", "[157, 144]", "[280, 120]"}},
		"drag a child": {func(r *rig) { r.Drag(r.on("A/Hat"), r.at(120, 80)) }, []string{"[120, 104]", "[0, -24]", "[157, 120]"}},
		"nudge":        {func(r *rig) { r.Key("Right") }, []string{"[105, 104]", "[0, -24]", "[142, 120]", "[265, 96]"}},
		"delete":       {func(r *rig) { r.Key("Delete") }, []string{`!"name": "A"`, `!"Hat"`, `!"B"`, `!"C"`}},
		"duplicate":    {func(r *rig) { r.Key("Ctrl+D"); r.selectedAll("A 2, B 2, C 2") }, []string{"[280, 104]", "[317, 120]", "[440, 96]"}},
		"bottom":       {func(r *rig) { r.Key("A"); r.Click("Bottom") }, []string{"[104, 128]", "[141, 120]", "[264, 128]"}},
		"left":         {func(r *rig) { r.Key("A"); r.Click("Left") }, []string{"[104, 104]", "[112, 120]", "[104, 96]"}},
		"space":        {func(r *rig) { r.Key("A"); r.Click("Space across") }, []string{"[104, 104]", "[184, 120]", "[264, 96]"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newBlocksRig(t)
			r.selection.Replace(r.entity("A"), r.entity("A/Hat"), r.entity("B"), r.entity("C"))
			c.edit(r)
			r.wrote(scene, c.want...)
			r.undoes(1)
		})
	}
}

func TestASpawnedEntityIsLeftOut(t *testing.T) {
	r := newBlocksRig(t)
	r.game.Do(session.Action{Kind: session.SendEvent, Name: "poke"})
	r.Step(3)
	r.selection.Replace(r.entity("bug"), r.entity("B"))
	r.Key("Delete")
	r.Find("~Left out: 1 entity")
	r.wrote(scene, `!"B"`)
	r.undoes(1)
}

func TestShapeHandles(t *testing.T) {
	r := newBlocksRig(t)
	r.selection.Replace(r.entity("C"))
	r.run("scene.showColliders")
	r.run("scene.showHitboxes")
	drag := func(id string, x, y float64) {
		from := r.At("#gameview/" + id)
		r.Drag(from, from.Add(geom.V(x, y).Scale(r.view.Zoom())))
	}
	drag("collider/top_right", 10, 6)
	r.wrote(scene, `"collider": {"size": [50, 34], "offset": [5, 3]}`)
	r.with(rawinput.Shift, func() { drag("hitbox/left", -5, 0) })
	drag("hitbox/tag", 7, -9)
	r.wrote(scene, `"hitbox": {"size": [70, 20], "offset": [7, -9]}`)
	r.Click("#gameview/collider/tag")
	r.Click("Circle")
	drag("collider/bottom", 0, 5)
	r.wrote(scene, `"radius": 30`, `!"size": [50`)
	r.Click("#gameview/collider/tag")
	r.Click("Polygon")
	r.wrote(scene, `"points": [[-30, -30], [30, -30], [30, 30], [-30, 30]]`, "!radius", "[264, 96]")
	r.undoes(6)
}

func TestPlayFromHere(t *testing.T) {
	r := newBlocksRig(t)
	r.panel.camera.moveTo(geom.V(2000, 180))
	r.Step(1)
	r.ClickAt(r.at(2100, 200), rawinput.MouseRight)
	r.Click("Play from here")
	check := func() {
		t.Helper()
		w := r.game.World()
		if at := w.Locate(r.entity("A/Hat")); at != geom.V(2100, 176) || r.view.World.Center().X != 2100 || !r.view.Playing {
			t.Fatalf("the hat is at %v, and the view at %v", at, r.view.World)
		}
	}
	check()
	r.Step(5)
	r.game.Scrub(r.game.World().Frame() - 1)
	r.Step(1)
	check()
	r.game.Do(session.Action{Kind: session.GoToScene, Name: "main"})
	r.Click("Again")
	check()
	r.undoes(0)
}

func TestTheViewHasAnEdge(t *testing.T) {
	r := newBlocksRig(t)
	if !slices.ContainsFunc(r.Frame.Cmds, func(c draw.Cmd) bool {
		return c.Kind == draw.CmdStroke && c.Rect == r.view.Screen && c.Color == theme.TextFaint
	}) {
		t.Error("the game's view is not outlined")
	}
}

func TestABoxThatFillsTheViewAndDrawsNothingIsPassedOver(t *testing.T) {
	files := sample(t)
	files[scene] = `{"version": 1, "entities": [{"name": "HUD", "components": {"box": {"anchor": "fill"}}},
		{"name": "Coin", "components": {"transform": {"position": [100, 100]}, "sprite": {"frame_size": [8, 8]}}}]}`
	r := newRig(t, files)
	r.Click("#gameview/arrange")
	r.Drag(r.at(70, 60), r.at(170, 160))
	r.selectedAll("Coin")
	r.undoes(0)
}
